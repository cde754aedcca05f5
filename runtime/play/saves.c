// A record is a run of chunks, each a tag, a length and that many bytes. Readers pass over tags
// that they do not know, and over words added to the end of a chunk.
//
// A level is named by its fingerprint. Its neighbours' fingerprints and its number are kept too,
// to choose among duplicates, and to find its place if it has itself been edited or removed.
#include "runtime/play/saves.h"

#include "runtime/play/checkpoint.h"
#include "src/pack/format_text.h"

enum {
    TAG_LEVEL = 0x4C56454C,      // "LEVL"
    TAG_CHECKPOINT = 0x54504B43, // "CKPT"
    TAG_MUTED = 0x4554554D,      // "MUTE"
    CHUNK_HEADER_BYTES = 8,
    MUTED_CHUNK_BYTES = 4,
    LEVEL_CHUNK_BYTES = 24,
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

static void write_level(const Pack *pack, Progress progress, Stream *out) {
    const LevelName name = full_name(pack, progress.level);
    stream_put(out, TAG_LEVEL);
    stream_put(out, LEVEL_CHUNK_BYTES);
    stream_put(out, progress.point);
    stream_put(out, name.index);
    stream_put(out, name.fingerprint);
    stream_put(out, name.copy);
    stream_put(out, name.previous);
    stream_put(out, name.next);
}

static void write_checkpoint(const Engine *engine, Stream *out) {
    stream_put(out, TAG_CHECKPOINT);
    Stream length = stream_take(out, sizeof(uint32_t));
    checkpoint_write(engine, out);
    stream_put(&length, out->at - length.end);
}

static Stream begin_record(const Slots *slots, uint32_t muted) {
    Stream out = slots_begin(slots);
    if (muted != 0) {
        stream_put(&out, TAG_MUTED);
        stream_put(&out, MUTED_CHUNK_BYTES);
        stream_put(&out, muted);
    }
    return out;
}

void saves_write(Slots *slots, const Engine *engine, Progress progress) {
    Stream out = begin_record(slots, saves_read_muted(slots));
    write_level(engine->pack, progress, &out);
    if (progress.has_checkpoint) {
        write_checkpoint(engine, &out);
    }
    slots_commit(slots, out);
}

void saves_erase(Slots *slots) {
    slots_commit(slots, begin_record(slots, saves_read_muted(slots)));
}

uint32_t saves_storage_needed(const Pack *pack) {
    uint32_t slot =
        SLOT_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + MUTED_CHUNK_BYTES + LEVEL_CHUNK_BYTES;
    if (pack->flags & PACK_HAS_CHECKPOINTS) {
        slot += CHUNK_HEADER_BYTES + checkpoint_size_bound(pack);
    }
    return SLOT_COUNT * slot;
}

// ---- Reading ----

// The stream has failed if there is no such chunk.
static Stream find_chunk(const Slots *slots, uint32_t wanted) {
    Stream in = slots_read(slots);
    for (;;) {
        const uint32_t tag = stream_get(&in);
        const uint32_t length = stream_get(&in);
        const Stream chunk = stream_take(&in, length);
        if (tag == wanted || chunk.failed) {
            return chunk;
        }
    }
}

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

bool saves_read(const Slots *slots, const Pack *pack, Progress *progress) {
    Stream in = find_chunk(slots, TAG_LEVEL);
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
    *progress = (Progress){
        .level = level,
        .point = (ProgressPoint)point,
        .has_checkpoint = is_unchanged && !find_chunk(slots, TAG_CHECKPOINT).failed,
    };
    // Games without a title share an identity, so only the level itself can vouch for their saves.
    return is_unchanged || !pack_text(pack)->is_untitled;
}

bool saves_read_checkpoint(const Slots *slots, const Engine *engine) {
    return checkpoint_read(engine, find_chunk(slots, TAG_CHECKPOINT));
}

// ---- The switches ----

uint32_t saves_read_muted(const Slots *slots) {
    Stream in = find_chunk(slots, TAG_MUTED);
    return stream_get(&in);
}

static void copy_chunk(const Slots *slots, uint32_t tag, Stream *out) {
    Stream in = find_chunk(slots, tag);
    const uint32_t words = (in.end - in.at) / sizeof(uint32_t);
    if (!in.failed) {
        stream_put(out, tag);
        stream_put(out, words * sizeof(uint32_t));
        for (uint32_t i = 0; i < words; i++) {
            stream_put(out, stream_get(&in));
        }
    }
}

void saves_write_muted(Slots *slots, uint32_t muted) {
    Stream out = begin_record(slots, muted);
    copy_chunk(slots, TAG_LEVEL, &out);
    copy_chunk(slots, TAG_CHECKPOINT, &out);
    slots_commit(slots, out);
}
