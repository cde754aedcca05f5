// Makes a whole game from a Tiled map or world, in which a default hero walks about. This is the
// library `walk`.
#pragma once

#include "src/assets/tiled/map.h"
#include "src/lang/game.h"

// The game has one level, no rules and no action. Null if it reports an error.
const Game *walk_compile(const Map *map, Diagnostics *diagnostics);
// The same for a world, where the action button reads signs.
const Game *walk_compile_world(const Files *files, const File *file, Diagnostics *diagnostics);
