// The language's front door: source text in, a checked game and diagnostics out.
#pragma once

#include <stddef.h>

#include "src/lang/diagnostic.h"
#include "src/lang/game.h"

enum {
    MAX_SOURCE_BYTES = 16 << 20,
};

// Returns null if it reports an error. The game lives in the diagnostics' arena.
const Game *lang_compile(const char *source, size_t size, Diagnostics *diagnostics);
