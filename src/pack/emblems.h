// Chooses the cells that adorn a game's title.
#pragma once

#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/pack/format.h"

// Appends PackText.emblems, the player's cell first.
PackList pack_write_emblems(const Game *game, Buffer *pack);
