// The objects in view in a world: those of the board, of the maps beside it as they were left, and
// of the border. Cells are counted as the View counts them.
#pragma once

#include "runtime/draw/image_grid.h"

// Lays a cell's sprites over `pixels`, for a cell that is not on the board.
void world_compose_cell(uint8_t *pixels, SpriteSet sprite_set, const Appearance *appearance,
                        const GameState *game, uint32_t column, uint32_t row);
// Reads every cell of the grid again, if any may have changed.
void world_update_grid(CellImageGrid *grid, const GameState *game, const Screen *screen);
