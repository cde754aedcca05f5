// Memory is taken from the browser and never given back. Only what is used of it costs anything.
#pragma once

#include "runtime/game/game.h"

// Zeroed.
void *reserve(size_t size);
// Enough for any of the pack's levels, with a long history.
EngineMemory reserve_engine_memory(const Pack *pack);
