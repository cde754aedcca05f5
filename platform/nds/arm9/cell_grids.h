// The image of each cell in view. The DS's view can have more rows than a CellImageGrid holds, so
// there are two grids, one above the other.
#pragma once

#include "runtime/draw/image_grid.h"

enum {
    CELL_GRID_COUNT = 2,
};

typedef struct {
    CellImageGrid grids[CELL_GRID_COUNT]; // one that is not needed has a view of no columns
    const Screen *screen;
    const GameState *game;
    // Room to compose a row of images that the cache does not keep. A row has at most two more
    // cells than fit the screen.
    _Alignas(4) uint8_t spare[(256 + 2 * PACK_MAX_SPRITE_SIZE) * PACK_MAX_SPRITE_SIZE];
} CellGrids;

void cell_grids_init(CellGrids *cells);
// Makes the next update read every cell.
void cell_grids_invalidate(CellGrids *cells);
// Afterwards each grid's `dirty_rows` has the cells that may have changed.
void cell_grids_update(CellGrids *cells, GameState *game, const Screen *screen);

// Finds the pixels of `count` cells in a row of the level. They are valid until the next call.
void cell_grids_find_pixels(CellGrids *cells, uint32_t column, uint32_t row, uint32_t count,
                            const uint8_t **pictures);
