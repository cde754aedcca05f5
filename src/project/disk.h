// Reads the files that a game names from its folder on the disk.
//
// A game may come from a stranger, and whatever it names ends up in a ROM that is passed on. So it
// cannot reach any other folder unless the user allows that. It may also have been written on
// another system, so names are matched as Windows and macOS would match them.
#pragma once

#include "src/base/os.h"
#include "src/base/table.h"

enum {
    MAX_FILES = 4096,
    MAX_ALLOWED_FOLDERS = 16,
};

typedef struct {
    const char *paths[MAX_ALLOWED_FOLDERS];
    uint32_t count;
} AllowedFolders;

// The result of looking for a file by name.
typedef struct {
    const char *path;    // as it is spelt on the disk, with '/'
    const char *problem; // or null
} FoundPath;

// Remembers the names in each folder, so that a folder is listed only once.
typedef struct {
    Arena *arena;
    Table folders;
    Table names; // each key is a folder, and then a name in it as fold_file_name() gives it
    LIST(FoundPath) entries; // by their numbers in `names`
} FolderIndex;

typedef struct {
    File file;
    FileInfo info;
} DiskFile;

// A file that was asked for, whether or not it could be read.
typedef struct {
    const char *location; // the path that was opened; or null, and the rest say where it was sought
    const char *folder;
    const char *start;
    const char *name;
} DiskRequest;

typedef struct {
    Files files;
    const char *path;   // of the game's own file
    const char *folder; // the folder of `path`: "", or ending in '/'
    AllowedFolders allowed;
    Arena *arena;
    FolderIndex index;
    LIST(DiskFile) read; // each file once, apart from the game's own
    LIST(DiskRequest) requests;
    uint64_t stamp; // what disk_stamp() returns for as long as no requested file changes
} Disk;

// Names are then relative to the folder of `path`. The disk must not be moved afterwards.
void disk_start(Disk *disk, Arena *arena, const char *path, const AllowedFolders *allowed);
// Whether `path` leads to one of the files that were read, by whatever name or link.
bool disk_has_read(const Disk *disk, const char *path);
// Returns a number that changes whenever a requested file is written, replaced, made or removed.
uint64_t disk_stamp(const Disk *disk);

// Looks for `name` in `folder` followed by `start`, each of which is "" or ends in '/'. The path
// that it returns begins with `start`. An index needs only its arena to be set.
FoundPath disk_find(FolderIndex *index, const char *folder, const char *start, const char *name);
