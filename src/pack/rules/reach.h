// What can ever happen in a game, starting from its levels: which objects can exist, which motions
// each layer can have, and so which rules can match. It errs towards "can".
#pragma once

#include "src/base/arena.h"
#include "src/lang/game.h"

typedef struct {
    MotionBits motions;
    bool is_crowded; // `random` can add an object beside another
    bool takes_rigid_marks;
    bool rules_use_motion;
} LayerReach;

typedef struct {
    const Game *game;
    bool *exists;       // by object
    LayerReach *layers; // by layer
    uint8_t *cells;     // by cell: what is known of it so far
    bool moves_late;
} Reach;

Reach reach_of(const Game *game, Arena *arena);
bool reach_can_match(const Reach *reach, const Rule *rule);
