// Puts a save together from its chunks, and decides whose save a storage holds.
//
// The other files each have one part: level_name.c finds the level after an edit, ticks.c keeps the
// levels won, and position_save.c the position within a level or a world.
#include "runtime/game/saves/saves.h"

#include "format/art.h"
#include "runtime/game/saves/internal.h"

enum {
    POSITION_CHUNKS = 1 << CHUNK_POSITION | 1 << CHUNK_WORLD | 1 << CHUNK_FIRST_STEPS |
                      1 << CHUNK_FIRST_CHECKPOINT | 1 << CHUNK_FIRST_WORLD,
    PROGRESS_CHUNKS = 1 << CHUNK_LEVEL | POSITION_CHUNKS,
    WORD_CHUNK_BYTES = CHUNK_HEADER_BYTES + SAVE_WORD_BYTES,
    LEVEL_CHUNK_BYTES = CHUNK_HEADER_BYTES + 13 * SAVE_WORD_BYTES,
};

// ---- The level's chunk ----

static void write_level(const Pack *pack, Progress progress, SaveStream *out) {
    const LevelName name = level_name_of(pack, progress.level);
    const SaveStream length = chunk_open(out, CHUNK_LEVEL);
    stream_put(out, progress.point);
    stream_put(out, name.index);
    stream_put(out, name.own.fingerprint);
    stream_put(out, name.copy);
    stream_put(out, name.previous.fingerprint);
    stream_put(out, name.next.fingerprint);
    stream_put(out, name.own.shape);
    stream_put(out, name.previous.shape);
    stream_put(out, name.next.shape);
    stream_put(out, name.objects_hash);
    stream_put(out, progress.seed);
    stream_put(out, progress.moves);
    stream_put(out, name.ends);
    chunk_close(out, length);
}

// The first release wrote only the first six words, and the rest then read as 0.
static bool read_level(const SaveSlots *slots, LevelName *name, Progress *progress) {
    SaveStream in = chunk_find(slots, CHUNK_LEVEL);
    const uint32_t point = stream_get(&in);
    name->index = stream_get(&in);
    name->own.fingerprint = stream_get(&in);
    name->copy = stream_get(&in);
    name->previous.fingerprint = stream_get(&in);
    name->next.fingerprint = stream_get(&in);
    if (in.failed || point > POINT_AFTER_LEVEL) {
        return false;
    }
    name->own.shape = stream_get(&in);
    name->previous.shape = stream_get(&in);
    name->next.shape = stream_get(&in);
    name->objects_hash = in.failed ? first_format_objects_hash(slots) : stream_get(&in);
    *progress = (Progress){.point = (ProgressPoint)point};
    progress->seed = stream_get(&in);
    progress->moves = stream_get(&in);
    name->ends = stream_get(&in);
    return true;
}

// ---- Whose save it is ----

static SaveKinship kinship_of(const SaveSlots *slots, const Pack *pack) {
    const bool has_same_id = slots->game_id == pack->game_id;
    LevelName name;
    Progress progress;
    if (slots->length == 0) {
        return has_same_id && slots->sequence != 0 ? SAVE_OWN : SAVE_FOREIGN;
    }
    if (pack->levels.count == 0 || !read_level(slots, &name, &progress)) {
        return ticks_kinship(slots, pack, has_same_id);
    }
    const SaveKinship by_level = level_name_kinship(pack, &name, has_same_id);
    if (by_level == SAVE_OWN || !ticks_exist(slots)) {
        return by_level;
    }
    // Under another title, the ticks may be of the levels that two games begin with.
    const SaveKinship by_ticks = ticks_kinship(slots, pack, has_same_id);
    return has_same_id ? by_ticks : by_ticks == SAVE_FOREIGN ? by_level : SAVE_RELATED;
}

// The first release counted from 1 again under a new title, so its sequence says nothing across
// titles.
static bool is_later(const SaveSlots *slots, const SaveSlots *than) {
    LevelName name;
    Progress progress;
    return slots->sequence - than->sequence < UINT32_MAX / 2 &&
           !(read_level(slots, &name, &progress) && name.own.shape == 0 && than->length > 0);
}

SaveKinship saves_find(SaveSlots *slots, Storage storage, const Pack *pack) {
    slots_open(slots, storage, pack->game_id);
    SaveKinship best = kinship_of(slots, pack);
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        const uint32_t id = slots_stored_id(&storage, slot);
        if (id == pack->game_id || id == slots->game_id) {
            continue;
        }
        SaveSlots other;
        slots_open(&other, storage, id);
        const SaveKinship kinship = kinship_of(&other, pack);
        if (other.length > 0 && (kinship > best || (kinship == best && is_later(&other, slots)))) {
            *slots = other;
            best = kinship;
        }
    }
    slots->game_id = pack->game_id;
    return best;
}

// ---- Writing ----

static SaveStream write_progress(const SaveSlots *slots, const GameState *game, Progress progress,
                                 bool has_masks) {
    SaveStream out = chunks_begin(slots, PROGRESS_CHUNKS);
    write_level(game->pack, progress, &out);
    if (progress.has_position) {
        position_save_write(game, has_masks, &out);
    }
    return out;
}

void saves_write(SaveSlots *slots, const GameState *game, Progress progress) {
    const SaveStream out = write_progress(slots, game, progress, true);
    slots_commit(slots, out.failed ? write_progress(slots, game, progress, false) : out);
}

void saves_erase(SaveSlots *slots) {
    slots_commit(slots, chunks_begin(slots, PROGRESS_CHUNKS));
}

void saves_copy_progress(SaveSlots *slots, const SaveSlots *from, const Pack *pack) {
    SaveStream out =
        chunks_begin(slots, PROGRESS_CHUNKS | 1 << CHUNK_TICKS | 1 << CHUNK_FIRST_TICKS);
    ticks_write(pack, slots, from, UINT32_MAX, &out);
    chunks_copy(from, PROGRESS_CHUNKS, &out);
    slots_commit(slots, out);
}

static uint32_t storage_size(const Pack *pack, bool has_masks) {
    const uint32_t switches = pack_art(pack)->mode_count > 1 ? 2 : 1;
    return SLOT_COUNT * (SLOT_HEADER_BYTES + switches * WORD_CHUNK_BYTES + LEVEL_CHUNK_BYTES +
                         CHUNK_HEADER_BYTES + ticks_size_bound(pack) +
                         position_save_size_bound(pack, has_masks));
}

uint32_t saves_storage_needed(const Pack *pack) {
    return storage_size(pack, false);
}

uint32_t saves_storage_wanted(const Pack *pack) {
    return storage_size(pack, true);
}

// ---- Reading ----

bool saves_read(const SaveSlots *slots, const Pack *pack, Progress *progress) {
    LevelName name;
    if (pack->levels.count == 0 || !read_level(slots, &name, progress)) {
        return false;
    }
    progress->level = level_name_find(pack, &name);
    // Levels that have been added after the last one are still to be played.
    if (progress->point == POINT_AFTER_LEVEL && progress->level + 1 < pack->levels.count) {
        *progress = (Progress){progress->level + 1, .point = POINT_BEFORE_LEVEL};
    }
    progress->has_position = chunks_present(slots) & POSITION_CHUNKS;
    progress->is_outdated = name.objects_hash != pack->objects_hash ||
                            name.own.shape != pack_level(pack, progress->level)->shape;
    progress->is_autosave = pack_world(pack, progress->level) && progress->point == POINT_IN_LEVEL;
    return true;
}

// A level that has been removed leaves its place to a neighbour.
static bool is_other_level(const Pack *pack, uint32_t level, const LevelName *saved) {
    return !level_matches(pack, level, saved->own) &&
           (level_matches(pack, level, saved->next) || level_matches(pack, level, saved->previous));
}

ResumeResult saves_resume(const SaveSlots *slots, GameState *game) {
    const bool is_world = pack_level_world(game->pack, game->level);
    const SaveStream in = chunk_find(slots, is_world ? CHUNK_WORLD : CHUNK_POSITION);
    LevelName name;
    Progress progress;
    if (!read_level(slots, &name, &progress) ||
        is_other_level(game->pack, game->level->number, &name)) {
        return RESUME_FAILED;
    }
    if (!in.failed) {
        return position_save_read(game, name.objects_hash, in);
    }
    return is_world ? first_format_resume_world(slots, game)
                    : first_format_resume_level(slots, game, name.own);
}

uint32_t saves_progress_checksum(const SaveSlots *slots) {
    uint32_t sum = 0;
    for (Chunk chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        sum += PROGRESS_CHUNKS >> chunk & 1 ? stream_checksum(chunk_find(slots, chunk)) : 0;
    }
    return sum;
}

// ---- The switches ----

uint32_t saves_read_muted(const SaveSlots *slots) {
    return chunk_get_word(slots, CHUNK_MUTED);
}

void saves_write_muted(SaveSlots *slots, uint32_t muted) {
    SaveStream out = chunks_begin(slots, 1 << CHUNK_MUTED);
    if (muted != 0) {
        chunk_put_word(&out, CHUNK_MUTED, muted);
    }
    slots_commit(slots, out);
}
