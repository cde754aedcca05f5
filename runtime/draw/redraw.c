// Compares the screen with a record of what was last drawn.
#include "runtime/draw/redraw.h"

#include <string.h>

#include "runtime/rules/board_query.h"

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
