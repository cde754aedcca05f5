// What image_grid_hot.c calls in image_grid.c. Only games with animation, facings or sliding need
// the first two functions.
#pragma once

#include "runtime/draw/look_grid.h"
#include "runtime/rules/sight.h"

// Sets `dirty_rows` to the cells whose stacks the Appearance may have changed since the last
// update. `probes` is scratch space for GRID_COLUMNS items, which the caller lends to save stack.
void look_cast_find_stale(LookGrid *grid, const GameState *game, const Screen *screen,
                          SightProbe *probes);
// Adds an object to a strip's cells, where its sprite may differ from one cell to the next.
void image_grid_add_varying_object(LookGrid *grid, const Cast *cast, uint32_t object, Strip strip);
