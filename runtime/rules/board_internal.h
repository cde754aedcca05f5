// The board has a bit-plane for each object, motion and union, laid out as PackLevel says. The cell
// at (x, y) is bit x * stride + y of every plane, and that number is called its cell index.
//
// Every change goes through board_flip(), which keeps the unions right and wakes the rules that
// the change may affect. Each object also has a committed copy of its plane, as the last finished
// turn left it. Cancel, rigid roll-back, undo and redrawing all work from the difference between
// the two.
//
// Searches skip the empty parts of a plane. Its words are split into at most WORD_BITS zones, and
// one word has a bit for each zone that holds anything. On a small board a zone is a single word.
// On a large board a zone is one or more blocks of WORD_BITS words, and a second level, the
// summary, has a bit for each word:
//
//     zones     0 1 0 ...
//     summary     \ 0 0 1 0 0 ...     one word of the summary describes one block
//     words             \ 0 1 1 0 ...
#pragma once

#include "runtime/rules/position.h"

// ---- The schedule: which rules are worth trying ----
//
// A rule goes to sleep when it is tried, and wakes when a plane changes in a way that could give
// it work. A rule that needs a plane that is empty is also parked on that plane, and ignores all
// other changes until the plane has a cell. Most rules of a large game stay parked. Motions come
// and go on every turn, so parking their rules one by one would be slow. Instead the pack lists
// the rules that are gated by a motion, and they are switched off and on together.

// The states of 32 rules, with a bit in each field for each rule.
typedef struct {
    uint32_t awake;
    uint32_t parked;
    uint32_t gated;
    uint32_t matched; // it had a match when it was last tried
} RuleStates;

typedef struct {
    RuleStates *states;
    uint16_t *next_parked; // for each rule, the next one parked on the same plane, or PACK_NONE
    // Counts up whenever rules may go to sleep. A plane need wake its rules only once in an epoch.
    Word epoch;
} Schedule;

ALWAYS_INLINE uint32_t rule_bit(uint32_t rule) {
    return 1U << (rule % 32);
}

ALWAYS_INLINE RuleStates *schedule_states(const Schedule *schedule, uint32_t rule) {
    return &schedule->states[rule / 32];
}

ALWAYS_INLINE void schedule_toggle_gated(Schedule *schedule, const PackRuleBits *gated) {
    RuleStates *states = schedule->states;
    for (uint32_t rules = gated->rules; rules; rules = (++gated)->rules) {
        states[gated->word].gated ^= rules;
    }
}

// ---- Planes ----

typedef struct {
    Word *words;         // a zero word lies before and after them, so shifts may read past the ends
    Word zones;          // the zones that are not empty
    Word touched;        // the zones that may differ from the committed copy
    Word wake_epochs[2]; // for each PackChange, the epoch in which it last happened
    const PackPlane *info;
    uint16_t nonzero_count; // how many words are not zero
    uint16_t summary;       // summarizes those words; an object uses the next one for `touched`
    uint16_t first_parked;  // the first rule that is parked on this plane, or PACK_NONE
    uint16_t slot;          // its place in a Position, or PACK_NONE
} Plane;

// A set of word indexes: those that are in `zones` and, on a large board, also in the summary.
typedef struct {
    Word zones;
    uint32_t summary;
} WordSet;

// Some of the cells of one word.
typedef struct {
    uint32_t word;
    Word bits;
} CellMask;

typedef struct {
    const Pack *pack;
    Plane *planes;
    uint32_t word_count; // in each plane
    uint32_t zone_shift; // a zone is 1 << zone_shift words: 0, or WORD_SHIFT and above
    uint32_t block_mask; // one less than the blocks in a zone; 0 on a small board
    uint32_t stride;     // from a cell to the one on its right
    int32_t steps[4];    // from a cell to the next, for each direction
    Schedule schedule;
    // The words changed in this turn and in the one before. Every rule has been able to run since
    // any earlier change, so a match with no cell in these words is one that it has already seen.
    WordSet changed;
    WordSet changed_before;
    uint32_t turn_count;
    Word *summaries;        // all of them, one after another; only a large board has any
    uint32_t summary_words; // the length of one summary
    Position committed;     // the board as the last finished turn left it
    uint32_t slot_words;    // the length of one plane of a Position
    Plane **touched;        // the planes that have touched zones
    uint32_t touched_count;
    Word *dirty; // the cells in which a change was committed since the screen was last drawn
    Word dirty_zones;
    PositionWatcher watcher; // if there is one, it is told of changes and `dirty` is not kept
    Scalars scalars;         // as the turn in progress has them
} Board;

// Inverts some cells of an object or motion, and of the unions that it is in.
void board_flip(Board *board, Plane *plane, uint32_t word, Word bits);
// Inverts cells in an object's committed copy only.
void board_flip_committed(Board *board, Plane *plane, uint32_t word, Word bits);
// Inverts cells in both an object and its committed copy, to jump to another position.
void board_flip_both(Board *board, Plane *plane, uint32_t word, Word bits);
// Removes cells from a plane, or from the members of a union. The plane must have them all.
void board_remove(Board *board, Plane *plane, uint32_t word, Word bits);
// Empties a plane of any kind.
void board_clear(Board *board, Plane *plane);
void board_clear_summary(Board *board, WordSet set);
// Whether any object differs from its committed copy.
bool board_differs(const Board *board);
// Puts the objects and scalars back as they were last committed.
void board_revert(Board *board);

ALWAYS_INLINE Word *board_committed(const Board *board, const Plane *plane) {
    return board->committed.planes + plane->slot * board->slot_words;
}

ALWAYS_INLINE bool board_is_large(const Board *board) {
    return board->zone_shift;
}

ALWAYS_INLINE Word zone_bit(const Board *board, uint32_t word) {
    return (Word)1 << (word >> board->zone_shift);
}

ALWAYS_INLINE Word *board_summary(const Board *board, uint32_t summary) {
    return board->summaries + summary * board->summary_words;
}

ALWAYS_INLINE WordSet nonzero_words(const Plane *plane) {
    return (WordSet){plane->zones, plane->summary};
}

ALWAYS_INLINE WordSet words_in_zones(const Board *board, Word zones) {
    return (WordSet){zones, board->planes[pack_rules(board->pack)->inside_plane].summary};
}

// ---- Iterators ----

// Visits the blocks of some zones of a large board, in ascending order.
typedef struct {
    Word zones; // those not yet begun
    uint32_t block;
    uint32_t remaining; // the blocks that are left in the current zone
} BlockIterator;

ALWAYS_INLINE BlockIterator iterate_blocks(Word zones) {
    return (BlockIterator){zones, 0, 0};
}

ALWAYS_INLINE bool next_block(const Board *board, BlockIterator *it) {
    if (it->remaining) {
        it->remaining--;
        it->block++;
        return true;
    }
    if (!it->zones) {
        return false;
    }
    it->block = lowest_bit(it->zones) << (board->zone_shift - WORD_SHIFT);
    it->remaining = board->block_mask;
    it->zones &= it->zones - 1;
    return true;
}

// Visits the words of a set in ascending order. A word may leave the set once it has been visited.
typedef struct {
    BlockIterator blocks; // has no zones on a small board
    uint32_t summary;
    Word remaining; // the words that are left in the current block
    uint32_t word;
} WordIterator;

ALWAYS_INLINE WordIterator iterate_words(const Board *board, WordSet set) {
    return board_is_large(board) ? (WordIterator){iterate_blocks(set.zones), set.summary, 0, 0}
                                 : (WordIterator){iterate_blocks(0), 0, set.zones, 0};
}

ALWAYS_INLINE bool next_word(const Board *board, WordIterator *it) {
    while (!it->remaining) {
        if (!next_block(board, &it->blocks)) {
            return false;
        }
        it->remaining = board_summary(board, it->summary)[it->blocks.block];
    }
    it->word = it->blocks.block * WORD_BITS + lowest_bit(it->remaining);
    it->remaining &= it->remaining - 1;
    return true;
}

// Visits the words in which objects differ from their committed copies. It starts as all zero.
typedef struct {
    Plane *plane;
    Word *committed;
    Word bits; // the cells that differ
    WordIterator at;
    uint32_t planes_done;
} DiffIterator;

bool board_next_diff(const Board *board, DiffIterator *diff);
// The same, but it also commits the word. When it returns false, every plane has been committed.
bool board_commit_next(Board *board, DiffIterator *diff);

// ---- Reading a PackFilter: the cells that are in any, or in all, of some planes ----

typedef enum {
    FILTER_ZONES,
    FILTER_LIVE,
    FILTER_COMMITTED,
} FilterSource;

ALWAYS_INLINE Word filter_read(const Board *board, const PackFilter *filter, FilterSource source,
                               uint32_t word) {
    const uint16_t *planes = pack_at(board->pack, filter->planes.at);
    const Word invert = filter->needs_all ? ALL_BITS : 0;
    Word any = 0;
    for (uint32_t i = 0; i < filter->planes.count; i++) {
        const Plane *plane = &board->planes[planes[i]];
        const bool has_copy = source == FILTER_COMMITTED && plane->slot != PACK_NONE;
        const Word *words = has_copy ? board_committed(board, plane) : plane->words;
        any |= (source == FILTER_ZONES ? plane->zones : words[word]) ^ invert;
    }
    return any ^ invert;
}

// The zones in which the filter may have cells.
ALWAYS_INLINE Word filter_zones(const Board *board, const PackFilter *filter) {
    return filter_read(board, filter, FILTER_ZONES, 0);
}

ALWAYS_INLINE Word filter_word(const Board *board, const PackFilter *filter, uint32_t word) {
    return filter_read(board, filter, FILTER_LIVE, word);
}

// The filter's planes must all be objects.
ALWAYS_INLINE Word filter_committed_word(const Board *board, const PackFilter *filter,
                                         uint32_t word) {
    return filter_read(board, filter, FILTER_COMMITTED, word);
}
