// Which objects the outcome of a level depends on telling apart.
//
// It starts by taking every object to be as good as an empty cell, except for what the player and
// the win conditions name. A rule matters if it can turn a cell into one that is not alike, or end
// the turn; and what such a rule tests must be told apart in turn. Shadows, wall trims, the way a
// player faces, and random choices between such things are never reached.
#pragma once

#include "src/pack/rules/reachability.h"

enum {
    CLASS_IRRELEVANT = 0,
};

typedef struct {
    const Reachability *reach;
    const Game *game;
    uint32_t *class_of; // by object: the same for objects that are alike
    uint32_t class_count;
    bool *layer_matters;
    // Scratch for splitting kinds, by kind.
    uint32_t *sizes;
    uint32_t *hits;
    uint32_t *split_targets;
    uint32_t splits;
} ObjectClasses;

// False if the level is better searched as it is: chance matters, or the analysis is too slow.
bool find_object_classes(ObjectClasses *classes, const Reachability *reach, Arena *arena);
bool rule_affects_outcome(const ObjectClasses *classes, const Rule *rule, bool is_late);
