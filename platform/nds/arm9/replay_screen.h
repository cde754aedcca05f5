// Plays the replay that a test ROM asks for. An emulator need not give access to its memory, so
// each batch of results is shown as one frame of the upper screen, with a byte in the low bits of
// each pixel. Other frames are white.
#pragma once

#include "runtime/game/game.h"

// `game` has been initialised.
void replay_to_screen(uint32_t request_at, GameState *game);
