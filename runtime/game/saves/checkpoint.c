// The objects of a layer that have changed form a group. Since a cell holds at most one of them,
// it is stored as that object's number within the group, or 0, in binary: 31 objects take 5
// planes. Only the words of 32 cells in which the group has changed are stored (docs/saves.md).
#include "runtime/game/saves/position_internal.h"

enum {
    MAX_CODE_BITS = 6,
    MAX_GROUP = (1 << MAX_CODE_BITS) - 1,
    WORD_CELLS = 32,
    BLOCK_WORDS = 32, // those that one word of marks covers
};

typedef struct {
    const Pack *pack;
    const Position *position;
    const uint16_t *slots;
    uint32_t count;
} Group;

static uint32_t plane_words(const PackLevel *level) {
    return (level->width * (level->height + 1U) + WORD_CELLS - 1) / WORD_CELLS;
}

static uint32_t code_bits(uint32_t group_size) {
    uint32_t bits = 0;
    while (group_size >> bits != 0) {
        bits++;
    }
    return bits;
}

static uint32_t layer_end(const Pack *pack, uint32_t first) {
    uint32_t end = first + 1;
    while (end < pack->objects.count &&
           pack_object(pack, end)->layer == pack_object(pack, first)->layer) {
        end++;
    }
    return end;
}

// ---- Writing ----

static uint32_t changed_words(const Group *group, uint32_t first, uint32_t end) {
    uint32_t marks = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        for (uint32_t word = first;
             (word = position_next_difference(group->pack, group->position, group->slots[i], word,
                                              end)) < end;
             word++) {
            marks |= 1U << (word - first);
        }
    }
    return marks;
}

// False if two of the planes share a cell.
static bool write_word(const Word32 *const *planes, uint32_t count, uint32_t word,
                       SaveStream *out) {
    uint32_t code[MAX_CODE_BITS] = {0};
    uint32_t taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cells = planes[i][word];
        if (cells & taken) {
            return false;
        }
        taken |= cells;
        for (uint32_t bit = 0; cells != 0 && (i + 1) >> bit != 0; bit++) {
            code[bit] |= ((i + 1) >> bit & 1) ? cells : 0;
        }
    }
    for (uint32_t bit = 0; count >> bit != 0; bit++) {
        stream_put(out, code[bit]);
    }
    return true;
}

// Kept out of its recursive caller, where its array would overflow the GBA's stack.
__attribute__((noinline)) static bool try_group(const Group *group, SaveStream *out) {
    const Word32 *planes[MAX_GROUP];
    stream_put(out, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        planes[i] = (const Word32 *)position_slot(group->position, group->slots[i]);
        stream_put(
            out, pack_object(group->pack, object_of_slot(group->pack, group->slots[i]))->name_hash);
    }
    const uint32_t words = plane_words(group->position->level);
    for (uint32_t first = 0; first < words; first += BLOCK_WORDS) {
        const uint32_t end = first + BLOCK_WORDS < words ? first + BLOCK_WORDS : words;
        uint32_t marks = changed_words(group, first, end);
        stream_put(out, marks);
        for (uint32_t word = first; marks != 0; marks >>= 1, word++) {
            if ((marks & 1) && !write_word(planes, group->count, word, out)) {
                return false;
            }
        }
    }
    return true;
}

// Rules can, rarely, put two objects of a layer in one cell. The group is then halved.
static void write_group(Group group, SaveStream *out) {
    const SaveStream before = *out;
    if (group.count > 0 && !try_group(&group, out)) {
        const uint32_t half = group.count / 2;
        *out = before;
        write_group((Group){group.pack, group.position, group.slots, half}, out);
        write_group((Group){group.pack, group.position, group.slots + half, group.count - half},
                    out);
    }
}

void checkpoint_write(const Pack *pack, const Position *position, SaveStream *out) {
    const uint32_t words = plane_words(position->level);
    uint16_t slots[MAX_GROUP];
    for (uint32_t object = 0; object < pack->objects.count;) {
        Group group = {pack, position, slots, 0};
        for (const uint32_t end = layer_end(pack, object); object < end && group.count < MAX_GROUP;
             object++) {
            const uint32_t slot = slot_of_object(pack, object);
            if (slot < position->plane_count &&
                position_next_difference(pack, position, slot, 0, words) < words) {
                slots[group.count++] = (uint16_t)slot;
            }
        }
        write_group(group, out);
    }
}

// ---- Reading ----

// Null if there is no such object, or it cannot change.
static Word32 *plane_named(const Pack *pack, const Position *position, uint32_t name_hash) {
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        if (pack_object(pack, object)->name_hash == name_hash) {
            const uint32_t slot = slot_of_object(pack, object);
            return slot < position->plane_count ? (Word32 *)position_slot(position, slot) : NULL;
        }
    }
    return NULL;
}

// The bits of a word that are cells, and not the gap after a column or the padding after the last.
static uint32_t real_cells(const PackLevel *level, uint32_t word) {
    const uint32_t stride = level->height + 1U;
    const uint32_t first = word * WORD_CELLS;
    const uint32_t left = level->width * stride - first;
    uint32_t cells = left < WORD_CELLS ? (1U << left) - 1 : UINT32_MAX;
    for (uint32_t gap = level->height - first % stride; gap < WORD_CELLS; gap += stride) {
        cells &= ~(1U << gap);
    }
    return cells;
}

static void read_word(Word32 *const *planes, uint32_t count, uint32_t word, uint32_t real,
                      SaveStream *in) {
    uint32_t code[MAX_CODE_BITS];
    const uint32_t bits = code_bits(count);
    for (uint32_t bit = 0; bit < bits; bit++) {
        code[bit] = stream_get(in);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cells = real;
        for (uint32_t bit = 0; bit < bits; bit++) {
            cells &= ((i + 1) >> bit & 1) ? code[bit] : ~code[bit];
        }
        planes[i][word] = cells;
    }
}

static bool read_group(const Pack *pack, const Position *position, SaveStream *in) {
    Word32 *planes[MAX_GROUP];
    const uint32_t count = stream_get(in);
    if (count > MAX_GROUP) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = plane_named(pack, position, stream_get(in));
        if (planes[i] == NULL) {
            return false;
        }
    }
    uint32_t marks = 0;
    for (uint32_t word = 0; word < plane_words(position->level); word++, marks >>= 1) {
        marks = word % BLOCK_WORDS == 0 ? stream_get(in) : marks;
        if (marks & 1) {
            read_word(planes, count, word, real_cells(position->level, word), in);
        }
    }
    return !in->failed;
}

bool checkpoint_read(const Pack *pack, const Position *position, SaveStream in) {
    position_reset(pack, position);
    while (in.at < in.end) {
        if (!read_group(pack, position, &in)) {
            return false;
        }
    }
    return true;
}

// ---- The bound ----

static uint32_t group_bound(uint32_t count, uint32_t words) {
    const uint32_t marks = (words + BLOCK_WORDS - 1) / BLOCK_WORDS;
    return count == 0 ? 0 : 1 + count + marks + code_bits(count) * words;
}

uint32_t checkpoint_size_bound(const Pack *pack) {
    uint32_t words = 0;
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const uint32_t level_words = plane_words(pack_level(pack, level));
        words = level_words > words ? level_words : words;
    }
    uint32_t total = 0;
    for (uint32_t object = 0; object < pack->objects.count;) {
        uint32_t count = 0;
        for (const uint32_t end = layer_end(pack, object); object < end; object++) {
            count += !pack_object(pack, object)->is_fixed;
        }
        total += count / MAX_GROUP * group_bound(MAX_GROUP, words);
        total += group_bound(count % MAX_GROUP, words);
    }
    return total * (uint32_t)sizeof(Word32);
}
