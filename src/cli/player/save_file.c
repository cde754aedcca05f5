// The file is what a console's battery would hold (docs/saves.md). It is named after the game's
// title and author, and then its path, because two games may have one title. A game that has no
// file yet may have been moved or copied, so it starts from the latest related one under its title.
#include "src/cli/player/save_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/play/play.h"
#include "src/base/hash.h"

enum {
    MAX_NAME_BYTES = 40,
    MAX_SAVE_BYTES = 1 << 30,
};

// The names of all saves with this title and author begin with this.
static const char *name_prefix(Project *project) {
    const char *title = project->game->prelude.title;
    char name[MAX_NAME_BYTES + 2] = "";
    size_t length = 0;
    for (const char *next = title; length < MAX_NAME_BYTES && *next; next++) {
        if (isalnum((uint8_t)*next)) {
            name[length++] = (char)tolower((uint8_t)*next);
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    const char *dash = length > 0 && name[length - 1] != '-' ? "-" : "";
    return arena_format(&project->arena, "%s%s%08x-", name, dash, project->pack->game_id);
}

static uint32_t path_hash(const char *game_path, Arena *arena) {
    const char *real_path = os_real_path(arena, game_path);
    return hash_text(HASH_START, real_path ? real_path : game_path);
}

// Slots share the storage evenly, so they move when an edit makes the game need more.
static MemoryStorage lay_out_slots(const char *stored, size_t stored_size, size_t needed) {
    const size_t old_slot = stored_size / SLOT_COUNT;
    const size_t slot = needed / SLOT_COUNT > old_slot ? needed / SLOT_COUNT : old_slot;
    const MemoryStorage memory = {check_allocation(calloc(SLOT_COUNT, slot ? slot : 1)),
                                  (uint32_t)(slot * SLOT_COUNT), false};
    for (size_t i = 0; i < SLOT_COUNT && old_slot > 0; i++) {
        memcpy(memory.bytes + i * slot, stored + i * old_slot, old_slot);
    }
    return memory;
}

// Returns 0 or an errno. The memory is usable either way.
static int load(MemoryStorage *memory, const char *path, const Pack *pack) {
    Arena arena = {0};
    size_t size = 0;
    const char *stored = path ? os_read_file(&arena, path, MAX_SAVE_BYTES, &size) : NULL;
    const int error = stored ? 0 : path ? errno : ENOENT;
    free(memory->bytes);
    *memory = lay_out_slots(stored, stored ? size : 0, play_storage_needed(pack));
    arena_free(&arena);
    return error;
}

static bool is_related(const char *path, const Pack *pack) {
    MemoryStorage memory = {0};
    const bool is_match = load(&memory, path, pack) == 0 &&
                          play_save_kinship(memory_storage(&memory), pack) != SAVE_FOREIGN;
    free(memory.bytes);
    return is_match;
}

// Returns the path of the newest save that belongs to a version of this game, or null.
static const char *latest_related(Project *project, const char *folder) {
    const char *prefix = name_prefix(project);
    const char *latest = NULL;
    int64_t latest_seconds = 0;
    for (const char *const *name = os_list_folder(&project->arena, folder); *name; name++) {
        if (strncmp(*name, prefix, strlen(prefix)) != 0) {
            continue;
        }
        const char *path = arena_format(&project->arena, "%s%s", folder, *name);
        const int64_t seconds = os_file_info(path).modified_seconds;
        if (seconds >= latest_seconds && is_related(path, project->pack)) {
            latest = path;
            latest_seconds = seconds;
        }
    }
    return latest;
}

void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder) {
    *save = (SaveFile){.problem = "there is no data folder"};
    if (!folder) {
        load(&save->memory, NULL, project->pack);
        return;
    }
    const char *path = arena_format(&project->arena, "%s%s%08x.sav", folder, name_prefix(project),
                                    path_hash(game_path, &project->arena));
    save->stamp = os_file_info(path).stamp;
    const int error = load(&save->memory, path, project->pack);
    if (error == ENOENT) {
        load(&save->memory, latest_related(project, folder), project->pack);
    }
    // A save that exists but cannot be read is never overwritten.
    save->path = error == 0 || error == ENOENT ? path : NULL;
    save->problem = arena_format(&project->arena, "%s: %s", path, strerror(error));
}

void save_file_refresh(SaveFile *save, Play *play) {
    const uint64_t stamp = save->path ? os_file_info(save->path).stamp : 0;
    if (stamp == 0 || stamp == save->stamp || save->memory.is_changed) {
        return;
    }
    save->stamp = stamp;
    MemoryStorage newer = {0};
    if (load(&newer, save->path, play->game.pack) != 0) {
        free(newer.bytes);
        return;
    }
    const uint32_t checksum = play_progress_checksum(play);
    free(save->memory.bytes);
    save->memory = newer;
    play_reload_saves(play, memory_storage(&save->memory), (Storage){0}, checksum);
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
    const ReplaceFailure failure = os_replace_files(&file, 1, (ReplaceOptions){.is_durable = true});
    save->stamp = os_file_info(save->path).stamp;
    return failure.cause;
}
