// Memory is taken from the browser and never given back. Only the part that is used costs anything.
#pragma once

#include "runtime/game/game.h"

// Returns zeroed memory.
void *reserve(size_t size);
// Returns enough for any of the pack's levels, with a long undo history.
EngineMemory reserve_engine_memory(const Pack *pack);
