// The file is what a console's battery would hold (docs/saves.md). Its name ends with a hash of the
// game's path, and of the files that end so, the game's own is the newest that the runtime
// recognises. It keeps its name when the game's title changes, so no older copy is left behind.
//
// The "other save" is in a second file beside it. Until there is one, a related save from any other
// file is offered in its place. That file is only ever read.
#include "src/cli/player/save_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "src/base/hash.h"

enum {
    MAX_NAME_BYTES = 40,
    MAX_SAVE_BYTES = 1 << 30,
};

// ---- Reading ----

typedef struct {
    const uint8_t *records[SLOT_COUNT];
    uint32_t sizes[SLOT_COUNT];
    int error; // an errno, or 0
} StoredSave;

// The slots have different ids just after a change of title. The earlier record is then left out,
// or it would come back if the title did.
static void drop_earlier_title(StoredSave *stored, MemoryStorage file) {
    SaveSlots slots[SLOT_COUNT];
    const Storage storage = memory_storage(&file);
    for (uint32_t i = 0; i < SLOT_COUNT; i++) {
        slots_open(&slots[i], storage, slots_stored_id(&storage, i));
    }
    if (slots[0].game_id != slots[1].game_id) {
        stored->sizes[slots[0].sequence < slots[1].sequence ? 0 : 1] = 0;
    }
}

// A null path gives an empty save.
static StoredSave read_save(const char *path, Arena *arena) {
    size_t size = 0;
    uint8_t *bytes = path ? (uint8_t *)os_read_file(arena, path, MAX_SAVE_BYTES, &size) : NULL;
    StoredSave stored = {.error = bytes ? 0 : path ? errno : ENOENT};
    const uint32_t slot_size = (uint32_t)size / SLOT_COUNT;
    if (bytes && slot_size >= SLOT_HEADER_BYTES) {
        for (size_t i = 0; i < SLOT_COUNT; i++) {
            stored.records[i] = bytes + i * slot_size;
            stored.sizes[i] = min_u32(slots_record_bytes(stored.records[i]), slot_size);
        }
        drop_earlier_title(&stored, (MemoryStorage){bytes, (uint32_t)size, false});
    }
    return stored;
}

static uint32_t largest_record(const StoredSave *stored) {
    return max_u32(stored->sizes[0], stored->sizes[1]);
}

// Slots share the storage evenly, so they move when its size changes.
static MemoryStorage new_memory(const StoredSave *stored, uint32_t slot_size) {
    uint8_t *bytes = check_allocation(calloc(SLOT_COUNT, slot_size));
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        if (stored->sizes[i] > 0) {
            memcpy(bytes + i * slot_size, stored->records[i], stored->sizes[i]);
        }
    }
    return (MemoryStorage){bytes, SLOT_COUNT * slot_size, false};
}

// ---- Finding the files ----

// A new save's name begins with this.
static const char *name_prefix(const Project *project, Arena *arena) {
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
    return arena_format(arena, "%s%s%08x", name, dash, project->pack->game_id);
}

static bool has_suffix(const char *name, const char *suffix) {
    return strlen(name) >= strlen(suffix) &&
           strcmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

typedef SaveKinship (*KinshipTest)(Storage storage, const Pack *pack);

static SaveKinship kinship_of_file(const char *path, KinshipTest test, const Pack *pack) {
    Arena arena = {0};
    const StoredSave stored = read_save(path, &arena);
    MemoryStorage memory = new_memory(&stored, max_u32(largest_record(&stored), SLOT_HEADER_BYTES));
    const SaveKinship kinship = test(memory_storage(&memory), pack);
    free(memory.bytes);
    arena_free(&arena);
    return kinship;
}

typedef struct {
    const char *suffix;
    const char *excluded_path;
    KinshipTest test;
    SaveKinship min_kinship;
} SaveQuery;

// Returns the path of the newest among the saves that are most akin to the game, or null.
static const char *find_save(const SaveFile *save, SaveQuery query, Arena *arena) {
    const char *best = NULL;
    SaveKinship best_kinship = query.min_kinship;
    int64_t best_seconds = INT64_MIN;
    for (const char *const *name = os_list_folder(arena, save->folder); *name; name++) {
        const char *path = arena_format(arena, "%s%s", save->folder, *name);
        if (!has_suffix(path, query.suffix) || strcmp(path, query.excluded_path) == 0) {
            continue;
        }
        const SaveKinship kinship = kinship_of_file(path, query.test, save->project->pack);
        const int64_t seconds = os_file_info(path).modified_seconds;
        if (kinship > best_kinship || (kinship == best_kinship && seconds > best_seconds)) {
            best = path;
            best_kinship = kinship;
            best_seconds = seconds;
        }
    }
    return best;
}

// A game with no save gets the first name that no other game's save has. A file that cannot be read
// may be this game's, so the search ends there too.
static const char *find_own_path(const SaveFile *save, Arena *arena) {
    const char *own =
        find_save(save, (SaveQuery){save->suffix, "", play_save_kinship, SAVE_OWN}, arena);
    if (own) {
        return own;
    }
    const char *prefix =
        arena_format(arena, "%s%s", save->folder, name_prefix(save->project, arena));
    const char *path = arena_format(arena, "%s%s", prefix, save->suffix);
    for (uint32_t number = 2; read_save(path, arena).error == 0; number++) {
        path = arena_format(arena, "%s-%u%s", prefix, number, save->suffix);
    }
    return path;
}

// A save of this game's path is the likeliest to be of an earlier version, so it comes first.
static const char *find_offer(const SaveFile *save, const char *own_path, Arena *arena) {
    SaveQuery query = {save->suffix, own_path, play_offer_kinship, SAVE_RELATED};
    const char *at_same_path = find_save(save, query, arena);
    query.suffix = ".sav";
    return at_same_path ? at_same_path : find_save(save, query, arena);
}

static const char *other_path(const char *path, Arena *arena) {
    return arena_format(arena, "%s.other", path);
}

static uint64_t stamp_of_files(const char *path, Arena *arena) {
    return os_file_info(path).stamp + os_file_info(other_path(path, arena)).stamp;
}

// ---- Loading and writing ----

// The two saves may change places, so each has room for both.
static void fill_memory(SaveFile *save, const StoredSave *own, const StoredSave *other) {
    const uint32_t slot_size = play_storage_wanted(save->project->pack) / SLOT_COUNT +
                               largest_record(own) + largest_record(other);
    save_file_close(save);
    save->is_other_unwritten = false;
    save->memory = new_memory(own, slot_size);
    save->other_memory = new_memory(other, slot_size);
}

static void load(SaveFile *save, const char *path, Arena *arena) {
    save->stamp = stamp_of_files(path, arena);
    const StoredSave own = read_save(path, arena);
    StoredSave other = read_save(other_path(path, arena), arena);
    if (other.error) {
        other = read_save(find_offer(save, path, arena), arena);
    }
    fill_memory(save, &own, &other);
    // A save that exists but cannot be read is never overwritten.
    if (own.error != 0 && own.error != ENOENT) {
        save->path = NULL;
        save->problem = arena_format(&save->project->arena, "%s: %s", path, strerror(own.error));
    } else if (!save->path || strcmp(save->path, path) != 0) {
        save->path = arena_format(&save->project->arena, "%s", path);
    }
}

void save_file_open(SaveFile *save, Project *project, const char *game_path, const char *folder) {
    *save = (SaveFile){.project = project, .problem = "there is no data folder"};
    if (!folder) {
        fill_memory(save, &(StoredSave){0}, &(StoredSave){0});
        return;
    }
    Arena arena = {0};
    const char *real_path = os_real_path(&arena, game_path);
    save->suffix = arena_format(&project->arena, "-%08x.sav",
                                hash_text(HASH_START, real_path ? real_path : game_path));
    save->folder = arena_format(&project->arena, "%s", folder);
    save->folder_stamp = os_file_info(folder).stamp;
    load(save, find_own_path(save, &arena), &arena);
    arena_free(&arena);
}

void save_file_close(SaveFile *save) {
    free(save->memory.bytes);
    free(save->other_memory.bytes);
}

// The folder is watched too, because a window that runs the game under another title gives the
// first save another name.
void save_file_refresh(SaveFile *save, Play *play) {
    if (!save->path || save->memory.is_changed || save->other_memory.is_changed) {
        return;
    }
    Arena arena = {0};
    const uint64_t folder_stamp = os_file_info(save->folder).stamp;
    const bool has_changed = stamp_of_files(save->path, &arena) != save->stamp;
    if (has_changed || folder_stamp != save->folder_stamp) {
        save->folder_stamp = folder_stamp;
        const char *path = find_own_path(save, &arena);
        if (has_changed || strcmp(path, save->path) != 0) {
            const uint32_t checksum = play_progress_checksum(play);
            load(save, path, &arena);
            play_reload_saves(play, memory_storage(&save->memory),
                              memory_storage(&save->other_memory), checksum);
        }
    }
    arena_free(&arena);
}

// The other save goes first, because it may hold what the game's own is about to lose.
const char *save_file_flush(SaveFile *save) {
    const bool has_other =
        save->other_memory.is_changed || (save->is_other_unwritten && save->memory.is_changed);
    const uint32_t count = (uint32_t)has_other + save->memory.is_changed;
    save->memory.is_changed = save->other_memory.is_changed = false;
    if (count == 0 || !save->path) {
        return count == 0 ? NULL : save->problem;
    }
    Arena arena = {0};
    const OutputFile files[] = {
        {other_path(save->path, &arena), {save->other_memory.bytes, save->other_memory.size, 0}},
        {save->path, {save->memory.bytes, save->memory.size, 0}},
    };
    const ReplaceFailure failure = os_replace_files(has_other ? files : files + 1, count,
                                                    (ReplaceOptions){.is_durable = true});
    save->stamp = stamp_of_files(save->path, &arena);
    arena_free(&arena);
    // What was put aside must be written with the next save, which would otherwise destroy it.
    save->is_other_unwritten = has_other && failure.cause;
    return failure.cause;
}
