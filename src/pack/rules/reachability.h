// What can ever happen in a game: which objects can exist, which motions each layer can have, and
// so which rules can match. When in doubt, it answers that something can.
#pragma once

#include "src/base/arena.h"
#include "src/lang/game.h"

typedef struct {
    MotionBits motions;
    bool allows_overlap; // `random` can put a second object in one of its cells
    bool takes_rigid_marks;
    bool rules_use_motion;
} LayerReachability;

typedef struct {
    const Game *game;
    bool *exists;              // by object
    LayerReachability *layers; // by layer
    uint8_t *cells;            // by index in Game.cells: flags for what is known so far
    bool moves_late;
} Reachability;

Reachability find_reachability(const Game *game, Arena *arena);
bool rule_can_match(const Reachability *reach, const Rule *rule);
