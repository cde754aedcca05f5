// The orders in which states are expanded. A strategy keeps all its progress in memory, so its
// caller can stop between any two calls and go on later.
#pragma once

#include "src/solver/search/search.h"

typedef struct {
    // Opens the search, and returns the strategy's own state, which is in the plan's arena.
    void *(*open)(Search *search, SearchPlan plan);
    // Expands a few dozen states, or fewer if that gives the search its ending.
    void (*advance)(void *state);
    void (*close)(void *state);
} Strategy;

// Nearest first, so that the first win is a shortest one.
extern const Strategy BREADTH_FIRST;
// Several orders by turns, with estimates of the distance to a win on one board.
extern const Strategy GUIDED;
