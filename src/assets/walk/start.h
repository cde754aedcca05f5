// Where the default hero starts.
#pragma once

#include "src/assets/tiled/map.h"

// How surely a name or class marks the start: 0 if it does not.
uint32_t start_rank(const char *name);
// A cell, as y * width + x.
uint32_t find_start(const Map *map, const bool *solid, Arena *arena);
