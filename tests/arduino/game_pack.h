// A game's pack, for code that also has the simulator's headers, whose names clash with the
// engine's.
#pragma once

#include "format/pack.h"

// It lasts until the test program ends.
const Pack *game_pack(const char *game);
