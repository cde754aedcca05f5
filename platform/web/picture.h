// The screen as a canvas element wants it: four bytes a pixel, red first.
#pragma once

#include "runtime/play/play.h"

// Null if the picture is as it was at the last call, unless the page has lost that one.
const uint32_t *picture_update(Play *play, bool is_lost);
