// Answers a test ROM's request. An emulator need not show its memory, so a batch goes out as one
// frame of the upper screen, with each byte in the low bits of a pixel. Other frames are white.
#pragma once

#include "runtime/game/game.h"

// `game` has been initialised.
void answer_request(uint32_t request_at, GameState *game);
