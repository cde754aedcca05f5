// The software renderer. It draws every cell afresh, and shares none of the consoles' caches, so
// that it can stand as the definition of their pictures.
#include "runtime/draw/screen.h"

#include <string.h>

#include "runtime/draw/cell.h"

static void draw_board(const View *view, const Engine *engine, Canvas canvas) {
    CellGrid grid = {canvas, view->x, view->y, view->scale,
                     cell_lit_lines(engine->pack, view->scale)};
    memset(canvas.pixel_pairs, PACK_COLOUR_BACKGROUND, (size_t)canvas.width * canvas.height);
    for (uint32_t column = 0; column < view->columns; column++) {
        for (uint32_t row = 0; row < view->rows; row++) {
            CellPicture picture = cell_compose(engine, view->left + column, view->top + row);
            cell_paint(&grid, column, row, &picture);
        }
    }
}

void screen_draw(const Screen *screen, const Engine *engine, Canvas canvas) {
    if (screen->kind == SCREEN_PAGE) {
        page_draw(engine->pack, &screen->page, canvas);
    } else {
        draw_board(&screen->view, engine, canvas);
    }
}
