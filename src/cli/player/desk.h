// The player's state, which its files share.
#pragma once

#include "src/cli/player/display.h"
#include "src/cli/player/hint.h"

typedef struct {
    const DesktopWindow *window;
    Options options;
    uint32_t first_level; // in which the first good build starts, from 1; or 0
    Build *running;       // the last good build; null if there has been none
    Build *latest;        // the same, or a later one that failed
    DecodedClips decoded_clips;
    FileWatcher watcher;
    Hint hint;

    uint32_t held; // BUTTON_ bits
    bool uses_pad;
    Tool waiting_tool; // asked for during a long turn
    bool must_reload;
    bool is_closed;
    double frame_began; // the game's clock has been brought up to here

    Display display;
    bool shows_keys;
    char notice[200];
    double notice_ends;
    bool must_draw;
} Desk;

// Shows a line for a few seconds.
void desk_notice(Desk *desk, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Draws the window if anything in it has changed.
void desk_draw(Desk *desk);

// Acts on all that the user has done since the last call.
void desk_take_events(Desk *desk);
// The same in the middle of a turn, when only buttons can be obeyed. It stops at a tool.
void desk_take_buttons(Desk *desk);
