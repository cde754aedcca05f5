// One level as a game of its own, cut down for searching.
//
// With a single level, fewer objects exist and more are fixed. Checkpoints go, so that a state is
// only its board. A trimmed slice also has one object for all that are alike (see likeness.h), and
// only the rules that matter.
#pragma once

#include "src/base/arena.h"
#include "src/lang/game.h"

typedef struct {
    Game game;
    // Every line of play in it ends as it does in the real game, so that searching it is a proof.
    bool is_faithful;
    bool is_trimmed;
    bool restart_may_help; // the button runs the start rules on a checkpoint, as no move does
} Slice;

Slice slice_whole(const Game *game, uint32_t level, Arena *arena);
Slice slice_trimmed(const Slice *whole, Arena *arena);
