// The pack's record of which sprites each object wears, and of what the display has to know of it.
#pragma once

#include "format/art.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"

// Whether it uses a sprite whose byte in `marks` is not 0.
bool costume_has_marked(const Costume *costume, const uint8_t *marks);
// A PackCostume for each object.
PackOffset costumes_write(const Game *game, uint32_t mode, Arena *arena, Buffer *pack);
// Fills in the traits, once the modes' covers are written.
void costumes_write_traits(const Game *game, PackArt *art, Buffer *pack);
