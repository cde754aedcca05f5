// Sharing out the engine's memory for a level, and filling it with the level's start.
#pragma once

#include "runtime/rules/engine_internal.h"

// For engine->level.
void layout_level(Engine *engine);
