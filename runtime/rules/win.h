// The win conditions. What stood in the way last time most likely still does, and is looked at
// first, so that a check seldom has to search the board.
#pragma once

#include "runtime/rules/board.h"

// All zero for a new level.
typedef struct {
    uint32_t condition;         // that failed last
    uint32_t word;              // in which a `no` or an `all` failed
    uint32_t next_turn;         // after the one in which a `some` found nothing; or 0
    uint32_t outside_witnesses; // see engine_set_outside_witnesses()
} Hindrance;

bool win_conditions_hold(const Board *board, Hindrance *hindrance);
