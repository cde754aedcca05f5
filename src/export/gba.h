// A pack in, a Game Boy Advance ROM out.
#pragma once

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"

// Null if the game fits. Otherwise a message: what does not, by how much, and what to cut.
const char *gba_misfit(const Game *game, const Pack *pack, Arena *arena);
// Fills the empty buffer `rom`, for a game that fits.
void gba_write_rom(const Game *game, const Pack *pack, Buffer *rom);
