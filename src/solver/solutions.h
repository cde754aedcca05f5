// The file of solutions that is kept beside a game. Lines that are blank or start with # are
// comments; each other line is a level's number, its moves and, where it matters, the seed:
//
//     3: uurd
//     4: ddlx seed 0
#pragma once

#include "src/base/buffer.h"
#include "src/lang/diagnostic.h"

typedef struct {
    const char *text; // the line, without its ending
    uint32_t level;   // counts from 1; 0 in a comment
    const char *moves;
    const char *seed;
} SolutionLine;

typedef LIST(SolutionLine) Solutions;

// Reports each line that it cannot read.
Solutions solutions_parse(const char *text, size_t size, Diagnostics *diagnostics);
// Null if there is none.
const SolutionLine *solutions_find(const Solutions *solutions, uint32_t level);
// Replaces or inserts the level's line. `seed` is null where it does not matter.
void solutions_put(Solutions *solutions, uint32_t level, const char *moves, const char *seed,
                   Arena *arena);
void solutions_print(const Solutions *solutions, Buffer *out);
