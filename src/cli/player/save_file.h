// The desktop player's saved progress. It is kept in memory, and written to its file whole.
#pragma once

#include "runtime/play/play.h"
#include "src/cli/project.h"

typedef struct {
    MemoryStorage memory;
    const char *path;    // null if nothing may be written
    const char *problem; // why nothing may be written
    uint64_t stamp;      // of the file, as this window last read or wrote it
} SaveFile;

// Reads the game's save from `folder`, which may be null, if it has one.
void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder);
// Loads what another window has written to the file. Call it before the game may save.
void save_file_refresh(SaveFile *save, Play *play);
// Writes it if it has changed. Returns why that failed, or null.
const char *save_file_flush(SaveFile *save);
