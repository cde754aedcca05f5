// The language's front door: source text in, a checked game and diagnostics out.
#pragma once

#include <stddef.h>

#include "src/lang/diagnostic.h"
#include "src/lang/game.h"

enum {
    MAX_SOURCE_BYTES = 16 << 20,
    MAX_LINE_BYTES = 1 << 18,
    MAX_CELL_TERMS = 1000,
    // What a source may grow to as its legend, rules and levels are written out in full.
    MAX_EXPANDED_BYTES = 96 << 20,
};

// Returns null if it reports an error. The game lives in the diagnostics' arena.
const Game *lang_compile(const char *source, size_t size, Files files, Diagnostics *diagnostics);
// Likewise for a caller that can read the files of `map` lines.
const Game *lang_compile_with_maps(const char *source, size_t size, Files files, MapReader maps,
                                   Diagnostics *diagnostics);
