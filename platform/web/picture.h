// The screen as a canvas element wants it: four bytes a pixel, red first.
#pragma once

#include "runtime/play/play.h"

// Gives the page the rows that have changed since the last call, or all if it has lost them.
void picture_update(Play *play, bool is_lost);
