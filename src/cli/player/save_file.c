// The file is what a console's battery would hold (docs/saves.md). It is named after the game's
// title and author, and then its path, because two games may have one title. A game that has no
// file yet may have been moved or copied, so it starts from the latest related one under its title.
#include "src/cli/player/save_file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/play/shared_save.h"
#include "src/base/hash.h"
#include "src/export/replace.h"

enum {
    LONGEST_NAME = 40,
    BLOCK_BYTES = 4096,
};

Memory memory_new(size_t size) {
    return (Memory){allocated(calloc(size ? size : 1, 1)), (uint32_t)size, false};
}

// What the names of all saves under this title and author begin with.
static const char *family_name(Project *project) {
    const char *title = project->game->prelude.title;
    char name[LONGEST_NAME + 2] = "";
    size_t length = 0;
    for (const char *next = title; length < LONGEST_NAME && *next; next++) {
        if (isalnum((uint8_t)*next)) {
            name[length++] = (char)tolower((uint8_t)*next);
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    const char *dash = length > 0 && name[length - 1] != '-' ? "-" : "";
    return arena_format(&project->arena, "%s%s%08x-", name, dash, project->pack->game_id);
}

static uint32_t place_of(const char *game_path) {
    char real_path[PATH_MAX];
    return hash_text(HASH_START, realpath(game_path, real_path) ? real_path : game_path);
}

// Returns 0 or an errno.
static int read_whole(const char *path, Buffer *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    uint8_t block[BLOCK_BYTES];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;) {
        buffer_append(contents, block, count, 1);
    }
    const int error = ferror(file) ? errno : 0;
    fclose(file);
    return error;
}

// Slots share the storage evenly, so they move when an edit makes the game need more.
static Memory lay_out_slots(const Buffer *stored, size_t needed) {
    const size_t old_slot = stored->size / SLOT_COUNT;
    const size_t slot = needed / SLOT_COUNT > old_slot ? needed / SLOT_COUNT : old_slot;
    const Memory memory = memory_new(slot * SLOT_COUNT);
    for (size_t i = 0; i < SLOT_COUNT && old_slot > 0; i++) {
        memcpy(memory.bytes + i * slot, buffer_at(stored, i * old_slot), old_slot);
    }
    return memory;
}

// Returns 0 or an errno. The memory is usable either way.
static int load(Memory *memory, const char *path, const Pack *pack) {
    Buffer stored = {0};
    const int error = path ? read_whole(path, &stored) : ENOENT;
    free(memory->bytes);
    *memory = lay_out_slots(&stored, play_storage_needed(pack));
    buffer_free(&stored);
    return error;
}

static bool is_related(const char *path, const Pack *pack) {
    Memory memory = {0};
    const bool is_so =
        load(&memory, path, pack) == 0 && shared_save_is_related(memory_storage(&memory), pack);
    free(memory.bytes);
    return is_so;
}

// Null if there is none.
static const char *latest_related(Project *project, const char *folder) {
    const char *family = family_name(project);
    const char *latest = NULL;
    time_t latest_time = 0;
    DIR *listing = opendir(folder);
    if (!listing) {
        return NULL;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, family, strlen(family)) != 0) {
            continue;
        }
        const char *path = arena_format(&project->arena, "%s%s", folder, entry->d_name);
        struct stat facts;
        if (stat(path, &facts) == 0 && facts.st_mtime >= latest_time &&
            is_related(path, project->pack)) {
            latest = path;
            latest_time = facts.st_mtime;
        }
    }
    closedir(listing);
    return latest;
}

void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder) {
    *save = (SaveFile){.problem = "there is no data folder"};
    if (!folder) {
        load(&save->memory, NULL, project->pack);
        return;
    }
    const char *path = arena_format(&project->arena, "%s%s%08x.sav", folder, family_name(project),
                                    place_of(game_path));
    save->stamp = file_stamp(path);
    const int error = load(&save->memory, path, project->pack);
    if (error == ENOENT) {
        load(&save->memory, latest_related(project, folder), project->pack);
    }
    // A save that cannot be read today is not written over.
    save->path = error == 0 || error == ENOENT ? path : NULL;
    save->problem = arena_format(&project->arena, "%s: %s", path, strerror(error));
}

void save_file_refresh(SaveFile *save, Play *play) {
    const uint64_t stamp = save->path ? file_stamp(save->path) : 0;
    if (stamp == 0 || stamp == save->stamp || save->memory.is_changed) {
        return;
    }
    save->stamp = stamp;
    Memory newer = {0};
    if (load(&newer, save->path, play->game.pack) != 0) {
        free(newer.bytes);
        return;
    }
    free(save->memory.bytes);
    save->memory = newer;
    shared_save_adopt(play, memory_storage(&save->memory));
}

const char *save_file_flush(SaveFile *save) {
    if (!save->memory.is_changed) {
        return NULL;
    }
    save->memory.is_changed = false;
    if (!save->path) {
        return save->problem;
    }
    const OutputFile file = {save->path, {save->memory.bytes, save->memory.size, 0}};
    const ReplaceFailure failure = replace_files(&file, 1, (ReplaceOptions){.is_precious = true});
    save->stamp = file_stamp(save->path);
    return failure.cause;
}
