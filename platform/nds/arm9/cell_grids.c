// Divides the view between the two grids, and finds each cell's pixels for the painter.
#include "platform/nds/arm9/cell_grids.h"

#include <string.h>

#include "platform/nds/hardware.h"
#include "runtime/rules/board_query.h"

_Static_assert(LCD_WIDTH / VIEW_MIN_CELL_SIZE <= GRID_COLUMNS &&
                   LCD_HEIGHT / VIEW_MIN_CELL_SIZE <= CELL_GRID_COUNT * GRID_ROWS,
               "the grids hold any view");

void cell_grids_init(CellGrids *cells) {
    image_grid_init(&cells->grids[0]);
    image_grid_init(&cells->grids[1]);
}

void cell_grids_invalidate(CellGrids *cells) {
    image_grid_invalidate(&cells->grids[0]);
    image_grid_invalidate(&cells->grids[1]);
}

// This is not inlined, so that its copy of the screen is on the stack only when it is needed.
static __attribute__((noinline)) void update_both(CellGrids *cells) {
    Screen part = *cells->screen;
    part.view.rows = GRID_ROWS;
    image_grid_update(&cells->grids[0], cells->game, &part);
    part.view.top += GRID_ROWS;
    part.view.rows = cells->screen->view.rows - GRID_ROWS;
    image_grid_update(&cells->grids[1], cells->game, &part);
}

static bool are_apart(const View *a, const View *b) {
    return a->left >= b->left + b->columns || b->left >= a->left + a->columns ||
           a->top >= b->top + b->rows || b->top >= a->top + a->rows;
}

// When a cache overflows it is compacted, and the whole view is read a second time. That takes more
// than a frame. So a view that has jumped starts with an empty cache, unless there is plenty of
// room.
static void make_room_for(CellGrids *cells, const View *view) {
    const CellImageGrid *grid = &cells->grids[0];
    if (grid->view.columns > 0 && grid->images.count > IMAGE_CACHE_CAPACITY / 2 &&
        are_apart(&grid->view, view)) {
        cell_grids_init(cells);
    }
}

void cell_grids_update(CellGrids *cells, GameState *game, const Screen *screen) {
    make_room_for(cells, &screen->view);
    cells->screen = screen;
    cells->game = game;
    if (screen->view.rows > GRID_ROWS) {
        update_both(cells);
    } else {
        image_grid_update(&cells->grids[0], game, screen);
        image_grid_invalidate(&cells->grids[1]);
    }
    engine_clear_dirty_cells(game->engine);
}

static __attribute__((noinline)) void compose(const CellGrids *cells, const CellImageCache *images,
                                              CellImageId image, CellPosition offset,
                                              uint8_t *pixels) {
    CellPixels picture;
    if (image < IMAGE_CACHE_CAPACITY) {
        image_cache_compose(images, image, &picture);
    } else {
        cell_compose(&picture, images->sprite_set, &cells->screen->appearance, cells->game,
                     offset.column, offset.row);
    }
    memcpy(pixels, picture.pixels, images->area);
}

void cell_grids_find_pixels(CellGrids *cells, uint32_t column, uint32_t row, uint32_t count,
                            const uint8_t **pictures) {
    const CellImageGrid *grid = &cells->grids[(row - cells->screen->view.top) / GRID_ROWS];
    const CellImageCache *images = &grid->images;
    for (uint32_t i = 0; i < count; i++, column++) {
        const CellImageId image = grid->cells[column % GRID_STORED_COLUMNS][row % GRID_ROWS];
        if (image < IMAGE_CACHE_CAPACITY && image_cache_has_pixels(images, image)) {
            pictures[i] = &images->pictures[image * images->area];
        } else {
            uint8_t *pixels = &cells->spare[i * images->area];
            compose(cells, images, image, (CellPosition){(uint16_t)column, (uint16_t)row}, pixels);
            pictures[i] = pixels;
        }
    }
}
