// The compiler's entry point: source text goes in, and a checked game and diagnostics come out.
#pragma once

#include <stddef.h>

#include "src/assets/image/image.h"
#include "src/lang/game.h"
#include "src/text/diagnostic.h"

enum {
    MAX_SOURCE_BYTES = 16 << 20,
    MAX_CELL_TERMS = 1000,
};

// The decoders that need libraries besides libc. The caller supplies those that it has.
typedef struct {
    MapReader maps;
    ImageDecoder *images;
    TiledWorldReader tiled_worlds;
} Readers;

// Returns null if it reports an error. The game lives in the diagnostics' arena.
const Game *lang_compile(const char *source, size_t size, Files files, Diagnostics *diagnostics);
// The same, for a caller that can read maps and sprite sheets.
const Game *lang_compile_with_readers(const char *source, size_t size, Files files, Readers readers,
                                      Diagnostics *diagnostics);
