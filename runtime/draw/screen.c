// The software renderer. It composes every cell afresh and uses none of the caches, so that it can
// serve as the definition of the picture that the faster renderers must equal.
#include "runtime/draw/screen.h"

#include <string.h>

#include "runtime/draw/cell.h"
#include "runtime/draw/scenery.h"
#include "runtime/draw/status.h"

static void draw_cells(const Screen *screen, const GameState *game, const Stamper *stamper) {
    const View *view = &screen->view;
    const Wardrobe wardrobe = wardrobe_of(game->pack, view->art_mode);
    CellPicture picture;
    for (uint16_t column = view->left; column < view->left + view->columns; column++) {
        for (uint16_t row = view->top; row < view->top + view->rows; row++) {
            cell_compose(&picture, wardrobe, &screen->cast, game, column, row);
            stamp(stamper, picture.pixels, view_x_of(view, column), view_y_of(view, row));
        }
    }
}

static void draw_figures(const Screen *screen, const Pack *pack, const Stamper *stamper) {
    const PackArtMode *mode = pack_art_mode(pack, screen->view.art_mode);
    for (uint32_t i = 0; i < screen->cast.figure_count; i++) {
        const Figure *figure = &screen->cast.figures[i];
        stamp(stamper, pack_sprite(pack, mode, figure->sprite), figure->x, figure->y);
    }
}

static void draw_scenery(const Screen *screen, const Pack *pack, bool over, Canvas canvas) {
    const SceneryWindow window = scenery_window(&screen->view, screen->cast.idle_ms);
    if (screen->cast.scenery) {
        scenery_draw(pack, screen->cast.scenery, over, &window, canvas);
    }
}

void screen_draw_status(const Screen *screen, const GameState *game, Canvas canvas) {
    canvas.pixel_pairs += (canvas.height - screen->status_height) * (canvas.width / 2U);
    canvas.height = (uint16_t)screen->status_height;
    const StatusLine line = status_describe(screen, game);
    status_draw(game->pack, &line, canvas);
}

void screen_draw_window(const Screen *screen, const GameState *game, Canvas canvas) {
    const Stamper stamper = {canvas, &screen->view, cell_lit_lines(game->pack, screen->view.scale)};
    draw_scenery(screen, game->pack, false, canvas);
    draw_cells(screen, game, &stamper);
    draw_figures(screen, game->pack, &stamper);
    draw_scenery(screen, game->pack, true, canvas);
}

void screen_draw(const Screen *screen, const GameState *game, Canvas canvas) {
    if (screen->kind == SCREEN_PAGE) {
        page_draw(game->pack, &screen->page, canvas);
    } else {
        memset(canvas.pixel_pairs, PACK_COLOUR_BACKGROUND, (size_t)canvas.width * canvas.height);
        screen_draw_window(screen, game, canvas);
        if (screen->status_height > 0) {
            screen_draw_status(screen, game, canvas);
        }
    }
}
