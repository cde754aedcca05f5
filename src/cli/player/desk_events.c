// What the user's keys, pads and mouse do.
#include "runtime/play/play.h"
#include "src/cli/player/desk.h"

static void skip(Desk *desk, bool is_forwards) {
    Build *build = desk->running;
    if (build_skip_level(build, is_forwards)) {
        desk_notice(desk, "Level %u of %u", build_level(build), build->project.pack->levels.count);
    } else {
        desk_notice(desk, "There is no %s level", is_forwards ? "later" : "earlier");
    }
}

static void toggle_hint(Desk *desk) {
    *desk->notice = '\0';
    if (desk->hint.state != HINT_NONE) {
        hint_drop(&desk->hint);
    } else if (build_level(desk->running) > 0) {
        hint_ask(&desk->hint);
    } else {
        desk_notice(desk, "Hints are for levels");
    }
}

static void toggle_console(Desk *desk) {
    desk->display.shows_console = !desk->display.shows_console;
    desk_notice(desk, desk->display.shows_console ? "As on a Game Boy Advance" : "Whole window");
}

static void use_tool(Desk *desk, Tool tool) {
    desk->shows_keys = tool == TOOL_KEYS && !desk->shows_keys;
    desk->is_closed |= tool == TOOL_QUIT;
    desk->must_draw = true;
    if (tool == TOOL_FULL_SCREEN) {
        desk->window->toggle_full_screen();
    } else if (tool == TOOL_CONSOLE_VIEW) {
        toggle_console(desk);
    } else if (desk->running && tool == TOOL_SELECT &&
               game_allows(&desk->running->play.game, MOVE_FLY)) {
        buttons_press(&desk->running->play.buttons, BUTTON_FLY);
    } else if (desk->running && (tool == TOOL_HINT || tool == TOOL_SELECT)) {
        toggle_hint(desk);
    } else if (desk->running && (tool == TOOL_NEXT_LEVEL || tool == TOOL_PREVIOUS_LEVEL)) {
        skip(desk, tool == TOOL_NEXT_LEVEL);
    }
}

// Returns whether the press was spent on closing the list of keys.
static bool dismiss(Desk *desk) {
    const bool showed_keys = desk->shows_keys;
    const bool ends_hint =
        desk->hint.state != HINT_NONE && desk->running->project.pack->realtime_ms;
    if (ends_hint) {
        hint_drop(&desk->hint);
    }
    desk->shows_keys = false;
    desk->must_draw |= showed_keys || ends_hint;
    return showed_keys;
}

static void hold(Desk *desk, const WindowEvent *event) {
    const bool is_press = (event->held & ~desk->held) != 0;
    const bool is_spent = is_press && dismiss(desk);
    desk->held = event->held;
    if (is_press && desk->uses_pad != event->is_from_pad) {
        desk->uses_pad = event->is_from_pad;
        desk->must_draw = true;
    }
    if (desk->running && is_spent) {
        desk->running->play.buttons.held = desk->held;
    } else if (desk->running) {
        buttons_set_held(&desk->running->play.buttons, desk->held);
    }
}

static void point(Desk *desk, const WindowEvent *event) {
    const Display *display = &desk->display;
    if ((event->kind == WINDOW_CLICK && dismiss(desk)) || !desk->running || display->zoom == 0) {
        return;
    }
    const int32_t x = (event->x - display->left) / display->zoom;
    const int32_t y = (event->y - display->top) / display->zoom;
    (event->kind == WINDOW_CLICK ? play_pointer_click : play_pointer_move)(&desk->running->play, x,
                                                                           y);
}

static void take(Desk *desk, bool is_in_turn) {
    for (WindowEvent event; !desk->waiting_tool && (event = desk->window->next_event()).kind;) {
        if (event.kind == WINDOW_BUTTONS) {
            hold(desk, &event);
        } else if (event.kind == WINDOW_TOOL) {
            desk->waiting_tool = event.tool;
        } else if (event.kind == WINDOW_EXPOSED) {
            desk->must_draw = true;
        } else if (!is_in_turn) {
            point(desk, &event);
        }
    }
}

void desk_take_buttons(Desk *desk) {
    take(desk, true);
}

// A tool waits a frame, so that the buttons pressed before it are played first.
void desk_take_events(Desk *desk) {
    const Tool tool = desk->waiting_tool;
    desk->waiting_tool = TOOL_NONE;
    if (tool != TOOL_NONE) {
        use_tool(desk, tool);
    }
    take(desk, false);
}
