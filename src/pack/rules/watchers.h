// Writes what watches the board besides the rules: the player, win conditions and object sounds.
#pragma once

#include "src/pack/rules/planes.h"

// Fills in that part of `rules`, and its movers.
void watchers_write(PlaneTable *table, PackRules *rules, Buffer *pack);
