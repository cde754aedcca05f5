// The desktop player's saved progress. It is kept in memory, and written to its file whole.
#pragma once

#include "runtime/play/play.h"
#include "src/cli/project.h"

typedef struct {
    MemoryStorage memory;
    MemoryStorage other_memory; // for "Use other save"
    bool is_other_unwritten;
    Project *project;
    const char *folder;
    const char *suffix;  // of the names of all saves that were made at the game's path
    const char *path;    // null if nothing may be written
    const char *problem; // why nothing may be written
    // These are as this window last read or wrote them.
    uint64_t stamp; // of the save's two files
    uint64_t folder_stamp;
} SaveFile;

// Reads the game's save from `folder`, which may be null, and finds another to offer.
void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder);
void save_file_close(SaveFile *save);
// Loads what another window has written. Call it before the game may save.
void save_file_refresh(SaveFile *save, Play *play);
// Writes what has changed. Returns why that failed, or null.
const char *save_file_flush(SaveFile *save);
