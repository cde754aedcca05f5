// The kinds of game that the Arduino cannot run, whatever their size.
#pragma once

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/lang/game.h"

// Null if the game is one world, with no rules. Otherwise the reason, and what to change.
const char *arduino_refusal(const Game *game, const Pack *pack, Arena *arena);
