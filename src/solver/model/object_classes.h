// Sorts objects into classes, within which they are interchangeable for the outcome of a level.
//
// At first every object is irrelevant, which means as good as an empty cell, except those that the
// player and the win conditions name. A rule matters if it can change the class of what a cell
// holds, or end the turn, and the objects that such a rule tests must then be told apart too.
// Shadows, wall trims, the way that a player faces, and random choices between such things are
// never split off.
#pragma once

#include "src/pack/rules/reachability.h"

enum {
    CLASS_IRRELEVANT = 0,
};

typedef struct {
    const Reachability *reach;
    const Game *game;
    uint32_t *class_of; // by object
    uint32_t class_count;
    bool *layer_matters;
    // Scratch space for splitting classes. The arrays are indexed by class.
    uint32_t *sizes;
    uint32_t *hits;
    uint32_t *split_targets;
    uint32_t splits;
} ObjectClasses;

// Returns false if the level is better searched as it is, because chance affects its outcome or the
// analysis would take too long.
bool find_object_classes(ObjectClasses *classes, const Reachability *reach, Arena *arena);
bool rule_affects_outcome(const ObjectClasses *classes, const Rule *rule, bool is_late);
