// Applying a rule's edits to its matches. Each function returns whether anything changed.
#pragma once

#include "runtime/rules/engine_internal.h"

// To every match in the lists, with no second look. Lots are drawn in the order of the list.
bool apply_at_once(Engine *engine, const PackRule *rule);
// To each match of a PACK_RULE_LINEAR in turn, if it still holds.
bool apply_along_lines(Engine *engine, const PackRule *rule);
// To the tuple at which the walk stands.
bool apply_to_tuple(Engine *engine, const PackRule *rule);
