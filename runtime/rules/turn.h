// A turn's rules: input, early rules, movement and late rules.
#pragma once

#include "runtime/rules/engine_internal.h"

// Leaves the board unsettled, and the orders and noises collected. Returns false, with the board
// as it was, if the player had to move and did not, or the engine gave up.
bool turn_run(Engine *engine, MoveKind input);
void turn_take_back(Engine *engine);
