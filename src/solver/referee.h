// Plays moves in the real game, exactly as `tesela replay` does, to see whether they win.
#pragma once

#include "format/pack.h"
#include "src/solver/solutions.h"

typedef struct {
    bool won;
    bool was_cut_short; // by a rule loop or an `again` chain that went on too long
    uint32_t moves;     // played, up to the one that won
} Ruling;

// Levels count from 0. A win that passes through an endless `again` chain does not count.
Ruling referee_play(const Pack *pack, uint32_t level, const char *seed, const char *moves);
// Whether a stored line wins a level, counting from 1 as lines do. False if there is no such level.
bool referee_accepts(const Pack *pack, const SolutionLine *line, uint32_t level);
