// A level is named by its fingerprint. Its neighbours' fingerprints and its number are kept too,
// to choose among duplicates, and to find its place if it has itself been edited or removed.
#include "runtime/game/saves/saves.h"

#include "format/art.h"
#include "format/text.h"
#include "runtime/game/saves/chunks.h"
#include "runtime/game/saves/position_internal.h"
#include "runtime/game/world_internal.h"

enum {
    PROGRESS_CHUNKS =
        1 << CHUNK_LEVEL | 1 << CHUNK_STEPS | 1 << CHUNK_CHECKPOINT | 1 << CHUNK_WORLD,
    WORD_CHUNK_BYTES = CHUNK_HEADER_BYTES + 4,
    LEVEL_CHUNK_BYTES = CHUNK_HEADER_BYTES + 24,
};

// What each likeness adds to a level's claim to be the one saved.
enum {
    SAME_COPY = 2,
    SAME_NEXT = 3,
    SAME_PREVIOUS = 4,
    SAME_CONTENTS = 10,
};

typedef struct {
    uint32_t index;
    uint32_t fingerprint;
    uint32_t copy; // how many levels before it are the same
    uint32_t previous;
    uint32_t next;
} LevelName;

// 0 beyond either end.
static uint32_t fingerprint_of(const Pack *pack, uint32_t level) {
    return level < pack->levels.count ? pack_level(pack, level)->fingerprint : 0;
}

static LevelName name_level(const Pack *pack, uint32_t level, uint32_t copy) {
    return (LevelName){level, fingerprint_of(pack, level), copy, fingerprint_of(pack, level - 1),
                       fingerprint_of(pack, level + 1)};
}

// ---- Writing ----

static LevelName full_name(const Pack *pack, uint32_t index) {
    LevelName name = name_level(pack, index, 0);
    for (uint32_t level = 0; level < index; level++) {
        name.copy += fingerprint_of(pack, level) == name.fingerprint;
    }
    return name;
}

static void write_level(const Pack *pack, Progress progress, SaveStream *out) {
    const LevelName name = full_name(pack, progress.level);
    const SaveStream length = chunk_open(out, CHUNK_LEVEL);
    stream_put(out, progress.point);
    stream_put(out, name.index);
    stream_put(out, name.fingerprint);
    stream_put(out, name.copy);
    stream_put(out, name.previous);
    stream_put(out, name.next);
    chunk_close(out, length);
}

// In a level, that is its checkpoint. In a world it is the present moment.
static void write_position(const GameState *game, SaveStream *out) {
    if (world_of(game)) {
        const SaveStream length = chunk_open(out, CHUNK_WORLD);
        world_save_write(game, out);
        chunk_close(out, length);
        return;
    }
    const Position *checkpoint = engine_checkpoint(game->engine);
    if (game->pack->flags & PACK_STEP_COUNTER || game->level->move_limit) {
        chunk_put_word(out, CHUNK_STEPS, checkpoint->scalars->steps);
    }
    const SaveStream length = chunk_open(out, CHUNK_CHECKPOINT);
    checkpoint_write(game->pack, checkpoint, out);
    chunk_close(out, length);
}

void saves_write(SaveSlots *slots, const GameState *game, Progress progress) {
    SaveStream out = chunks_begin(slots, PROGRESS_CHUNKS);
    write_level(game->pack, progress, &out);
    if (progress.has_position) {
        write_position(game, &out);
    }
    slots_commit(slots, out);
}

void saves_erase(SaveSlots *slots) {
    slots_commit(slots, chunks_begin(slots, PROGRESS_CHUNKS));
}

uint32_t saves_storage_needed(const Pack *pack) {
    uint32_t slot = SLOT_HEADER_BYTES + WORD_CHUNK_BYTES + LEVEL_CHUNK_BYTES;
    if (pack_art(pack)->mode_count > 1) {
        slot += WORD_CHUNK_BYTES;
    }
    if (pack->flags & PACK_HAS_CHECKPOINTS) {
        slot += WORD_CHUNK_BYTES + CHUNK_HEADER_BYTES + checkpoint_size_bound(pack);
    }
    if (pack->flags & PACK_HAS_WORLDS) {
        slot += CHUNK_HEADER_BYTES + world_save_size_bound(pack);
    }
    if (pack->flags & PACK_LEVEL_SELECT) {
        slot += CHUNK_HEADER_BYTES + pack->levels.count * (uint32_t)sizeof(uint32_t);
    }
    return SLOT_COUNT * slot;
}

// ---- Reading ----

static uint32_t likeness(const LevelName *saved, const LevelName *level) {
    uint32_t score = (level->previous == saved->previous ? SAME_PREVIOUS : 0U) +
                     (level->next == saved->next ? SAME_NEXT : 0U);
    if (level->fingerprint == saved->fingerprint) {
        score += SAME_CONTENTS + (level->copy == saved->copy ? SAME_COPY : 0U);
    }
    return score;
}

static uint32_t distance(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

// Of equally good matches, the nearest to where the level was.
static uint32_t best_match(const Pack *pack, const LevelName *saved) {
    uint32_t best = 0;
    uint32_t best_score = 0;
    uint32_t copies = 0;
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const LevelName name = name_level(pack, level, copies);
        const uint32_t score = likeness(saved, &name);
        const bool is_nearer = distance(level, saved->index) < distance(best, saved->index);
        if (score > best_score || (score == best_score && is_nearer)) {
            best = level;
            best_score = score;
        }
        copies += name.fingerprint == saved->fingerprint;
    }
    return best;
}

uint32_t saves_same_level(const Pack *earlier, uint32_t level, const Pack *pack) {
    const LevelName name = full_name(earlier, level);
    return best_match(pack, &name);
}

bool saves_read(const SaveSlots *slots, const Pack *pack, Progress *progress) {
    SaveStream in = chunk_find(slots, CHUNK_LEVEL);
    const uint32_t point = stream_get(&in);
    LevelName saved;
    saved.index = stream_get(&in);
    saved.fingerprint = stream_get(&in);
    saved.copy = stream_get(&in);
    saved.previous = stream_get(&in);
    saved.next = stream_get(&in);
    if (in.failed || point > POINT_AFTER_LEVEL || pack->levels.count == 0) {
        return false;
    }
    const uint32_t level = best_match(pack, &saved);
    const bool is_unchanged = fingerprint_of(pack, level) == saved.fingerprint;
    const bool is_world = pack_world(pack, level);
    *progress = (Progress){
        .level = level,
        .point = (ProgressPoint)point,
        // A world's maps go by their own names, so its position outlasts even a new name for it.
        .has_position = is_world ? !chunk_find(slots, CHUNK_WORLD).failed
                                 : is_unchanged && !chunk_find(slots, CHUNK_CHECKPOINT).failed,
        .is_autosave = is_world && point == POINT_IN_LEVEL,
    };
    // Games without a title share an identity, so only the level itself can vouch for their saves.
    return is_unchanged || !pack_text(pack)->is_untitled;
}

bool saves_resume(const SaveSlots *slots, GameState *game) {
    if (world_of(game)) {
        return world_save_read(game, chunk_find(slots, CHUNK_WORLD));
    }
    const Position *checkpoint = engine_checkpoint(game->engine);
    const SaveStream in = chunk_find(slots, CHUNK_CHECKPOINT);
    if (in.failed || !(game->pack->flags & PACK_HAS_CHECKPOINTS) ||
        !checkpoint_read(game->pack, checkpoint, in)) {
        return false;
    }
    checkpoint->scalars->steps = chunk_get_word(slots, CHUNK_STEPS);
    engine_clear_undo(game->engine);
    engine_restore(game->engine, checkpoint);
    game->again = AGAIN_NONE;
    game->outcomes = 0;
    return true;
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

// ---- The levels won ----

bool saves_has_won(const SaveSlots *slots, const Pack *pack, uint32_t level) {
    SaveStream in = chunk_find(slots, CHUNK_WON);
    while (stream_get(&in) != fingerprint_of(pack, level) && !in.failed) {
    }
    return !in.failed;
}

static bool has_fingerprint(const Pack *pack, uint32_t fingerprint) {
    uint32_t level = 0;
    while (level < pack->levels.count && fingerprint_of(pack, level) != fingerprint) {
        level++;
    }
    return level < pack->levels.count;
}

// Levels that the game no longer has are forgotten, which bounds the chunk.
void saves_write_won(SaveSlots *slots, const Pack *pack, uint32_t level) {
    if (saves_has_won(slots, pack, level)) {
        return;
    }
    SaveStream out = chunks_begin(slots, 1 << CHUNK_WON);
    SaveStream in = chunk_find(slots, CHUNK_WON);
    const SaveStream length = chunk_open(&out, CHUNK_WON);
    for (uint32_t won = stream_get(&in); !in.failed; won = stream_get(&in)) {
        if (has_fingerprint(pack, won)) {
            stream_put(&out, won);
        }
    }
    stream_put(&out, fingerprint_of(pack, level));
    chunk_close(&out, length);
    slots_commit(slots, out);
}
