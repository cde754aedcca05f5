// Changes the planes, commits them, and answers the renderers' queries about them. The structures
// are described in board_internal.h.
//
// A flip of some cells has four side effects, and all are dealt with here. The plane's zones and
// summary must still say which words are not zero. The unions that it is in must follow it. The
// rules that the change could give work to must wake. And the word must be noted as touched, so
// that a commit or a revert need look nowhere else.
#include "runtime/rules/board_query.h"
#include "runtime/rules/engine_internal.h"

// ---- Waking rules ----

ALWAYS_INLINE void schedule_wake(Schedule *schedule, const PackRuleBits *wakes) {
    RuleStates *states = schedule->states;
    for (uint32_t rules = wakes->rules; rules; rules = (++wakes)->rules) {
        states[wakes->word].awake |= rules;
    }
}

ALWAYS_INLINE void schedule_unpark(Schedule *schedule, uint16_t *list) {
    for (uint32_t rule = *list; rule != PACK_NONE; rule = schedule->next_parked[rule]) {
        schedule_states(schedule, rule)->parked &= ~rule_bit(rule);
    }
    *list = PACK_NONE;
}

ALWAYS_INLINE void wake_rules_for(Board *board, Plane *plane, PackChange change) {
    if (plane->wake_epochs[change] != board->schedule.epoch) {
        plane->wake_epochs[change] = board->schedule.epoch;
        schedule_wake(&board->schedule, pack_at(board->pack, plane->info->wakes[change]));
    }
}

// Called when a plane becomes empty or stops being empty. No object gates any rules.
ALWAYS_INLINE void toggle_gated_rules(Board *board, const Plane *plane) {
    if (plane->slot == PACK_NONE && plane->info->gated) {
        schedule_toggle_gated(&board->schedule, pack_at(board->pack, plane->info->gated));
    }
}

// ---- Changing planes ----

void board_clear_summary(Board *board, WordSet set) {
    for (BlockIterator it = iterate_blocks(set.zones); next_block(board, &it);) {
        board_summary(board, set.summary)[it.block] = 0;
    }
}

// Returns whether that leaves the word's zone empty.
ALWAYS_INLINE bool summary_remove(const Board *board, const Plane *plane, uint32_t word) {
    Word *summary = board_summary(board, plane->summary);
    Word any = summary[word / WORD_BITS] ^= word_bit(word);
    for (uint32_t other = board->block_mask; other && !any; other--) {
        any = summary[(word / WORD_BITS) ^ other];
    }
    return !any;
}

ALWAYS_INLINE void summary_add(const Board *board, uint32_t summary, uint32_t word) {
    if (board_is_large(board)) {
        board_summary(board, summary)[word / WORD_BITS] |= word_bit(word);
    }
}

// Flips cells of one plane, and not of its unions.
ALWAYS_INLINE void flip_one(Board *board, Plane *plane, uint32_t word, Word bits, Word zone) {
    const Word before = plane->words[word];
    plane->words[word] = before ^ bits;
    if (!before) {
        plane->zones |= zone;
        summary_add(board, plane->summary, word);
        if (plane->nonzero_count++ == 0) {
            schedule_unpark(&board->schedule, &plane->first_parked);
            toggle_gated_rules(board, plane);
        }
    } else if (before == bits) {
        if (--plane->nonzero_count == 0) {
            toggle_gated_rules(board, plane);
        }
        if (!board_is_large(board) || summary_remove(board, plane, word)) {
            plane->zones &= ~zone;
        }
    }
    if (bits & ~before) {
        wake_rules_for(board, plane, PACK_GAIN);
    }
    if (bits & before) {
        wake_rules_for(board, plane, PACK_LOSS);
    }
}

// The cells in which a union differs from the OR of its members.
static Word stale_union_bits(const Board *board, const Plane *plane, uint32_t word) {
    Word any = 0;
    for (const uint16_t *member = pack_at(board->pack, plane->info->members); *member != PACK_NONE;
         member++) {
        any |= board->planes[*member].words[word];
    }
    return any ^ plane->words[word];
}

// Members of a union do not normally overlap, so the union flips in the same cells as its member.
// The exception is a layer where `random` can put two objects in one cell.
ALWAYS_INLINE void flip_with_unions(Board *board, Plane *plane, uint32_t word, Word bits) {
    const Word zone = zone_bit(board, word);
    board->changed.zones |= zone;
    summary_add(board, board->changed.summary, word);
    const uint16_t *next = pack_at(board->pack, plane->info->unions);
    const bool may_overlap = plane->info->flags & PACK_PLANE_ALLOWS_OVERLAP;
    for (;; next++) {
        if (bits) {
            flip_one(board, plane, word, bits, zone);
        }
        if (*next == PACK_NONE) {
            return;
        }
        plane = &board->planes[*next];
        if (may_overlap) {
            bits = stale_union_bits(board, plane, word);
        }
    }
}

ALWAYS_INLINE WordSet touched_words(const Plane *plane) {
    return (WordSet){plane->touched, plane->summary + 1U};
}

// Notes that a word of an object's plane may differ from the committed copy.
ALWAYS_INLINE void note_touched(Board *board, Plane *plane, uint32_t word) {
    if (!plane->touched) {
        board->touched[board->touched_count++] = plane;
    }
    plane->touched |= zone_bit(board, word);
    summary_add(board, touched_words(plane).summary, word);
}

void board_flip(Board *board, Plane *plane, uint32_t word, Word bits) {
    if (plane->slot != PACK_NONE) {
        note_touched(board, plane, word);
    }
    flip_with_unions(board, plane, word, bits);
}

void board_flip_both(Board *board, Plane *plane, uint32_t word, Word bits) {
    board_committed(board, plane)[word] ^= bits;
    flip_with_unions(board, plane, word, bits);
}

void board_flip_committed(Board *board, Plane *plane, uint32_t word, Word bits) {
    board_committed(board, plane)[word] ^= bits;
    note_touched(board, plane, word);
}

void board_remove(Board *board, Plane *plane, uint32_t word, Word bits) {
    if (!plane->info->members) {
        board_flip(board, plane, word, bits);
        return;
    }
    for (const uint16_t *next = pack_at(board->pack, plane->info->members);; next++) {
        Plane *member = &board->planes[*next];
        const Word held = member->words[word] & bits;
        if (held) {
            board_flip(board, member, word, held);
            if (!(plane->words[word] & bits)) {
                return;
            }
        }
    }
}

void board_clear(Board *board, Plane *plane) {
    for (WordIterator it = iterate_words(board, nonzero_words(plane)); next_word(board, &it);) {
        board_remove(board, plane, it.word, plane->words[it.word]);
    }
}

// ---- Committing and reverting ----

bool board_next_diff(const Board *board, DiffIterator *diff) {
    WordIterator at = diff->at;
    for (;;) {
        while (next_word(board, &at)) {
            const Word bits = diff->plane->words[at.word] ^ diff->committed[at.word];
            if (bits) {
                diff->bits = bits;
                diff->at = at;
                return true;
            }
        }
        if (diff->planes_done == board->touched_count) {
            return false;
        }
        diff->plane = board->touched[diff->planes_done++];
        diff->committed = board_committed(board, diff->plane);
        at = iterate_words(board, touched_words(diff->plane));
    }
}

bool board_differs(const Board *board) {
    DiffIterator diff = {0};
    return board_next_diff(board, &diff);
}

static void forget_touches(Board *board) {
    for (uint32_t i = 0; i < board->touched_count; i++) {
        if (board_is_large(board)) {
            board_clear_summary(board, touched_words(board->touched[i]));
        }
        board->touched[i]->touched = 0;
    }
    board->touched_count = 0;
}

bool board_commit_next(Board *board, DiffIterator *diff) {
    if (!board_next_diff(board, diff)) {
        forget_touches(board);
        return false;
    }
    const uint32_t word = diff->at.word;
    diff->committed[word] ^= diff->bits;
    if (board->watcher.on_change) {
        board->watcher.on_change(board->watcher.context, diff->plane->slot, word, diff->bits);
    } else {
        board->dirty[word] |= diff->bits;
        board->dirty_zones |= zone_bit(board, word);
    }
    return true;
}

void board_revert(Board *board) {
    for (DiffIterator each = {0}; board_next_diff(board, &each);) {
        board_flip(board, each.plane, each.at.word, each.bits);
    }
    board->scalars = *board->committed.scalars;
    forget_touches(board);
}

// ---- Queries ----

static uint32_t read_column(const Board *board, const Word *words, uint32_t x, uint32_t y) {
    const uint32_t cell_index = x * board->stride + y;
    const uint32_t word = cell_index / WORD_BITS;
    const Word next = word + 1 < board->word_count ? words[word + 1] : 0;
    return (uint32_t)funnel_shift(words[word], next, cell_index % WORD_BITS);
}

// A fixed object has no committed copy, but it is never touched either.
ALWAYS_INLINE const Word *committed_words(const Board *board, uint32_t object) {
    const Plane *plane = &board->planes[object];
    return plane->touched ? board_committed(board, plane) : plane->words;
}

const uint8_t *engine_object_plane(const Engine *engine, uint32_t object) {
    return (const uint8_t *)committed_words(&engine->board, object);
}

uint32_t engine_object_column(const Engine *engine, uint32_t object, uint32_t x, uint32_t y) {
    return read_column(&engine->board, committed_words(&engine->board, object), x, y);
}

bool engine_may_have_object(const Engine *engine, uint32_t object) {
    const Plane *plane = &engine->board.planes[object];
    return plane->zones | plane->touched;
}

ColumnProbe engine_column_probe(const Engine *engine, uint32_t x, uint32_t y, uint32_t rows) {
    const Board *board = &engine->board;
    const uint32_t cell_index = x * board->stride + y;
    const uint32_t word = cell_index / WORD_BITS;
    const uint32_t shift = cell_index % WORD_BITS;
    const Word next = (Word)rows >> 1 >> (WORD_BITS - 1 - shift);
    return (ColumnProbe){zone_bit(board, word) | zone_bit(board, word + (next != 0)),
                         word,
                         {(Word)rows << shift, next}};
}

const ColumnProbe *engine_find_object(const Engine *engine, uint32_t object,
                                      const ColumnProbe *probe, const ColumnProbe *end) {
    const Plane *plane = &engine->board.planes[object];
    const Word zones = plane->zones | plane->touched;
    if (!zones) {
        return end;
    }
    const Word *words = committed_words(&engine->board, object);
    for (; probe < end; probe++) {
        if (zones & probe->zones &&
            (words[probe->word] & probe->cells[0] ||
             (probe->cells[1] && words[probe->word + 1] & probe->cells[1]))) {
            break;
        }
    }
    return probe;
}

uint32_t engine_dirty_column(const Engine *engine, uint32_t x, uint32_t y) {
    return read_column(&engine->board, engine->board.dirty, x, y);
}

bool engine_has_dirty_cells(const Engine *engine) {
    return engine->board.dirty_zones;
}

void engine_clear_dirty_cells(Engine *engine) {
    Board *board = &engine->board;
    for (Word zones = board->dirty_zones; zones; zones &= zones - 1) {
        const uint32_t first = lowest_bit(zones) << board->zone_shift;
        const uint32_t end = first + (1U << board->zone_shift);
        for (uint32_t word = first; word < end && word < board->word_count; word++) {
            board->dirty[word] = 0;
        }
    }
    board->dirty_zones = 0;
}
