#pragma once

#include "runtime/draw/look_grid.h"

// Counts the different images in view. Each cell that is not in the cache counts as one.
uint32_t look_census_count(const LookGrid *grid);
// Frees the cached images that are not in view. All the grid's cells must then be read again.
void look_census_drop_unseen(LookGrid *grid);
