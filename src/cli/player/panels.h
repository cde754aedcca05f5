// What the player draws over the game or beside it.
#pragma once

#include "platform/sdl/window.h"
#include "src/cli/player/build.h"

// A line at the top.
void panel_notice(Picture picture, const char *text);
// The list of keys, in the middle.
void panel_keys(Picture picture);
// A failed build's first error, along the foot. Returns the pixels that are left above it. On a
// picture with no pixels it only measures.
int32_t panel_error(Picture picture, const Build *failed, bool is_game_running);
