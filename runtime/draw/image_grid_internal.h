// What image_grid_hot.c calls in image_grid.c. Only games with animation, facings or sliding need
// the first two functions.
#pragma once

#include "runtime/draw/image_grid.h"
#include "runtime/rules/board_query.h"

// Sets `dirty_rows` to the cells whose stacks the Appearance may have changed since the last
// update. `probes` is scratch space for GRID_COLUMNS items, which the caller lends to save stack.
void image_grid_mark_appearance_changes(CellImageGrid *grid, const GameState *game,
                                        const Screen *screen, ColumnProbe *probes);
// Adds an object to a strip's cells, where its sprite may differ from one cell to the next.
void image_grid_add_varying_object(CellImageGrid *grid, const Appearance *appearance,
                                   uint32_t object, ColumnStrip strip);
