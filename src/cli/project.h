// A game's file, read and compiled: the first step of every verb.
#pragma once

#include "runtime/game/game.h"
#include "src/cli/disk.h"
#include "src/cli/verbs.h"
#include "src/pack/write.h"

typedef struct {
    Arena arena;
    Diagnostics diagnostics;
    Disk disk;        // lists the files that the game named
    const Game *game; // null if the source has errors
    Buffer pack_bytes;
    const Pack *pack;
    double compile_seconds;
} Project;

// Prints the diagnostics, and checks that the level in `options` exists. The project is not to
// be moved afterwards, and is closed whatever the status.
Status project_open(Project *project, const Options *options, PackOptions pack_options);
void project_close(Project *project);

// The level that the options name, or the first, counting from 0.
Status project_choose_level(const Project *project, const Options *options, uint32_t *level);
// Enough to play that level on this machine. It lasts until the project is closed.
EngineMemory project_engine_memory(Project *project, uint32_t level);

// Reads up to one byte more than MAX_SOURCE_BYTES, so that a longer file can be refused. Null, with
// errno set, if it cannot.
const char *read_source(const char *path, Arena *arena, size_t *size);
// CPU time of this process.
double cpu_seconds(void);
