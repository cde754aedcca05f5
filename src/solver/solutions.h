// The file of solutions that is kept beside a game. Lines that are blank or start with # are
// comments; each other line is a level's number, its moves and, where it matters, the seed:
//
//     3: uurd
//     4: ddlx seed 0
#pragma once

#include "src/base/buffer.h"
#include "src/text/diagnostic.h"

typedef struct {
    const char *text; // the line, without its ending
    uint32_t level;   // counts from 1; 0 in a comment
    const char *moves;
    const char *seed;
    const char *comment; // from its # on, or ""
} SolutionLine;

typedef LIST(SolutionLine) Solutions;

// Reports each line that it cannot read.
Solutions solutions_parse(const char *text, size_t size, Diagnostics *diagnostics);
// Null if there is none.
const SolutionLine *solutions_find(const Solutions *solutions, uint32_t level);
// `seed` is null where it does not matter.
SolutionLine solution_line(uint32_t level, const char *moves, const char *seed, Arena *arena);
SolutionLine solution_renumbered(SolutionLine line, uint32_t level, Arena *arena);
// In the order of levels. A line that the level already has becomes a comment.
void solutions_insert(Solutions *solutions, SolutionLine line, Arena *arena);
// The level has a line, whose comment stays.
void solutions_replace(Solutions *solutions, SolutionLine line, Arena *arena);
void solutions_print(const Solutions *solutions, Buffer *out);
