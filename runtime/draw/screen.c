// The software renderer. It composes every cell afresh and uses none of the caches, so that it can
// serve as the definition of the picture that the faster renderers must equal.
#include "runtime/draw/screen.h"

#include <string.h>

#include "runtime/draw/cell.h"
#include "runtime/draw/redraw.h"
#include "runtime/draw/scenery.h"
#include "runtime/rules/board_query.h"

static void draw_cells(const Screen *screen, const GameState *game, const BlitTarget *target) {
    const View *view = &screen->view;
    const SpriteSet sprite_set = sprite_set_for_mode(game->pack, view->art_mode);
    CellPixels picture;
    for (uint16_t column = view->left; column < view->left + view->columns; column++) {
        for (uint16_t row = view->top; row < view->top + view->rows; row++) {
            cell_compose(&picture, sprite_set, &screen->appearance, game, column, row);
            cell_blit(target, picture.pixels, view_x_of(view, column), view_y_of(view, row));
        }
    }
}

static void draw_floating_sprites(const Screen *screen, const Pack *pack,
                                  const BlitTarget *target) {
    const PackArtMode *mode = pack_art_mode(pack, screen->view.art_mode);
    for (uint32_t i = 0; i < screen->appearance.floating_count; i++) {
        const FloatingSprite *floating = &screen->appearance.floating_sprites[i];
        cell_blit(target, pack_sprite(pack, mode, floating->sprite), floating->x, floating->y);
    }
}

static void draw_scenery(const Screen *screen, const Pack *pack, bool over, Canvas canvas) {
    const SceneryWindow window = scenery_window(&screen->view, screen->appearance.idle_ms);
    if (screen->appearance.scenery) {
        scenery_draw(pack, screen->appearance.scenery, over, &window, canvas);
    }
}

void screen_draw_status(const Screen *screen, const GameState *game, Canvas canvas) {
    canvas.pixel_pairs += (canvas.height - screen->status_height) * (canvas.width / 2U);
    canvas.height = (uint16_t)screen->status_height;
    const StatusLine line = status_describe(screen, game);
    status_draw(game->pack, &line, canvas);
}

void screen_draw_window(const Screen *screen, const GameState *game, Canvas canvas) {
    const BlitTarget target = {canvas, &screen->view,
                               cell_visible_lines(game->pack, screen->view.scale)};
    draw_scenery(screen, game->pack, false, canvas);
    draw_cells(screen, game, &target);
    draw_floating_sprites(screen, game->pack, &target);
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

// ---- Redrawing ----

// Compares the screen with a record of what was last drawn.

DrawnState drawn_state_capture(const Screen *screen, const GameState *game) {
    return (DrawnState){screen->revision, screen->appearance.revision, screen->view,
                        status_describe(screen, game)};
}

bool screen_needs_redraw(const DrawnState *drawn, const Screen *screen, const GameState *game) {
    const DrawnState now = drawn_state_capture(screen, game);
    if (screen->kind == SCREEN_PAGE) {
        return now.revision != drawn->revision;
    }
    return memcmp(&now, drawn, sizeof now) != 0 || engine_has_dirty_cells(game->engine);
}

void screen_redraw(DrawnState *drawn, const Screen *screen, GameState *game, Canvas canvas) {
    screen_draw(screen, game, canvas);
    *drawn = drawn_state_capture(screen, game);
    if (screen->kind == SCREEN_BOARD) {
        engine_clear_dirty_cells(game->engine);
    }
}
