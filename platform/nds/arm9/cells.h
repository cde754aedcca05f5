// The picture of each cell in view. A view can have more rows than a LookGrid, so there are two,
// one above the other.
#pragma once

#include "runtime/draw/look_grid.h"

enum {
    CELL_GRIDS = 2,
};

typedef struct {
    LookGrid grids[CELL_GRIDS]; // one that is not needed has a view of no columns
    const Screen *screen;
    const GameState *game;
    // For pictures that are not kept. The cells of a row are at most two more than fit the screen.
    _Alignas(4) uint8_t spare[(256 + 2 * PACK_MAX_SPRITE_SIZE) * PACK_MAX_SPRITE_SIZE];
} Cells;

void cells_init(Cells *cells);
// Makes the next update read every cell.
void cells_forget(Cells *cells);
// Afterwards each grid's `reread` has the cells that may have changed.
void cells_update(Cells *cells, GameState *game, const Screen *screen);

// Finds the pictures of some cells of a row of the level. They last until the next call.
void cells_find_pictures(Cells *cells, uint32_t column, uint32_t row, uint32_t count,
                         const uint8_t **pictures);
