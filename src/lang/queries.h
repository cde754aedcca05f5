// Queries on a checked game's sets, cells and rules, for the rule analysis and the solver.
#pragma once

#include "src/lang/keywords.h"

// Returns the part of a set that is on one layer.
ObjectSet objects_on_layer(ObjectSet set, Layer layer);
// Returns the first layer from `layer` on that has an object of the set, or else the layer count.
uint32_t objects_next_layer(const Game *game, ObjectSet set, uint32_t layer);
bool objects_contain(ObjectSet set, uint16_t object);
bool objects_are_subset(ObjectSet set, ObjectSet other);
bool objects_intersect(ObjectSet set, ObjectSet other);

// Returns null if the cell requires nothing on that layer.
const LayerTest *cell_test_of(const Cell *cell, uint32_t layer);
// Returns whether any of the objects is among those that the cell requires.
bool cell_tests_for(const Cell *cell, ObjectSet objects);

// An iterator over a rule's cells, which skips ellipses. Zero it, then call rule_next_cell().
typedef struct {
    const Cell *cell;
    uint32_t pattern;
    uint32_t passed; // how many cells of that pattern have been visited, this one included
} CellIterator;

bool rule_next_cell(const Game *game, const Rule *rule, CellIterator *iterator);
// Returns the CommandFlag bits of all the rule's commands together.
uint32_t rule_command_flags(const Rule *rule);
