// Reads, changes, writes and compares whole folders of files, so that a test can work on a copy of
// a game.
#pragma once

#include "tests/lang/source.h"

#define FORMATTED(...) arena_format(test_arena(), __VA_ARGS__)

typedef struct {
    const char *name; // from the top of its folder, with '/'
    const char *bytes;
    size_t size;
} FolderEntry;

typedef LIST(FolderEntry) Folder;

// Every file in and below `path`, in order. A folder is listed too, with null bytes.
Folder read_folder(const char *path);
// Makes it as `name` in the scratch folder, and returns the path.
const char *write_folder(const char *name, Folder folder);
// One of the project's games, such as "mansion".
Folder bundled_game(const char *name);
FolderEntry *find_entry(Folder folder, const char *name);
void set_text(FolderEntry *entry, const char *text);
void assert_folders_equal(Folder a, Folder b);
