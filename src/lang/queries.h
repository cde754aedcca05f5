// Questions about sets of objects.
#pragma once

#include "src/lang/keywords.h"

// The part of a set that is on one layer.
ObjectSet objects_on_layer(ObjectSet set, Layer layer);
// The first layer from `layer` on that has an object of the set, or the layer count.
uint32_t objects_next_layer(const Game *game, ObjectSet set, uint32_t layer);
bool objects_have(ObjectSet set, uint16_t object);
bool objects_are_within(ObjectSet set, ObjectSet other);
bool objects_meet(ObjectSet set, ObjectSet other);

// Null if the cell asks nothing of that layer.
const LayerTest *cell_test_of(const Cell *cell, uint32_t layer);
// Whether one of those objects is among what the cell requires.
bool cell_tests_for(const Cell *cell, ObjectSet objects);

// A walk over a rule's cells, leaving out ellipses. It starts zeroed.
typedef struct {
    const Cell *cell;
    uint32_t pattern;
    uint32_t passed; // cells of that pattern, this one included
} CellWalk;

bool rule_next_cell(const Game *game, const Rule *rule, CellWalk *walk);
// Returns the CommandFlag bits of all the rule's commands together.
uint32_t rule_command_flags(const Rule *rule);
