// Chooses the cells that adorn a game's title.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"

// Appends PackText.emblems, the player's cell first.
PackList pack_write_emblems(const Game *game, Buffer *pack);
