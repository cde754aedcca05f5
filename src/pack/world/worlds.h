// Writes the game's worlds.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/pack/world/patches.h"

// After the levels, and after their scenery if the pack has art. It tells the levels and `header`.
void pack_write_worlds(const Game *game, Sharing sharing, Pack *header, Diagnostics *diagnostics,
                       Buffer *pack);
