// Questions about sets of objects.
#pragma once

#include "src/lang/game.h"

// The part of a set that is on one layer.
ObjectSet set_on_layer(ObjectSet set, Layer layer);
bool set_has(ObjectSet set, uint16_t object);
bool set_is_within(ObjectSet set, ObjectSet other);
bool sets_meet(ObjectSet set, ObjectSet other);

// Null if the cell asks nothing of that layer.
const LayerTest *cell_test_of(const Cell *cell, uint32_t layer);
