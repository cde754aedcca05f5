// Compares the screen with a record of what was last drawn.
#include "runtime/draw/drawn.h"

#include <string.h>

#include "runtime/rules/sight.h"

Drawn drawn_describe(const Screen *screen, const GameState *game) {
    return (Drawn){screen->revision, screen->cast.revision, screen->view,
                   status_describe(screen, game)};
}

bool drawn_is_stale(const Drawn *drawn, const Screen *screen, const GameState *game) {
    const Drawn now = drawn_describe(screen, game);
    if (screen->kind == SCREEN_PAGE) {
        return now.revision != drawn->revision;
    }
    return memcmp(&now, drawn, sizeof now) != 0 || sight_has_changes(game->engine);
}

void drawn_renew(Drawn *drawn, const Screen *screen, GameState *game, Canvas canvas) {
    screen_draw(screen, game, canvas);
    *drawn = drawn_describe(screen, game);
    if (screen->kind == SCREEN_BOARD) {
        sight_forget_changes(game->engine);
    }
}
