// Motion: the player's input sets it, rules pass it on, and then objects move where they can.
#pragma once

#include "runtime/rules/engine_internal.h"

// Returns whether there is a player.
bool movement_start(Engine *engine, MoveKind input);
// Moves what can move and clears all motion. Returns false if that has banned a rigid group.
bool movement_resolve(Engine *engine, uint32_t attempt);
void movement_clear(Engine *engine);
