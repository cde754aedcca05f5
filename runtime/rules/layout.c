#include "runtime/rules/layout.h"

#include <string.h>

#include "runtime/rules/sight.h"

enum {
    ALIGNMENT = 8,
    // An ordinary move is a mark and at most seven bytes changed.
    MOVE_BYTES = 8 * 4,
    LEAST_MOVES = 1000,
    // Upper bounds in words, so that a desktop can work out a console's needs.
    PLANE_WORDS = 8,
    MATCHES_WORDS = 9,
    CANDIDATES_WORDS = 2,
    ROWS_OF_CHANGES = 2, // the first rows of marks
};

_Static_assert(sizeof(Plane) <= PLANE_WORDS * sizeof(Word), "PLANE_WORDS is too small");
_Static_assert(sizeof(Matches) <= MATCHES_WORDS * sizeof(Word), "MATCHES_WORDS is too small");
_Static_assert(sizeof(Candidates) <= CANDIDATES_WORDS * sizeof(Word), "so is CANDIDATES_WORDS");
_Static_assert(sizeof(Noise) == 16, "a Noise has one size everywhere");

// The size in bytes of each part.
typedef struct {
    size_t planes;
    size_t states;
    size_t matches;
    size_t list; // of one segment
    size_t touched;
    size_t live; // of one plane, and the zero word after it
    size_t marks;
    size_t transposed;
    size_t next_parked;
    size_t noises;
    size_t unseen;
    size_t settled;
    size_t checkpoint;
    size_t rigid;
} Sizes;

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint32_t position_count(const PackLevel *level) {
    return level->width * (level->height + 1U);
}

static size_t words_for(size_t bits, size_t word_size) {
    return (bits + word_size * 8 - 1) / (word_size * 8);
}

static uint32_t zone_shift_of(size_t plane_words, size_t word_size) {
    const size_t word_bits = word_size * 8;
    uint32_t shift = 0;
    // A zone is a single word, or else whole groups.
    while (plane_words > word_bits << shift || (shift && 1U << shift < word_bits)) {
        shift++;
    }
    return shift;
}

// A row of marks covers whole zones.
static size_t row_words_of(size_t plane_words, size_t word_size) {
    const uint32_t shift = zone_shift_of(plane_words, word_size);
    return shift ? words_for((((plane_words - 1) >> shift) + 1) << shift, word_size) : 0;
}

static uint16_t rows_of_marks(const Pack *pack, const PackLevel *level, uint32_t plane) {
    const PackPlane *info = (const PackPlane *)pack_at(pack, pack_rules(pack)->planes.at) + plane;
    if (info->flags & PACK_PLANE_FIXED) {
        return pack_level_plane(pack, level, plane) != pack_at(pack, level->empty_plane);
    }
    return info->slot == PACK_NONE ? 1 : 2;
}

static size_t marks_size(const Pack *pack, const PackLevel *level, size_t row_size) {
    size_t rows = ROWS_OF_CHANGES;
    for (uint32_t i = 0; row_size && i < pack_rules(pack)->planes.count; i++) {
        rows += rows_of_marks(pack, level, i);
    }
    return aligned(rows * row_size);
}

static Sizes measure(const Pack *pack, const PackLevel *level, size_t word_size) {
    const PackRules *rules = pack_rules(pack);
    const size_t plane_words = words_for(position_count(level), word_size);
    const size_t either_way = words_for((level->width + 1U) * (level->height + 1U), word_size);
    const size_t settled = (size_t)rules->slots.count * level->plane_bytes;
    return (Sizes){
        .planes = rules->planes.count * word_size * PLANE_WORDS,
        .states = aligned((rules->rules.count / 32 + 1) * sizeof(RuleStates)),
        .matches = aligned(rules->most_segments * word_size * MATCHES_WORDS),
        .list = either_way * word_size * CANDIDATES_WORDS,
        .touched = aligned(rules->slots.count * word_size),
        .live = aligned((plane_words + 1) * word_size),
        .marks = marks_size(pack, level, row_words_of(plane_words, word_size) * word_size),
        .transposed = rules->rules.count ? aligned(either_way * word_size) : 0,
        .next_parked = aligned((rules->rules.count < PACK_NONE ? rules->rules.count : PACK_NONE) *
                               sizeof(uint16_t)),
        .noises = rules->object_sound_count * sizeof(Noise),
        .unseen = level->plane_bytes,
        .settled = settled + aligned(sizeof(Scalars)),
        .checkpoint = (pack->flags & PACK_HAS_CHECKPOINTS ? settled : 0) + aligned(sizeof(Scalars)),
        .rigid = aligned((size_t)rules->rigid_slot_count * position_count(level)),
    };
}

static size_t history_bytes_a_move(const Pack *pack) {
    if (pack->flags & PACK_NO_UNDO) {
        return 0;
    }
    return MOVE_BYTES + (pack->flags & PACK_STATUS_LINE ? sizeof(Scalars) : 0);
}

size_t engine_size(void) {
    return aligned(sizeof(Engine));
}

size_t engine_memory_needed(const Pack *pack, const PackLevel *level, size_t word_size) {
    const PackRules *rules = pack_rules(pack);
    const PackPlane *planes = pack_at(pack, rules->planes.at);
    const Sizes sizes = measure(pack, level, word_size);
    size_t total = sizes.planes + sizes.states + sizes.matches + sizes.list * rules->most_segments +
                   sizes.touched + sizes.marks + sizes.transposed + sizes.next_parked +
                   sizes.noises + sizes.unseen + sizes.settled + sizes.checkpoint + sizes.rigid;
    for (uint32_t i = 0; i < rules->planes.count; i++) {
        total += planes[i].flags & PACK_PLANE_FIXED ? 0 : sizes.live;
    }
    total += trail_is_wanted(pack) ? TRAIL_ROOM : 0;
    return total + ALIGNMENT + LEAST_MOVES * history_bytes_a_move(pack);
}

static void *take_from(void **block, size_t *left, size_t size) {
    void *taken = *block;
    *block = (uint8_t *)taken + size;
    *left -= size;
    return taken;
}

// Not zeroed.
static void *take_any(EngineMemory *memory, size_t size) {
    return size && size <= memory->fast_size ? take_from(&memory->fast, &memory->fast_size, size)
                                             : take_from(&memory->large, &memory->large_size, size);
}

static void *take(EngineMemory *memory, size_t size) {
    return memset(take_any(memory, size), 0, size);
}

// Notes which words are filled, from `word` to before `end`.
static void survey_words(const Board *board, Plane *plane, uint32_t word, uint32_t end) {
    while (word < end) {
        const uint32_t group = word / WORD_BITS;
        const uint32_t stop = group < end / WORD_BITS ? (group + 1) * WORD_BITS : end;
        Word marks = 0;
        for (Word bit = word_bit(word); word < stop; word++, bit <<= 1) {
            marks |= plane->words[word] ? bit : 0;
        }
        if (!marks) {
            continue;
        }
        plane->filled += (uint16_t)bit_count(marks);
        if (board_is_large(board)) {
            plane->zones |= board_zone(board, group * WORD_BITS);
            board_marks(board, plane->row)[group] |= marks;
        } else {
            plane->zones |= marks;
        }
    }
}

// Reads only the runs of bands that the plane can have anything in.
static void survey(const Engine *engine, Plane *plane, uint32_t bands) {
    const Board *board = &engine->board;
    const uint32_t band_bits = board->stride << engine->level->band_shift;
    for (uint32_t done = 0; bands != 0;) {
        const uint32_t past_run = bands + (bands & -bands);
        const uint32_t first = lowest_bit(bands) * band_bits / WORD_BITS;
        const uint32_t end_bit = (past_run ? lowest_bit(past_run) : 32) * band_bits;
        const uint32_t end = (end_bit + WORD_BITS - 1) / WORD_BITS;
        survey_words(board, plane, first > done ? first : done,
                     end < board->word_count ? end : board->word_count);
        done = end;
        bands &= past_run;
    }
}

static void load_plane(const Engine *engine, Plane *plane, uint32_t index) {
    const Board *board = &engine->board;
    const uint8_t *empty = pack_at(engine->pack, engine->level->empty_plane);
    const uint8_t *start = pack_level_plane(engine->pack, engine->level, index);
    if (plane->info->flags & PACK_PLANE_FIXED) {
        plane->words = (Word *)start; // and is never written
    } else if (start != empty) {
        memcpy(plane->words, start, board->word_count * sizeof(Word));
    }
    if (start != empty) {
        const bool is_object = index < engine->pack->objects.count;
        survey(engine, plane,
               is_object ? sight_extents(engine->pack, engine->level)[index].bands : UINT32_MAX);
    }
}

// Planes follow one another, so the zero word after one is also the zero word before the next.
// They are taken from the last, as motions and unions are used more than any one object.
static void lay_out_planes(Engine *engine, EngineMemory *memory, size_t live_size) {
    const PackPlane *infos = pack_at(engine->pack, engine->rules->planes.at);
    memset(take_from(&memory->large, &memory->large_size, ALIGNMENT), 0, ALIGNMENT);
    if (memory->fast_size >= ALIGNMENT) {
        take(memory, ALIGNMENT);
    }
    uint16_t rows = ROWS_OF_CHANGES;
    for (uint32_t i = engine->rules->planes.count; i-- > 0;) {
        Plane *plane = &engine->board.planes[i];
        *plane = (Plane){.info = &infos[i], .parked = PACK_NONE, .slot = infos[i].slot};
        if (!(infos[i].flags & PACK_PLANE_FIXED)) {
            plane->words = take(memory, live_size);
        }
        plane->row = rows;
        rows += rows_of_marks(engine->pack, engine->level, i);
        load_plane(engine, plane, i);
        if (infos[i].gated) {
            schedule_swing_gate(&engine->board.schedule, pack_at(engine->pack, infos[i].gated));
        }
    }
}

static Board empty_board(const Engine *engine) {
    const PackLevel *level = engine->level;
    const size_t word_count = words_for(position_count(level), sizeof(Word));
    const uint32_t zone_shift = zone_shift_of(word_count, sizeof(Word));
    return (Board){
        .pack = engine->pack,
        .word_count = (uint32_t)word_count,
        .zone_shift = zone_shift,
        .group_mask = ((1U << zone_shift) - 1) / WORD_BITS,
        .row_words = (uint32_t)row_words_of(word_count, sizeof(Word)),
        .stride = level->height + 1U,
        .steps = {-1, 1, -(level->height + 1), level->height + 1},
        .slot_words = level->plane_bytes / (uint32_t)sizeof(Word),
        .changed_before.row = 1,
        .schedule.epoch = 1,
    };
}

static void lay_out_tuples(Engine *engine, EngineMemory *memory, const Sizes *sizes) {
    Tuples *tuples = &engine->tuples;
    tuples->columns = lines_of(engine->level->height + 1U);
    tuples->rows = lines_of(engine->level->width + 1U);
    tuples->matches = take(memory, sizes->matches);
    for (uint32_t i = 0; i < engine->rules->most_segments; i++) {
        tuples->matches[i].list = take_any(memory, sizes->list);
    }
    tuples->transposed = take(memory, sizes->transposed);
}

// The level's start, in a block of `size` bytes.
static Position start_position(const Engine *engine, EngineMemory *memory, size_t size,
                               uint32_t plane_count) {
    Position position = {engine->level, take_any(memory, size), plane_count, NULL};
    position.scalars = (Scalars *)position_slot(&position, plane_count);
    position_reset(engine->pack, &position);
    return position;
}

static void lay_out_positions(Engine *engine, EngineMemory *memory, const Sizes *sizes) {
    Board *board = &engine->board;
    const uint32_t count = engine->rules->slots.count;
    board->unseen = memset(take_any(memory, sizes->unseen), 0xFF, sizes->unseen);
    board->unseen_zones = board->planes[engine->rules->inside_plane].zones;
    board->settled = start_position(engine, memory, sizes->settled, count);
    board->scalars = SCALARS_AT_START;
    engine->checkpoint = start_position(engine, memory, sizes->checkpoint,
                                        engine->pack->flags & PACK_HAS_CHECKPOINTS ? count : 0);
}

void layout_level(Engine *engine) {
    const Sizes sizes = measure(engine->pack, engine->level, sizeof(Word));
    EngineMemory memory = engine->memory;
    Board *board = &engine->board;
    *board = empty_board(engine);
    board->schedule.states = take(&memory, sizes.states);
    board->planes = take_any(&memory, sizes.planes);
    board->marks = take(&memory, sizes.marks);
    lay_out_tuples(engine, &memory, &sizes);
    lay_out_planes(engine, &memory, sizes.live);
    board->touched = take_any(&memory, sizes.touched);
    board->schedule.next_parked = take_any(&memory, sizes.next_parked);
    lay_out_positions(engine, &memory, &sizes);
    engine->noises = (Noises){take_any(&memory, sizes.noises), 0};
    engine->rigid =
        (Rigid){.marks = take(&memory, sizes.rigid), .slot_count = engine->rules->rigid_slot_count};
    const size_t undo_size = engine->pack->flags & PACK_NO_UNDO ? 0 : memory.large_size;
    engine->history =
        (History){.entries = memory.large, .capacity = (uint32_t)(undo_size / sizeof(uint32_t))};
}

Engine *engine_create(const Pack *pack, EngineMemory memory) {
    Engine *engine = take(&memory, engine_size());
    engine->pack = pack;
    engine->rules = pack_rules(pack);
    engine->rule_list = pack_at(pack, engine->rules->rules.at);
    engine->memory = memory;
    engine->board.settled.scalars = &engine->board.scalars; // until a board is loaded
    engine->board.scalars = SCALARS_AT_START;
    return engine;
}

void *engine_reserve(Engine *engine, size_t size) {
    return take_from(&engine->memory.large, &engine->memory.large_size, size);
}
