// The file of solutions that is kept beside a game. Lines that are blank or start with # are
// comments; each other line is a level's number, its moves and, where it matters, the seed:
//
//     3: uurd
//     4: ddlx seed 0
#pragma once

#include "format/pack.h"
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
void solutions_print(const Solutions *solutions, Buffer *out);

// ---- Checking ----

typedef struct {
    bool won;
    bool was_cut_short; // by a rule loop or an `again` chain that went on too long
    uint32_t moves;     // played, up to the one that won
} SolutionCheck;

// Plays moves in the real game, exactly as `tesela replay` does. Levels count from 0. A win that
// passes through an endless `again` chain does not count.
SolutionCheck solution_check(const Pack *pack, uint32_t level, const char *seed, const char *moves);
// Whether a stored line wins a level, counting from 1 as lines do. False if there is no such level.
bool solution_wins_level(const Pack *pack, const SolutionLine *line, uint32_t level);

// ---- Merging ----

// Brings stored solutions up to date, and loses none, since they may be an author's own work.
// Renumbers the lines whose level has moved, then takes each of `found` that is better than what is
// stored. A line that wins nothing becomes a comment when it is replaced. Returns whether anything
// has changed.
bool solutions_merge(Solutions *stored, const Solutions *found, const Pack *pack, Arena *arena);
