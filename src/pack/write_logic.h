// The writers of the parts of a pack that the rule engine reads. Each appends to `pack`.
#pragma once

#include "src/base/buffer.h"
#include "src/lang/keywords.h"
#include "src/pack/rules/program.h"

// Returns the offset of the PackRules.
PackOffset pack_write_rules(const RuleProgram *program, Buffer *pack);
// Returns the list of PackLevels, which is empty if an error has been reported.
PackList pack_write_levels(const PlaneTable *table, const PackObject *objects,
                           Diagnostics *diagnostics, Buffer *pack);
