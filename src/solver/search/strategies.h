// The orders in which states are expanded. Each opens the search and runs it to its ending.
#pragma once

#include "src/solver/search/search.h"

// Nearest first, so that the first win is a shortest one.
void search_breadth_first(Search *search, SearchPlan plan);
// Several orders by turns. Each `variant` mixes them differently, for threads that share a level.
void search_guided(Search *search, SearchPlan plan, uint32_t variant);
