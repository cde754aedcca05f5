// What the window shows, and when it needs drawing again.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "src/cli/player/desk.h"
#include "src/cli/player/panels.h"

enum {
    CHARACTERS_A_SECOND = 20,
};

void desk_notice(Desk *desk, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(desk->notice, sizeof desk->notice, format, arguments);
    va_end(arguments);
    desk->notice_ends = os_wall_seconds() + 1 + (double)strlen(desk->notice) / CHARACTERS_A_SECOND;
    desk->must_draw = true;
}

static const char *window_title(const Desk *desk, Arena *arena) {
    const Game *game = desk->running ? desk->running->project.game : NULL;
    const char *name = game && *game->prelude.title ? game->prelude.title : desk->options.game;
    const uint32_t level = game ? build_level(desk->running) : 0;
    return arena_format(arena, "%s%s%s - Tesela", name,
                        level ? arena_format(arena, " - level %u of %u", level, game->level_count)
                              : "",
                        desk->latest != desk->running ? " - error" : "");
}

static void draw_game(Desk *desk) {
    Display *display = &desk->display;
    Play *play = &desk->running->play;
    const Picture size = {NULL, display->picture.width, display->picture.height};
    display_fit(display, play,
                desk->latest == desk->running ? size.height
                                              : panel_error(size, desk->latest, true));
    play_set_key_names(play,
                       desk->uses_pad || display->shows_console ? KEYS_OF_PAD : KEYS_OF_KEYBOARD);
    display_draw(display, play);
}

static void draw_panels(const Desk *desk) {
    const Picture picture = desk->display.picture;
    if (desk->latest != desk->running) {
        panel_error(picture, desk->latest, desk->running != NULL);
    }
    if (desk->shows_keys) {
        panel_keys(picture);
    } else if (*desk->notice || *desk->hint.text) {
        panel_notice(picture, *desk->notice ? desk->notice : desk->hint.text);
    }
}

void desk_draw(Desk *desk) {
    if (*desk->notice && os_wall_seconds() > desk->notice_ends) {
        *desk->notice = '\0';
        desk->must_draw = true;
    }
    const Play *play = desk->running ? &desk->running->play : NULL;
    if (!desk->must_draw &&
        !(play && screen_needs_redraw(&desk->display.drawn, &play->screen, &play->game))) {
        return;
    }
    desk->must_draw = false;
    display_clear(&desk->display, desk->window->get_size());
    if (desk->running) {
        draw_game(desk);
    }
    draw_panels(desk);
    Arena arena = {0};
    desk->window->show(desk->display.picture, window_title(desk, &arena));
    arena_free(&arena);
}
