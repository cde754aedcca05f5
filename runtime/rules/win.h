// The win conditions.
#pragma once

#include "runtime/rules/board.h"

// False in a game that has none.
bool win_conditions_hold(const Board *board);
