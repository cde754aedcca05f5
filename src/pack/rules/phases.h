// Writes the rules that can match, with their groups and loops.
#pragma once

#include "src/pack/rules/planes.h"

// Fills in that part of `rules`. Returns 1 << PackCommand for each command that a rule gives.
uint32_t phases_write(PlaneTable *table, PackRules *rules, Buffer *pack);
