#pragma once

#include "kit/map_stream.h"

void map_jump(MapStream *stream, int32_t x, int32_t y);
