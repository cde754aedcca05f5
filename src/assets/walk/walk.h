// A Tiled map as a whole game, in which a default hero walks about. This is the library `walk`.
#pragma once

#include "src/assets/tiled/map.h"
#include "src/lang/game.h"

// The game has one level, no rules and no action. Null if it reports an error.
const Game *walk_compile(const Map *map, Diagnostics *diagnostics);
