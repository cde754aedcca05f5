// How far a board seems to be from its goals.
#pragma once

#include "src/solver/guide/goals.h"

typedef struct {
    uint32_t unmet;    // cells that still want something
    uint32_t distance; // that things must travel
    uint32_t approach; // from the player to the nearest thing that has to be dealt with
} Estimate;

Estimate estimate_board(Goals *goals);
