// A `random` group: it applies one tuple, drawn from those of all its rules.
#pragma once

#include "runtime/rules/engine_internal.h"

// `first` has just been found to match, the first of the group to do so. Returns whether anything
// changed.
bool lottery_run(Engine *engine, uint32_t first, uint32_t end);
