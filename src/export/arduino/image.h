// What the Arduino's master holds in its SRAM while it plays a world.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/text/diagnostic.h"

// Fills the empty buffer `image`, and may add warnings. Returns null, or why this machine cannot
// run the game: what does not fit, by how much, and what to cut.
const char *arduino_write_image(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *image);
