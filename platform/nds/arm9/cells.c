// Divides the view between the two grids, and finds each cell's pixels for the painter.
#include "platform/nds/arm9/cells.h"

#include <string.h>

#include "platform/nds/hardware.h"
#include "runtime/rules/sight.h"

_Static_assert(LCD_WIDTH / VIEW_LEAST_CELL_SIZE <= GRID_COLUMNS &&
                   LCD_HEIGHT / VIEW_LEAST_CELL_SIZE <= CELL_GRID_COUNT * GRID_ROWS,
               "the grids hold any view");

void cell_grids_init(Cells *cells) {
    image_grid_init(&cells->grids[0]);
    image_grid_init(&cells->grids[1]);
}

void cell_grids_invalidate(Cells *cells) {
    look_grid_forget(&cells->grids[0]);
    look_grid_forget(&cells->grids[1]);
}

// This is not inlined, so that its copy of the screen is on the stack only when it is needed.
static __attribute__((noinline)) void update_both(Cells *cells) {
    Screen part = *cells->screen;
    part.view.rows = GRID_ROWS;
    look_grid_update(&cells->grids[0], cells->game, &part);
    part.view.top += GRID_ROWS;
    part.view.rows = cells->screen->view.rows - GRID_ROWS;
    look_grid_update(&cells->grids[1], cells->game, &part);
}

static bool are_apart(const View *a, const View *b) {
    return a->left >= b->left + b->columns || b->left >= a->left + a->columns ||
           a->top >= b->top + b->rows || b->top >= a->top + a->rows;
}

// When a cache overflows it is compacted, and the whole view is read a second time. That takes more
// than a frame. So a view that has jumped starts with an empty cache, unless there is plenty of
// room.
static void make_room_for(Cells *cells, const View *view) {
    const LookGrid *grid = &cells->grids[0];
    if (grid->view.columns > 0 && grid->looks.count > LOOK_CAPACITY / 2 &&
        are_apart(&grid->view, view)) {
        cell_grids_init(cells);
    }
}

void cells_update(Cells *cells, GameState *game, const Screen *screen) {
    make_room_for(cells, &screen->view);
    cells->screen = screen;
    cells->game = game;
    if (screen->view.rows > GRID_ROWS) {
        update_both(cells);
    } else {
        look_grid_update(&cells->grids[0], game, screen);
        look_grid_forget(&cells->grids[1]);
    }
    sight_forget_changes(game->engine);
}

static __attribute__((noinline)) void compose(const Cells *cells, const CellImageCache *looks,
                                              Look look, CellPosition place, uint8_t *pixels) {
    CellPicture picture;
    if (look < LOOK_CAPACITY) {
        image_cache_compose(looks, look, &picture);
    } else {
        cell_compose(&picture, looks->wardrobe, &cells->screen->cast, cells->game, place.column,
                     place.row);
    }
    memcpy(pixels, picture.pixels, looks->area);
}

void cell_grids_find_pixels(Cells *cells, uint32_t column, uint32_t row, uint32_t count,
                            const uint8_t **pictures) {
    const LookGrid *grid = &cells->grids[(row - cells->screen->view.top) / GRID_ROWS];
    const CellImageCache *looks = &grid->looks;
    for (uint32_t i = 0; i < count; i++, column++) {
        const Look look = grid->cells[column % GRID_STORED_COLUMNS][row % GRID_ROWS];
        if (look < LOOK_CAPACITY && image_cache_has_pixels(looks, look)) {
            pictures[i] = &looks->pictures[look * looks->area];
        } else {
            uint8_t *pixels = &cells->spare[i * looks->area];
            compose(cells, looks, look, (CellPosition){(uint16_t)column, (uint16_t)row}, pixels);
            pictures[i] = pixels;
        }
    }
}
