// A game's songs as the card's file that format/arduino_songs.h describes.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/text/diagnostic.h"

// Fills the empty buffer `out`, and warns of songs that the Arduino cannot play as they are
// written. Returns null, or a message: what does not fit, by how much, and what to cut.
const char *arduino_songs_write(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *out);
