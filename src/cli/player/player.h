// The desktop player: a game in a window, built again whenever its files change.
//
//     player   the loop; its state is the desk, with desk_events and desk_draw
//     lookout  notices saved files; recordings spares decoding those that are unchanged
//     edition  one build of the game, running; with its save_file and journal
//     carry    takes the player's place from one edition to the next
//     hint     the solver, on a thread, from the position on the board
//     display  draws the window: the game, and over it the panels, written with a pen
#pragma once

#include "platform/sdl/window.h"
#include "src/cli/verbs.h"

// Returns when the window is closed.
Status player_run(const DesktopWindow *window, const Options *options);
