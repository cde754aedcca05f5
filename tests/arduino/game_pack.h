// Compiles a game to a pack. This is a file of its own because the simulator's headers, which its
// callers include, clash with the engine's.
#pragma once

#include "format/pack.h"

// It lasts until the test program ends.
const Pack *game_pack(const char *game);
