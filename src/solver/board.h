// Solves a level from the middle of play, for hints.
#pragma once

#include "runtime/game/game.h"
#include "src/solver/solver.h"

// Returns a game whose one level is the board of `state`, which is playing `level`, counting from
// 0. It shares all else with `game`. It has no level if the board has more different cells than a
// level may. Its move limit is the moves left, so there must be some left.
Game board_as_game(const Game *game, uint32_t level, const GameState *state, Arena *arena);
// Solves such a game. It looks briefly for a shortest solution, and then for any.
SolveResult solve_board(const Game *board, const atomic_bool *interrupted, Arena *arena);
