// A model is one level as a game of its own, cut down for searching.
//
// With a single level, fewer objects exist and more are fixed. Checkpoints are removed, so that a
// search state is only a board. A trimmed model also has one object for each class of
// interchangeable ones, and only the rules that affect the outcome.
#pragma once

#include "src/base/arena.h"
#include "src/lang/game.h"

typedef struct {
    Game game;
    // Every sequence of moves ends as it does in the real game, so a search that fails is a proof.
    bool is_exact;
    bool is_trimmed;
    bool restart_may_help; // restarting runs the start rules on a checkpoint, which no move can do
} LevelModel;

LevelModel level_model_whole(const Game *game, uint32_t level, Arena *arena);
LevelModel level_model_trimmed(const LevelModel *whole, Arena *arena);
