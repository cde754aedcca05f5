// The position on the board as a game of its own, which the solver can take.
#pragma once

#include "runtime/game/game.h"
#include "src/lang/game.h"

// Its one level is the engine's board, which is of `level`, counting from 0. It shares the rest
// with `game`. It has no level if the board has more different cells than a level may.
// Its move limit is the moves left, so the engine is not to be out of them.
Game position_as_game(const Game *game, uint32_t level, const GameState *state, Arena *arena);
