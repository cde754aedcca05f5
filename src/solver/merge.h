// Brings stored solutions up to date, and loses none: they may be an author's own work.
#pragma once

#include "format/pack.h"
#include "src/solver/solutions.h"

// Renumbers the lines whose level has moved, then takes each of `found` that is better than what is
// stored. A line that wins nothing becomes a comment when it is replaced. Returns whether anything
// has changed.
bool merge_solutions(Solutions *stored, const Solutions *found, const Pack *pack, Arena *arena);
