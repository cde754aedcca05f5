// The consoles for which a game becomes one file.
#pragma once

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"

// Its functions are as in runtimes.h and gba.h.
typedef struct {
    const char *extension;
    const char *(*absence)(void);
    const char *(*misfit)(const Game *game, const Pack *pack, Arena *arena);
    void (*write)(const Game *game, const Pack *pack, Buffer *rom);
} RomFormat;

enum {
    ROM_FORMAT_COUNT = 2,
};

extern const RomFormat rom_formats[ROM_FORMAT_COUNT];
