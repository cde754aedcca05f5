// The file is what a console's battery would hold (docs/saves.md). It is named after the game's
// title and author, so that it survives moving and editing the game.
#include "src/cli/player/save_file.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/play/play.h"
#include "src/base/hash.h"
#include "src/cli/output.h"

enum {
    LONGEST_NAME = 40,
    BLOCK_BYTES = 4096,
};

static void read_memory(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    memcpy(bytes, buffer_at(&((Memory *)context)->bytes, offset), count);
}

static void write_memory(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    Memory *memory = context;
    memcpy(buffer_at(&memory->bytes, offset), bytes, count);
    memory->is_changed = true;
}

Storage memory_storage(Memory *memory) {
    return (Storage){memory, (uint32_t)memory->bytes.size, read_memory, write_memory};
}

// A game with no title is known by where it lies.
static const char *file_name(Project *project, const char *game_path) {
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
    char real_path[PATH_MAX];
    const uint32_t id = !*title && realpath(game_path, real_path) ? hash_text(HASH_START, real_path)
                                                                  : project->pack->game_id;
    const char *dash = length > 0 && name[length - 1] != '-' ? "-" : "";
    return arena_format(&project->arena, "%s%s%08x.sav", name, dash, id);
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
static void lay_out_slots(Buffer *storage, const Buffer *stored, size_t needed) {
    const size_t old_slot = stored->size / SLOT_COUNT;
    const size_t slot = needed / SLOT_COUNT > old_slot ? needed / SLOT_COUNT : old_slot;
    buffer_reserve(storage, slot * SLOT_COUNT, 1);
    for (size_t i = 0; i < SLOT_COUNT && old_slot > 0; i++) {
        memcpy(buffer_at(storage, i * slot), buffer_at(stored, i * old_slot), old_slot);
    }
}

void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder) {
    *save = (SaveFile){.problem = "there is no data folder"};
    Buffer stored = {0};
    if (folder) {
        const char *path =
            arena_format(&project->arena, "%s%s", folder, file_name(project, game_path));
        const int error = read_whole(path, &stored);
        // A save that cannot be read today is not written over.
        save->path = error == 0 || error == ENOENT ? path : NULL;
        save->problem = arena_format(&project->arena, "%s: %s", path, strerror(error));
    }
    lay_out_slots(&save->memory.bytes, &stored, play_storage_needed(project->pack));
    buffer_free(&stored);
}

const char *save_file_flush(SaveFile *save) {
    if (!save->memory.is_changed) {
        return NULL;
    }
    save->memory.is_changed = false;
    if (!save->path) {
        return save->problem;
    }
    const int error = replace_file(save->path, &save->memory.bytes, true);
    return error ? strerror(error) : NULL;
}
