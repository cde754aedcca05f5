// Whether a game fits a console. All that a game will need is known from its pack, so one that
// passes here cannot run out of memory there.
#pragma once

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/lang/game.h"

// Some memory of a console, and how many bytes of it a game may have.
typedef struct {
    const char *name;
    size_t size;
} Store;

typedef struct {
    const char *console;
    Store program;
    size_t program_needed;
    size_t engine_memory;
    uint32_t animations; // of one level's scenery
    size_t animated_bytes;
    Store saves;
} Means;

// Null if the game fits. Otherwise a message: what does not, by how much, and what to cut.
const char *fit_misfit(const Means *means, const Game *game, const Pack *pack, Arena *arena);
