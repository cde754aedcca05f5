// Compares file names, ignoring the differences that an author does not see.
#pragma once

#include "src/base/arena.h"

// Returns the same string for all names that differ only in letter case, in whether accents are
// composed, or in the kind of space.
const char *fold_file_name(Arena *arena, const char *name);

// Whether `word` is in a list of words that are separated by spaces. Letter case is ignored.
bool word_is_listed(const char *word, const char *list);
// Whether a name ends in one of a list of extensions, such as "mid midi".
bool has_extension(const char *name, const char *extensions);
