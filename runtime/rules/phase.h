// Running the early or the late rules: loops of groups of rules, skipping those that sleep.
#pragma once

#include "runtime/rules/engine_internal.h"

// Stops early if the engine gives up.
void phase_run(Engine *engine, const PackPhase *phase);
