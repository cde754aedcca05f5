// A board record says how a position differs from its level's start, in a way that can be laid over
// an edited level.
//
// The objects of a layer that have changed form a group. Since a cell holds at most one of them, it
// is stored as that object's number within the group, or 0, in binary: 31 objects take 5 planes.
// Only the words of 32 cells in which the group has changed are stored, each with a mask of the
// cells that have. A check, of what those cells started with, shows whether the author has edited
// any of them since. The checks, and one word of the floor, also show where the old cells lie in a
// level that has been resized. If play has only added objects, as when the hero has just walked in,
// the checks say nothing. The record then has an anchor: the objects that start round one cell.
#include "runtime/base/integers.h"
#include "runtime/game/placement.h"
#include "runtime/game/saves/internal.h"

enum {
    MAX_CODE_BITS = 6,
    MAX_GROUP = (1 << MAX_CODE_BITS) - 1,
    WORD_CELLS = 32,
    BLOCK_WORDS = 32, // those that one word of marks covers
    RECORD_HEADER_WORDS = 6,
    MAX_SHIFT_STEPS = 8,
    ANCHOR_RADIUS = 2,
    ANCHOR_SIDE = 2 * ANCHOR_RADIUS + 1,
    ANCHOR_CELLS = ANCHOR_SIDE * ANCHOR_SIDE,
    HAS_ANCHOR = 1 << 30,
    // What counts against a shift. A cell that it cuts off counts 1.
    MISMATCH_COST = WORD_CELLS + 1,
    FAILURE_COST = (WORD_CELLS + ANCHOR_CELLS + 1) * MISMATCH_COST,
};

static uint32_t plane_words(uint32_t width, uint32_t height) {
    return (width * (height + 1) + WORD_CELLS - 1) / WORD_CELLS;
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

static uint32_t cells_with_code(const uint32_t code[MAX_CODE_BITS], uint32_t number) {
    uint32_t cells = UINT32_MAX;
    for (uint32_t bit = 0; bit < MAX_CODE_BITS; bit++) {
        cells &= number >> bit & 1 ? code[bit] : ~code[bit];
    }
    return cells;
}

// Adds some cells of one word, which started with the group's object of that index.
static uint32_t add_to_check(uint32_t check, uint32_t word, uint32_t index, uint32_t cells) {
    const uint32_t hash = (cells ^ cells >> 15) * 0x9E3779B1U;
    return check + (hash ^ hash >> 15) * (2 * (word * (MAX_GROUP + 1) + index) + 1);
}

// ---- Objects ----

static bool is_player(const Pack *pack, uint32_t object) {
    const PackList list = pack_rules(pack)->player.planes;
    const uint16_t *players = pack_at(pack, list.at);
    bool found = false;
    for (uint32_t i = 0; i < list.count; i++) {
        found |= players[i] == object;
    }
    return found;
}

// A player's are inverted, so that nothing else is ever taken for a renamed player.
static uint32_t fallback_hashes(const Pack *pack, uint32_t object) {
    const PackObject *packed = pack_object(pack, object);
    const uint32_t hashes = packed->picture_hash | (uint32_t)packed->order_hash << 16;
    return is_player(pack, object) ? ~hashes : hashes;
}

void object_reference_write(const Pack *pack, uint32_t object, SaveStream *out) {
    stream_put(out, pack_object(pack, object)->name_hash);
    stream_put(out, fallback_hashes(pack, object));
}

// An object is known by its name, or else by its picture, or else by its place in the order.
uint32_t object_reference_read(const RecordFormat *format, SaveStream *in) {
    const uint32_t name = stream_get(in);
    const uint32_t hashes = format->has_only_names ? 0 : stream_get(in);
    const Pack *pack = format->pack;
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        if (pack_object(pack, object)->name_hash == name) {
            return object;
        }
    }
    uint32_t best = PACK_NONE;
    uint32_t best_score = 0;
    for (uint32_t object = 0; !format->has_only_names && object < pack->objects.count; object++) {
        const uint32_t difference = fallback_hashes(pack, object) ^ hashes;
        const uint32_t score = 2U * ((uint16_t)difference == 0) + (difference >> 16 == 0);
        if (score > best_score) {
            best = object;
            best_score = score;
        }
    }
    return best;
}

// ---- Anchors ----

// An anchor has a bit for each cell of a square, column by column. These are the ones on a board.
static uint32_t anchor_cells_inside(int32_t width, int32_t height, WorldPlace centre) {
    uint32_t column = 0;
    uint32_t cells = 0;
    for (int32_t i = 0; i < ANCHOR_SIDE; i++) {
        const int32_t y = centre.y - ANCHOR_RADIUS + i;
        column |= (uint32_t)(y >= 0 && y < height) << i;
    }
    for (int32_t i = 0; i < ANCHOR_SIDE; i++) {
        const int32_t x = centre.x - ANCHOR_RADIUS + i;
        cells |= x >= 0 && x < width ? column << i * ANCHOR_SIDE : 0;
    }
    return cells;
}

// The cells of the square that start with an odd number of objects, which outlasts new names. The
// centre must be in the level. The padding round a plane makes it safe to read a byte beyond it.
static uint32_t anchor_objects(const Pack *pack, const PackLevel *level, WorldPlace centre) {
    const int32_t first_x = centre.x - ANCHOR_RADIUS;
    const int32_t end_x = min_i32(first_x + ANCHOR_SIDE, level->width);
    uint32_t cells = 0;
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        const uint8_t *bytes = (const uint8_t *)pack_level_plane(pack, level, object) - 1;
        for (int32_t x = max_i32(first_x, 0); x < end_x; x++) {
            const uint32_t bit = (uint32_t)(8 + x * (level->height + 1) + centre.y - ANCHOR_RADIUS);
            const uint32_t column = (bytes[bit / 8] | (uint32_t)bytes[bit / 8 + 1] << 8) >> bit % 8;
            cells ^= (column & ((1U << ANCHOR_SIDE) - 1)) << (x - first_x) * ANCHOR_SIDE;
        }
    }
    return cells & anchor_cells_inside(level->width, level->height, centre);
}

// Kept out of its caller, to spare the GBA's stack.
__attribute__((noinline)) static uint32_t anchor_at(const Pack *pack, const PackLevel *level,
                                                    uint32_t cell_index) {
    return HAS_ANCHOR | cell_index % WORD_CELLS << ANCHOR_CELLS |
           anchor_objects(pack, level, place_of_cell(level, cell_index));
}

// ---- Writing ----

// What the groups that have been written come to.
typedef struct {
    uint32_t last_word;
    uint32_t last_cells; // of that word, which have an object of the last group
    uint32_t checks;     // ORed together
} GroupSummary;

typedef struct {
    const RecordFormat *format;
    const Position *position;
    const uint16_t *slots;
    uint32_t count;
    GroupSummary *summary;
} Group;

static bool has_changed(const Pack *pack, const Position *position, uint32_t slot) {
    const uint32_t words = position->level->plane_bytes / SAVE_WORD_BYTES;
    return slot < position->plane_count &&
           position_next_difference(pack, position, slot, 0, words) < words;
}

bool board_record_is_empty(const Pack *pack, const Position *position) {
    uint32_t slot = 0;
    while (slot < position->plane_count && !has_changed(pack, position, slot)) {
        slot++;
    }
    return slot == position->plane_count;
}

static uint32_t changed_words(const Group *group, uint32_t first, uint32_t end) {
    uint32_t marks = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        for (uint32_t word = first;
             (word = position_next_difference(group->format->pack, group->position, group->slots[i],
                                              word, end)) < end;
             word++) {
            marks |= 1U << (word - first);
        }
    }
    return marks;
}

// A plane as it is now, and as the level starts.
typedef struct {
    const Word32 *now;
    const Word32 *start;
} PlanePair;

static PlanePair planes_of(const Group *group, uint32_t index) {
    const Pack *pack = group->format->pack;
    const uint32_t slot = group->slots[index];
    return (PlanePair){
        (const Word32 *)position_slot(group->position, slot),
        (const void *)pack_level_plane(pack, group->position->level, object_of_slot(pack, slot))};
}

// False if two of the planes share a cell.
static bool write_word(const Group *group, uint32_t word, uint32_t *check, SaveStream *out) {
    uint32_t code[MAX_CODE_BITS] = {0};
    uint32_t taken = 0;
    uint32_t mask = group->format->has_masks ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < group->count; i++) {
        const PlanePair planes = planes_of(group, i);
        const uint32_t cells = planes.now[word];
        if (cells & taken) {
            return false;
        }
        taken |= cells;
        mask |= cells ^ planes.start[word];
        for (uint32_t bit = 0; cells != 0 && (i + 1) >> bit != 0; bit++) {
            code[bit] |= ((i + 1) >> bit & 1) ? cells : 0;
        }
    }
    for (uint32_t i = 0; i < group->count; i++) {
        const uint32_t started = planes_of(group, i).start[word] & mask;
        *check = started ? add_to_check(*check, word, i, started) : *check;
    }
    group->summary->last_word = word;
    group->summary->last_cells = taken & mask;
    if (group->format->has_masks) {
        stream_put(out, mask);
    }
    for (uint32_t bit = 0; group->count >> bit != 0; bit++) {
        stream_put(out, code[bit]);
    }
    return true;
}

// Kept out of its recursive caller, to spare the GBA's stack.
__attribute__((noinline)) static bool try_group(const Group *group, SaveStream *out) {
    const Pack *pack = group->format->pack;
    stream_put(out, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        object_reference_write(pack, object_of_slot(pack, group->slots[i]), out);
    }
    const uint32_t words =
        plane_words(group->position->level->width, group->position->level->height);
    uint32_t check = 0;
    for (uint32_t first = 0; first < words; first += BLOCK_WORDS) {
        uint32_t marks = changed_words(group, first, min_u32(first + BLOCK_WORDS, words));
        stream_put(out, marks);
        for (uint32_t word = first; marks != 0; marks >>= 1, word++) {
            if ((marks & 1) && !write_word(group, word, &check, out)) {
                return false;
            }
        }
    }
    stream_put(out, check);
    group->summary->checks |= check;
    return true;
}

// Rules can, rarely, put two objects of a layer in one cell. The group is then halved.
static void write_group(Group group, SaveStream *out) {
    const SaveStream before = *out;
    if (group.count > 0 && !try_group(&group, out)) {
        const uint32_t half = group.count / 2;
        *out = before;
        Group part = group;
        part.count = half;
        write_group(part, out);
        part.slots += half;
        part.count = group.count - half;
        write_group(part, out);
    }
}

void board_record_write(const RecordFormat *format, const Position *position, SaveStream *out) {
    const Pack *pack = format->pack;
    const PackLevel *level = position->level;
    stream_put(out, level->width | (uint32_t)level->height << 16);
    stream_put(out, level->fingerprint);
    stream_put(out, level->shape);
    const SaveStream length = stream_take(out, SAVE_WORD_BYTES);
    uint16_t slots[MAX_GROUP];
    GroupSummary summary = {0};
    for (uint32_t object = 0; object < pack->objects.count;) {
        Group group = {format, position, slots, 0, &summary};
        for (const uint32_t end = layer_end(pack, object); object < end && group.count < MAX_GROUP;
             object++) {
            if (has_changed(pack, position, slot_of_object(pack, object))) {
                slots[group.count++] = (uint16_t)slot_of_object(pack, object);
            }
        }
        write_group(group, out);
    }
    chunk_close(out, length);
    stream_put(out, ((const Word32 *)pack_at(pack, level->floor))[summary.last_word]);
    const bool needs_anchor = summary.checks == 0 && summary.last_cells != 0;
    stream_put(out, needs_anchor
                        ? anchor_at(pack, level,
                                    summary.last_word * WORD_CELLS + lowest_bit(summary.last_cells))
                        : 0);
}

// ---- Reading ----

BoardRecord board_record_take(SaveStream *in) {
    const uint32_t size = stream_get(in);
    BoardRecord record = {(uint16_t)size, .height = (uint16_t)(size >> 16)};
    record.hashes.fingerprint = stream_get(in);
    record.hashes.shape = stream_get(in);
    record.groups = stream_take(in, stream_get(in));
    record.floor = stream_get(in);
    record.anchor = stream_get(in);
    return record;
}

// All removals come before any addition, so that each object finds its cell free.
typedef enum {
    PASS_CHECK,
    PASS_REMOVE,
    PASS_ADD,
} Pass;

typedef struct {
    const RecordFormat *format;
    const BoardRecord *record;
    const Position *position;
    Engine *engine;
    bool is_unedited; // so whatever the record holds is possible
    BoardMerge merge;
    // The group that is being read. An object that the position cannot hold is PACK_NONE.
    uint16_t objects[MAX_GROUP];
    uint32_t count;
    uint32_t check;
    bool has_unknown_object;
    bool lacks_player; // the group has a player, and none has been found where it started
    uint32_t last_word;
} RecordReader;

// Where a cell of the old level is now. It may be outside the new one.
static WorldPlace new_place(const RecordReader *reader, uint32_t cell_index) {
    const uint32_t stride = reader->record->height + 1U;
    const uint32_t x = cell_index / stride;
    const uint32_t y = cell_index - x * stride;
    if (x >= reader->record->width || y == reader->record->height) {
        return (WorldPlace){.x = -1}; // the gap after a column, or the padding after the last
    }
    return (WorldPlace){.x = (int16_t)((int32_t)x + reader->merge.shift_x),
                        .y = (int16_t)((int32_t)y + reader->merge.shift_y)};
}

static bool has_object(const RecordReader *reader, uint32_t object, WorldPlace place) {
    return object != PACK_NONE && level_contains(reader->position->level, place) &&
           position_holds(reader->format->pack, reader->position, object, place);
}

static void flip(const RecordReader *reader, uint32_t object, WorldPlace place) {
    if (reader->engine) {
        engine_flip_object(reader->engine, object, cell_index_of(reader->position->level, place));
    } else {
        position_flip(reader->format->pack, reader->position, object, place);
    }
}

// What has lost its cell goes to the nearest free one. Players are left to the caller, because
// those that share a cell must stay together.
static void add_object(RecordReader *reader, uint16_t object, WorldPlace place) {
    const Pack *pack = reader->format->pack;
    const PackLevel *level = reader->position->level;
    const bool has_same_floor = level->shape == reader->record->hashes.shape;
    if (object == PACK_NONE || has_object(reader, object, place)) {
        return;
    }
    if ((has_same_floor ? level_contains(level, place) : level_is_floor(pack, level, place)) &&
        (reader->is_unedited || position_has_room(pack, reader->position, &object, 1, place))) {
        flip(reader, object, place);
        return;
    }
    reader->merge.has_conflict = true;
    if (is_player(pack, object)) {
        reader->merge.has_lost_player = true;
    } else if (position_find_other_room(pack, reader->position, &object, 1, &place)) {
        flip(reader, object, place);
    }
}

// Checks, or removes, what the masked cells of one word start with.
static void visit_started(RecordReader *reader, Pass pass, uint32_t word, uint32_t mask) {
    uint32_t started[MAX_CODE_BITS] = {0}; // as a code, to spare the stack
    for (; mask; mask &= mask - 1) {
        const WorldPlace place = new_place(reader, word * WORD_CELLS + lowest_bit(mask));
        for (uint32_t i = 0; i < reader->count; i++) {
            if (!has_object(reader, reader->objects[i], place)) {
                continue;
            }
            reader->lacks_player &= !is_player(reader->format->pack, reader->objects[i]);
            if (pass == PASS_REMOVE) {
                flip(reader, reader->objects[i], place);
            }
            for (uint32_t bit = 0; bit < MAX_CODE_BITS; bit++) {
                started[bit] |= (i + 1) >> bit & 1 ? mask & -mask : 0;
            }
        }
    }
    for (uint32_t i = 0; i < reader->count; i++) {
        const uint32_t cells = cells_with_code(started, i + 1);
        reader->check = cells ? add_to_check(reader->check, word, i, cells) : reader->check;
    }
}

static void read_word(RecordReader *reader, Pass pass, uint32_t word, SaveStream *in) {
    const uint32_t mask = reader->format->has_masks ? stream_get(in) : UINT32_MAX;
    uint32_t code[MAX_CODE_BITS] = {0};
    for (uint32_t bit = 0; reader->count >> bit != 0; bit++) {
        code[bit] = stream_get(in);
    }
    reader->last_word = word;
    if (pass != PASS_ADD) {
        visit_started(reader, pass, word, mask);
    }
    for (uint32_t i = 0; pass == PASS_ADD && i < reader->count; i++) {
        for (uint32_t cells = cells_with_code(code, i + 1) & mask; cells; cells &= cells - 1) {
            add_object(reader, reader->objects[i],
                       new_place(reader, word * WORD_CELLS + lowest_bit(cells)));
        }
    }
}

static void read_objects(RecordReader *reader, SaveStream *in) {
    reader->count = stream_get(in);
    in->failed |= reader->count > MAX_GROUP;
    reader->count = in->failed ? 0 : reader->count;
    reader->has_unknown_object = false;
    reader->lacks_player = false;
    for (uint32_t i = 0; i < reader->count; i++) {
        const uint32_t object = object_reference_read(reader->format, in);
        const bool is_held = object != PACK_NONE && slot_of_object(reader->format->pack, object) <
                                                        reader->position->plane_count;
        reader->objects[i] = is_held ? (uint16_t)object : PACK_NONE;
        reader->has_unknown_object |= !is_held;
        reader->lacks_player |= is_player(reader->format->pack, object);
    }
    reader->merge.has_unknown_object |= reader->has_unknown_object;
}

// A group cannot be checked once one of its objects is gone. It is then enough that its player has
// left the cell that he starts in, so that there will not be two.
static bool passes_check(const RecordReader *reader, uint32_t check) {
    return reader->has_unknown_object ? !reader->lacks_player || reader->position->level->world
                                      : check == reader->check;
}

// Returns how many groups fail their checks. A record that is cut short counts as one more.
static uint32_t read_groups(RecordReader *reader, Pass pass) {
    const uint32_t words = plane_words(reader->record->width, reader->record->height);
    SaveStream in = reader->record->groups;
    uint32_t failures = 0;
    while (in.at < in.end && !in.failed) {
        read_objects(reader, &in);
        reader->check = 0;
        for (uint32_t first = 0; first < words && !in.failed; first += BLOCK_WORDS) {
            for (uint32_t marks = stream_get(&in); marks; marks &= marks - 1) {
                read_word(reader, pass, first + lowest_bit(marks), &in);
            }
        }
        failures += !reader->format->has_only_names && !passes_check(reader, stream_get(&in));
    }
    return failures + in.failed;
}

static uint32_t floor_cost(const RecordReader *reader) {
    const PackLevel *level = reader->position->level;
    uint32_t cost = 0;
    for (uint32_t bit = 0; bit < WORD_CELLS; bit++) {
        const WorldPlace place = new_place(reader, reader->last_word * WORD_CELLS + bit);
        if (level_is_floor(reader->format->pack, level, place) !=
            (reader->record->floor >> bit & 1)) {
            cost += level_contains(level, place) ? MISMATCH_COST : 1;
        }
    }
    return cost;
}

// Only the cells that both versions of the level have are compared.
__attribute__((noinline)) static uint32_t anchor_cost(const RecordReader *reader) {
    const BoardRecord *record = reader->record;
    const PackLevel *level = reader->position->level;
    const WorldPlace centre = new_place(reader, reader->last_word * WORD_CELLS +
                                                    (record->anchor >> ANCHOR_CELLS) % WORD_CELLS);
    if (!level_contains(level, centre)) {
        return ANCHOR_CELLS * MISMATCH_COST;
    }
    const WorldPlace old_centre = {.x = (int16_t)(centre.x - reader->merge.shift_x),
                                   .y = (int16_t)(centre.y - reader->merge.shift_y)};
    const uint32_t shared = anchor_cells_inside(record->width, record->height, old_centre) &
                            anchor_cells_inside(level->width, level->height, centre);
    return MISMATCH_COST *
           bit_count((record->anchor ^ anchor_objects(reader->format->pack, level, centre)) &
                     shared);
}

// Step 0 puts all of the growth at the far side, step 1 at the near side, and the rest share it.
static int16_t shift_at_step(int32_t growth, int32_t step, int32_t steps) {
    return (int16_t)(step < 2 ? growth * step : growth * (step - 1) / steps);
}

// A level may have grown or shrunk on either side, or on both. Of the shifts that this allows, the
// first that fails the fewest checks and then fits the floor and the anchor best is taken.
static void choose_shift(RecordReader *reader) {
    const int32_t wider = reader->position->level->width - reader->record->width;
    const int32_t taller = reader->position->level->height - reader->record->height;
    const int32_t x_steps = min_i32(abs_i32(wider), MAX_SHIFT_STEPS);
    const int32_t y_steps = min_i32(abs_i32(taller), MAX_SHIFT_STEPS);
    BoardMerge best = {0};
    uint32_t fewest = wider || taller ? UINT32_MAX : 0;
    for (int32_t i = 0; i < (x_steps + 1) * (y_steps + 1) && fewest > 0; i++) {
        reader->merge = (BoardMerge){.shift_x = shift_at_step(wider, i % (x_steps + 1), x_steps),
                                     .shift_y = shift_at_step(taller, i / (x_steps + 1), y_steps)};
        uint32_t faults = read_groups(reader, PASS_CHECK) * FAILURE_COST;
        faults += floor_cost(reader) + (reader->record->anchor ? anchor_cost(reader) : 0);
        best = faults < fewest ? reader->merge : best;
        fewest = min_u32(faults, fewest);
    }
    reader->merge = best;
    reader->merge.is_shift_unsure = reader->record->anchor && fewest >= MISMATCH_COST;
}

BoardMerge board_record_apply(const RecordFormat *format, const BoardRecord *record,
                              const Position *position, Engine *engine) {
    const PackLevel *level = position->level;
    RecordReader reader = {format, record, position, engine,
                           .is_unedited = format->has_same_objects &&
                                          record->hashes.fingerprint == level->fingerprint &&
                                          record->hashes.shape == level->shape};
    choose_shift(&reader);
    reader.merge.has_conflict = read_groups(&reader, PASS_REMOVE) > 0;
    read_groups(&reader, PASS_ADD);
    return reader.merge;
}

// ---- The bound ----

static uint32_t group_bound(const RecordFormat *format, uint32_t count, uint32_t words,
                            uint32_t marked) {
    const uint32_t marks = (words + BLOCK_WORDS - 1) / BLOCK_WORDS;
    return count == 0 ? 0 : 2 + 2 * count + marks + (code_bits(count) + format->has_masks) * marked;
}

// How many objects a map starts with from which rules can make this one. A player may be made from
// any of them, or from another player.
static uint32_t count_sources(const Pack *pack, const Position *start, uint32_t object) {
    const uint32_t kept_count = pack_level_world(pack, start->level)->kept_plane_count;
    const bool takes_any = is_player(pack, object);
    uint32_t count = takes_any ? PACK_HERO_OBJECTS : 0;
    for (uint32_t slot = 0; slot < kept_count; slot++) {
        const uint32_t source = object_of_slot(pack, slot);
        if (takes_any || pack_object(pack, source)->family == pack_object(pack, object)->family) {
            count += position_count(pack, start, source);
        }
    }
    return count;
}

// The most cells of a map that can change for an object. One that the map starts with changes the
// cell that it starts in and, if it can move, the one that it is in now.
static uint32_t changed_cells_bound(const Pack *pack, const PackLevel *level, uint32_t object) {
    const PackObject *packed = pack_object(pack, object);
    if (!level->world || packed->max_created == PACK_ANY_NUMBER) {
        return level->width * (level->height + 1U);
    }
    const Position start = {level, .plane_count = 0};
    const uint32_t started = position_count(pack, &start, object) + is_player(pack, object);
    return started * (packed->stays_put ? 1 : 2) +
           (packed->max_created ? packed->max_created * count_sources(pack, &start, object) : 0);
}

uint32_t board_record_size_bound(const RecordFormat *format, const PackLevel *level,
                                 uint32_t plane_count) {
    const Pack *pack = format->pack;
    const uint32_t words = plane_words(level->width, level->height);
    uint32_t total = RECORD_HEADER_WORDS;
    for (uint32_t object = 0; object < pack->objects.count;) {
        uint32_t count = 0;
        uint32_t marked = 0;
        for (const uint32_t end = layer_end(pack, object); object < end; object++) {
            if (slot_of_object(pack, object) < plane_count) {
                const uint32_t cells = changed_cells_bound(pack, level, object);
                count += cells > 0;
                marked = min_u32(marked + cells, words);
            }
        }
        total += count / MAX_GROUP * group_bound(format, MAX_GROUP, words, marked);
        total += group_bound(format, count % MAX_GROUP, words, marked);
    }
    return total * SAVE_WORD_BYTES;
}
