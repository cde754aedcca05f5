// Running the early or the late rules: loops of groups of rules, skipping those that sleep.
#pragma once

#include "runtime/rules/engine.h"

// Stops early if the engine gives up.
void phase_run(Engine *engine, const PackPhase *phase);
// Has every rule look at the whole board, the next time that it runs.
void phase_wake_all(Engine *engine);
