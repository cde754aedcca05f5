// Compares file names as a more forgiving file system would.
#pragma once

#include "src/base/arena.h"

// Returns the same string for all names that differ only in letter case, in whether accents are
// composed, or in the kind of space.
const char *fold_file_name(Arena *arena, const char *name);
