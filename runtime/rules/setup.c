// Creates an engine, and sets up a board in the memory that the caller has lent.
//
// part_sizes() works out the size of every part, both to set a board up and to tell the compiler
// how much memory a console will need. The parts are allocated in order of how much they are used,
// from the fast block while they fit there. Nothing is freed: each board starts the blocks afresh.
#include <string.h>

#include "runtime/rules/board_query.h"
#include "runtime/rules/engine_internal.h"

enum {
    ALIGNMENT = 8,
    // An ordinary move takes eight entries: the start of its record, and up to seven changed bytes.
    HISTORY_BYTES_PER_MOVE = 8 * 4,
    MIN_UNDO_MOVES = 1000,
    // Upper bounds on sizes, in words, so that a desktop can work out a console's needs.
    PLANE_WORDS = 8,
    MATCHES_WORDS = 9,
    CELL_MASK_WORDS = 2,
    CHANGE_SUMMARY_COUNT = 2, // the first summaries are those of `changed` and `changed_before`
};

_Static_assert(sizeof(Plane) <= PLANE_WORDS * sizeof(Word), "PLANE_WORDS is too small");
_Static_assert(sizeof(Matches) <= MATCHES_WORDS * sizeof(Word), "MATCHES_WORDS is too small");
_Static_assert(sizeof(CellMask) <= CELL_MASK_WORDS * sizeof(Word), "CELL_MASK_WORDS is too small");
_Static_assert(sizeof(QueuedSound) == 16, "a QueuedSound must have the same size everywhere");

// ---- Sizes ----

// The size in bytes of each part.
typedef struct {
    size_t planes;
    size_t states;
    size_t matches;
    size_t list; // of one segment
    size_t touched;
    size_t plane_data; // the words of one plane, and the zero word after them
    size_t summaries;
    size_t transposed;
    size_t next_parked;
    size_t sounds;
    size_t dirty;
    size_t committed;
    size_t checkpoint;
    size_t rigid;
    size_t first_motions;
} PartSizes;

static size_t align_up(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

// Each column is followed by a spare bit, so that no pattern wraps into the next column.
static uint32_t cell_index_count(const PackLevel *level) {
    return level->width * (level->height + 1U);
}

static size_t words_for(size_t bits, size_t word_size) {
    return (bits + word_size * 8 - 1) / (word_size * 8);
}

static uint32_t zone_shift_of(size_t plane_words, size_t word_size) {
    const size_t word_bits = word_size * 8;
    uint32_t shift = 0;
    // A zone is a single word, or else whole blocks.
    while (plane_words > word_bits << shift || (shift && 1U << shift < word_bits)) {
        shift++;
    }
    return shift;
}

// A summary covers whole zones. A small board has none.
static size_t summary_words_of(size_t plane_words, size_t word_size) {
    const uint32_t shift = zone_shift_of(plane_words, word_size);
    return shift ? words_for((((plane_words - 1) >> shift) + 1) << shift, word_size) : 0;
}

// A plane needs one for its nonzero words unless it is always empty, and an object that can change
// needs a second for its touched words.
static uint16_t summaries_of_plane(const Pack *pack, const PackLevel *level, uint32_t plane) {
    const PackPlane *info = (const PackPlane *)pack_at(pack, pack_rules(pack)->planes.at) + plane;
    if (info->flags & PACK_PLANE_FIXED) {
        return pack_level_plane(pack, level, plane) != pack_at(pack, level->empty_plane);
    }
    return info->slot == PACK_NONE ? 1 : 2;
}

static size_t summaries_size(const Pack *pack, const PackLevel *level, size_t summary_size) {
    size_t summary_count = CHANGE_SUMMARY_COUNT;
    for (uint32_t i = 0; summary_size && i < pack_rules(pack)->planes.count; i++) {
        summary_count += summaries_of_plane(pack, level, i);
    }
    return align_up(summary_count * summary_size);
}

static PartSizes part_sizes(const Pack *pack, const PackLevel *level, size_t word_size) {
    const PackRules *rules = pack_rules(pack);
    const size_t plane_words = words_for(cell_index_count(level), word_size);
    const size_t transposable_words =
        words_for((level->width + 1U) * (level->height + 1U), word_size);
    const size_t committed = (size_t)rules->slots.count * level->plane_bytes;
    return (PartSizes){
        .planes = rules->planes.count * word_size * PLANE_WORDS,
        .states = align_up((rules->rules.count / 32 + 1) * sizeof(RuleStates)),
        .matches = align_up(rules->max_segments * word_size * MATCHES_WORDS),
        .list = transposable_words * word_size * CELL_MASK_WORDS,
        .touched = align_up(rules->slots.count * word_size),
        .plane_data = align_up((plane_words + 1) * word_size),
        .summaries =
            summaries_size(pack, level, summary_words_of(plane_words, word_size) * word_size),
        .transposed = rules->rules.count ? align_up(transposable_words * word_size) : 0,
        .next_parked = align_up((rules->rules.count < PACK_NONE ? rules->rules.count : PACK_NONE) *
                                sizeof(uint16_t)),
        .sounds = rules->object_sound_count * sizeof(QueuedSound),
        .dirty = level->plane_bytes,
        .committed = committed + align_up(sizeof(Scalars)),
        .checkpoint =
            (pack->flags & PACK_HAS_RESTART_POSITION ? committed : 0) + align_up(sizeof(Scalars)),
        .rigid = align_up((size_t)rules->rigid_slot_count * cell_index_count(level)),
        .first_motions = rules->rigid_slot_count && rules->flags & PACK_RULES_MOVE_LATE
                             ? (size_t)rules->movers.count * PACK_MOTION_COUNT * level->plane_bytes
                             : 0,
    };
}

static size_t history_bytes_per_move(const Pack *pack) {
    if (pack->flags & PACK_NO_UNDO) {
        return 0;
    }
    return HISTORY_BYTES_PER_MOVE + (pack->flags & PACK_STATUS_LINE ? sizeof(Scalars) : 0);
}

size_t engine_size(void) {
    return align_up(sizeof(Engine));
}

size_t engine_memory_needed(const Pack *pack, const PackLevel *level, size_t word_size) {
    const PackRules *rules = pack_rules(pack);
    const PackPlane *planes = pack_at(pack, rules->planes.at);
    const PartSizes sizes = part_sizes(pack, level, word_size);
    size_t total = sizes.planes + sizes.states + sizes.matches + sizes.list * rules->max_segments +
                   sizes.touched + sizes.summaries + sizes.transposed + sizes.next_parked +
                   sizes.sounds + sizes.dirty + sizes.committed + sizes.checkpoint + sizes.rigid +
                   sizes.first_motions;
    for (uint32_t i = 0; i < rules->planes.count; i++) {
        total += planes[i].flags & PACK_PLANE_FIXED ? 0 : sizes.plane_data;
    }
    total += movement_log_is_needed(pack) ? ANIMATION_BYTES : 0;
    return total + ALIGNMENT + MIN_UNDO_MOVES * history_bytes_per_move(pack);
}

// ---- Allocating ----

static void *allocate_from(void **block, size_t *left, size_t size) {
    void *taken = *block;
    *block = (uint8_t *)taken + size;
    *left -= size;
    return taken;
}

static void *allocate(EngineMemory *memory, size_t size) {
    return size && size <= memory->fast_size
               ? allocate_from(&memory->fast, &memory->fast_size, size)
               : allocate_from(&memory->large, &memory->large_size, size);
}

static void *allocate_zeroed(EngineMemory *memory, size_t size) {
    return memset(allocate(memory, size), 0, size);
}

// ---- Setting up a board ----

// Adds the nonzero words from `word` up to `end` to the plane's count, zones and summary.
static void scan_words(const Board *board, Plane *plane, uint32_t word, uint32_t end) {
    while (word < end) {
        const uint32_t block = word / WORD_BITS;
        const uint32_t stop = block < end / WORD_BITS ? (block + 1) * WORD_BITS : end;
        Word nonzero = 0;
        for (Word bit = word_bit(word); word < stop; word++, bit <<= 1) {
            nonzero |= plane->words[word] ? bit : 0;
        }
        if (!nonzero) {
            continue;
        }
        plane->nonzero_count += (uint16_t)bit_count(nonzero);
        if (board_is_large(board)) {
            plane->zones |= zone_bit(board, block * WORD_BITS);
            board_summary(board, plane->summary)[block] |= nonzero;
        } else {
            plane->zones |= nonzero;
        }
    }
}

// Scans only the bands of columns in which the plane can have cells, a run of bands at a time.
static void scan_plane(const Engine *engine, Plane *plane, uint32_t bands) {
    const Board *board = &engine->board;
    const uint32_t band_bits = board->stride << engine->level->band_shift;
    for (uint32_t done = 0; bands != 0;) {
        const uint32_t past_run = bands + (bands & -bands);
        const uint32_t first = lowest_bit(bands) * band_bits / WORD_BITS;
        const uint32_t end_bit = (past_run ? lowest_bit(past_run) : 32) * band_bits;
        const uint32_t end = (end_bit + WORD_BITS - 1) / WORD_BITS;
        scan_words(board, plane, first > done ? first : done,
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
        plane->words = (Word *)start; // the pack is only ever read
    } else if (start != empty) {
        memcpy(plane->words, start, board->word_count * sizeof(Word));
    }
    if (start != empty) {
        const bool is_object = index < engine->pack->objects.count;
        scan_plane(engine, plane,
                   is_object ? level_object_extents(engine->pack, engine->level)[index].bands
                             : UINT32_MAX);
    }
}

// Planes follow one another, so the zero word after one is also the zero word before the next. The
// last are allocated first, because motions and unions are used more than any one object.
static void set_up_planes(Engine *engine, EngineMemory *memory, size_t data_size) {
    const PackPlane *infos = pack_at(engine->pack, engine->rules->planes.at);
    memset(allocate_from(&memory->large, &memory->large_size, ALIGNMENT), 0, ALIGNMENT);
    if (memory->fast_size >= ALIGNMENT) {
        allocate_zeroed(memory, ALIGNMENT);
    }
    uint16_t summary_count = CHANGE_SUMMARY_COUNT;
    for (uint32_t i = engine->rules->planes.count; i-- > 0;) {
        Plane *plane = &engine->board.planes[i];
        *plane = (Plane){.info = &infos[i], .first_parked = PACK_NONE, .slot = infos[i].slot};
        if (!(infos[i].flags & PACK_PLANE_FIXED)) {
            plane->words = allocate_zeroed(memory, data_size);
        }
        plane->summary = summary_count;
        summary_count += summaries_of_plane(engine->pack, engine->level, i);
        load_plane(engine, plane, i);
        if (infos[i].gated) {
            schedule_toggle_gated(&engine->board.schedule, pack_at(engine->pack, infos[i].gated));
        }
    }
}

static Board empty_board(const Engine *engine) {
    const PackLevel *level = engine->level;
    const size_t word_count = words_for(cell_index_count(level), sizeof(Word));
    const uint32_t zone_shift = zone_shift_of(word_count, sizeof(Word));
    return (Board){
        .pack = engine->pack,
        .word_count = (uint32_t)word_count,
        .zone_shift = zone_shift,
        .block_mask = ((1U << zone_shift) - 1) / WORD_BITS,
        .summary_words = (uint32_t)summary_words_of(word_count, sizeof(Word)),
        .stride = level->height + 1U,
        .steps = {-1, 1, -(level->height + 1), level->height + 1},
        .slot_words = level->plane_bytes / (uint32_t)sizeof(Word),
        .changed_before.summary = 1,
        .schedule.epoch = 1,
    };
}

static LinePitch line_pitch(uint32_t pitch) {
    return (LinePitch){pitch, UINT32_MAX / pitch + 1};
}

static void set_up_tuples(Engine *engine, EngineMemory *memory, const PartSizes *sizes) {
    Tuples *tuples = &engine->tuples;
    tuples->columns = line_pitch(engine->level->height + 1U);
    tuples->rows = line_pitch(engine->level->width + 1U);
    tuples->matches = allocate_zeroed(memory, sizes->matches);
    for (uint32_t i = 0; i < engine->rules->max_segments; i++) {
        tuples->matches[i].list = allocate(memory, sizes->list);
    }
    tuples->transposed = allocate_zeroed(memory, sizes->transposed);
}

// Allocates a position of `size` bytes, and fills it with the level's start.
static Position start_position(const Engine *engine, EngineMemory *memory, size_t size,
                               uint32_t plane_count) {
    Position position = {engine->level, allocate(memory, size), plane_count, NULL};
    position.scalars = (Scalars *)position_slot(&position, plane_count);
    position_reset(engine->pack, &position);
    return position;
}

static void set_up_positions(Engine *engine, EngineMemory *memory, const PartSizes *sizes) {
    Board *board = &engine->board;
    const uint32_t count = engine->rules->slots.count;
    board->dirty = memset(allocate(memory, sizes->dirty), 0xFF, sizes->dirty);
    board->dirty_zones = board->planes[engine->rules->inside_plane].zones;
    board->committed = start_position(engine, memory, sizes->committed, count);
    board->scalars = SCALARS_AT_START;
    engine->checkpoint =
        start_position(engine, memory, sizes->checkpoint,
                       engine->pack->flags & PACK_HAS_RESTART_POSITION ? count : 0);
}

static void set_up_board(Engine *engine) {
    const PartSizes sizes = part_sizes(engine->pack, engine->level, sizeof(Word));
    EngineMemory memory = engine->memory;
    Board *board = &engine->board;
    *board = empty_board(engine);
    board->schedule.states = allocate_zeroed(&memory, sizes.states);
    board->planes = allocate(&memory, sizes.planes);
    board->summaries = allocate_zeroed(&memory, sizes.summaries);
    set_up_tuples(engine, &memory, &sizes);
    set_up_planes(engine, &memory, sizes.plane_data);
    board->touched = allocate(&memory, sizes.touched);
    board->schedule.next_parked = allocate(&memory, sizes.next_parked);
    set_up_positions(engine, &memory, &sizes);
    engine->sounds = (SoundQueue){allocate(&memory, sizes.sounds), 0};
    engine->rigid = (RigidState){.marks = allocate_zeroed(&memory, sizes.rigid),
                                 .slot_count = engine->rules->rigid_slot_count};
    if (sizes.first_motions) {
        engine->rigid.first_motions = allocate(&memory, sizes.first_motions);
    }
    const size_t undo_size = engine->pack->flags & PACK_NO_UNDO ? 0 : memory.large_size;
    engine->history =
        (History){.entries = memory.large, .capacity = (uint32_t)(undo_size / sizeof(uint32_t))};
}

void engine_load(Engine *engine, const PackLevel *level) {
    engine->level = level;
    engine->again = AGAIN_NONE;
    engine->gave_up = engine->has_pending_turn = engine->has_just_restarted = false;
    engine->win_cache = (WinCache){0};
    set_up_board(engine);
    engine_wake_all_rules(engine);
}

Engine *engine_create(const Pack *pack, EngineMemory memory) {
    Engine *engine = allocate_zeroed(&memory, engine_size());
    engine->pack = pack;
    engine->rules = pack_rules(pack);
    engine->rule_list = pack_at(pack, engine->rules->rules.at);
    engine->memory = memory;
    engine->board.committed.scalars = &engine->board.scalars; // until a board is loaded
    engine->board.scalars = SCALARS_AT_START;
    return engine;
}

void *engine_reserve(Engine *engine, size_t size) {
    return allocate_from(&engine->memory.large, &engine->memory.large_size, size);
}
