// The part of a LookGrid's work that only games with frames, facings or tweens need.
#pragma once

#include "runtime/draw/look_grid.h"
#include "runtime/rules/sight.h"

// Sets `reread` to the cells whose stacks the cast may have changed since the last update.
// `probes` is room for GRID_COLUMNS, lent to save stack.
void look_cast_find_stale(LookGrid *grid, const GameState *game, const Screen *screen,
                          SightProbe *probes);
// Stacks an object whose sprite may differ from cell to cell.
void look_cast_stack(LookGrid *grid, const Cast *cast, uint32_t object, Strip strip);
