// A game's stored solutions on disk: game.txt has them in game.solutions.
#pragma once

#include "src/cli/project.h"
#include "src/solver/solutions.h"

typedef struct {
    const char *path;
    bool exists;
    Solutions lines;
} SolutionsFile;

// A missing file counts as an empty one. Both functions print any error.
Status solutions_file_read(SolutionsFile *file, const Options *options, Arena *arena);
// Merges new solutions into the file as it is now, which may not be as it was before the search.
Status solutions_file_update(const Solutions *found, const Options *options, Project *project);
