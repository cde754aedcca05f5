// Which looks a grid has in view. This is needed seldom, so it is kept out of look_grid.c.
#pragma once

#include "runtime/draw/look_grid.h"

// How many different ones there are. Each cell that is not in the cache counts as one.
uint32_t look_census_count(const LookGrid *grid);
// Frees the others. The grid's cells have to be read again afterwards.
void look_census_drop_unseen(LookGrid *grid);
