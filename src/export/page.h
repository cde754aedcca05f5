// A pack in, a web page out: one file that holds the runtime and the game.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"

// Fills the empty buffer `page`. `deflated` is the pack in zlib's format. The caller makes that,
// with whichever library it has: zlib on the command line, and the browser's own in the ROM maker.
void page_write(const Game *game, const Pack *pack, const uint8_t *deflated, size_t size,
                Buffer *page);
