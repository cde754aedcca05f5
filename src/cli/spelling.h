// Finds a file by a name that was written on another system. Windows separates folders with '\'
// and ignores letter case; macOS ignores case too, and may store an accent apart from its letter.
#pragma once

#include "src/base/arena.h"

typedef struct {
    const char *path;    // `start` and then the name as the disk spells it, with '/'
    const char *problem; // or null
} Spelling;

// Looks for `name` in `folder` followed by `start`. Each of those is "" or ends in '/'.
Spelling spelling_find(Arena *arena, const char *folder, const char *start, const char *name);
