// Writes the game's worlds.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/pack/atlas.h"

// This must come after the levels, and after their scenery if the pack has art. It updates the
// levels and `header`.
void pack_write_worlds(const Game *game, AtlasScope scope, Pack *header, Diagnostics *diagnostics,
                       Buffer *pack);
