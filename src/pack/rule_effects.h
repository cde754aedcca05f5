// What the rules of a game with a world do to the numbers of objects. objects.c and trades.c work
// out the fields of PackObject from it.
#pragma once

#include "src/pack/rules/program.h"

typedef struct {
    const RuleProgram *program;
    const Game *game;
    Arena *arena;
    PackObject *objects;
    bool *is_player;
    // For the rule that was last tallied: how many of each object it adds, less those that it is
    // sure to remove, and the objects for which that may not be 0.
    int32_t *gains;
    LIST(uint16_t) tallied;
    // The objects of which it removes one, without saying which.
    LIST(uint16_t) maybe_lost;
} RuleEffects;

void tally_rule(RuleEffects *effects, const Rule *rule);
// Whether the tallied rule changes how many there are of some player, or of some other object.
bool changes_count(const RuleEffects *effects, bool of_player);

// Sets each object's `item_class` and `trade`. Returns whether the players have several classes.
bool find_trades(RuleEffects *effects);
