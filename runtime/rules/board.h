// The board: a bit-plane for each object, motion and union, laid out as PackLevel says.
//
// Every change goes through board_flip(), which keeps the unions right and wakes the rules that
// care. Objects also have a settled copy, of how the last finished turn left them. The difference
// between the two is what cancel, rigid roll-back, undo and redrawing all work from.
//
// Searches skip the empty stretches of a plane. Its words are split into at most WORD_BITS zones,
// and one word says which of those hold anything. On a small board a zone is a single word. On a
// large one it is WORD_BITS words or more, and a row of marks, with a bit for each word, says the
// rest:
//
//     zones   0 1 0 ...
//     marks     \ 0 0 1 0 0 ...     a word of marks is about a group of words
//     words           \ 0 1 1 0 ...
#pragma once

#include "runtime/rules/position.h"
#include "runtime/rules/schedule.h"

typedef struct {
    Word *words;  // with a zero word before and after
    Word zones;   // that are not empty
    Word touched; // zones that may differ from the settled copy
    Word woke[2]; // for each PackChange, the epoch in which it last happened
    const PackPlane *info;
    uint16_t filled; // words that are not zero
    uint16_t row;    // of marks, for those words; an object has the next for `touched`
    uint16_t parked; // the rules that wait for it to be filled
    uint16_t slot;
} Plane;

typedef struct {
    Word zones;
    uint32_t row; // of marks
} WordSet;

typedef struct {
    const Pack *pack;
    Plane *planes;
    uint32_t word_count;
    uint32_t zone_shift; // a zone is 1 << zone_shift words: 0, or WORD_SHIFT and above
    uint32_t group_mask; // one less than the groups in a zone; 0 on a small board
    uint32_t stride;     // from a cell to the one on its right
    int32_t steps[4];    // from a cell to the next, for each direction
    Schedule schedule;
    // Words changed in this turn and the one before, since when every rule has had its chance.
    WordSet changed;
    WordSet changed_before;
    uint32_t turns;
    Word *marks;         // on a large board
    uint32_t row_words;  // from one row of marks to the next
    Position settled;    // as the last finished turn left the board
    uint32_t slot_words; // from one slot to the next
    Plane **touched;
    uint32_t touched_count;
    Word *unseen; // cells settled differently since the screen was last drawn
    Word unseen_zones;
    PositionWatcher watcher; // takes the place of `unseen`, where there is no screen
    Scalars scalars;         // as the turn in progress has them
} Board;

// Inverts some cells of an object or motion, and of the unions that it is in.
void board_flip(Board *board, Plane *plane, uint32_t word, Word bits);
// Inverts cells of an object and of its settled copy alike, to jump to another state.
void board_overwrite(Board *board, Plane *plane, uint32_t word, Word bits);
// Takes those cells out of a plane, or out of the members of a union. They are all in it.
void board_remove(Board *board, Plane *plane, uint32_t word, Word bits);
// Empties a plane of any kind.
void board_clear(Board *board, Plane *plane);

bool board_differs(const Board *board);
// Puts the objects back as they were last settled.
void board_revert(Board *board);
// Inverts cells of an object's settled copy alone.
void board_unsettle(Board *board, Plane *plane, uint32_t word, Word bits);

HOT Word *board_settled(const Board *board, const Plane *plane) {
    return board->settled.planes + plane->slot * board->slot_words;
}

HOT bool board_is_large(const Board *board) {
    return board->zone_shift;
}

HOT Word board_zone(const Board *board, uint32_t word) {
    return (Word)1 << (word >> board->zone_shift);
}

HOT Word *board_marks(const Board *board, uint32_t row) {
    return board->marks + row * board->row_words;
}

HOT WordSet filled_words(const Plane *plane) {
    return (WordSet){plane->zones, plane->row};
}

HOT WordSet touched_words(const Plane *plane) {
    return (WordSet){plane->touched, plane->row + 1U};
}

// Every word of some zones.
HOT WordSet words_in(const Board *board, Word zones) {
    return (WordSet){zones, board->planes[pack_rules(board->pack)->inside_plane].row};
}

void board_erase_marks(Board *board, WordSet set);

// A walk over the groups of some zones of a large board, upwards. One that is all zero has ended.
typedef struct {
    Word zones;
    uint32_t group;
    uint32_t left; // of this zone's groups
} GroupWalk;

HOT GroupWalk group_walk(Word zones) {
    return (GroupWalk){zones, 0, 0};
}

HOT bool group_walk_next(const Board *board, GroupWalk *walk) {
    if (walk->left) {
        walk->left--;
        walk->group++;
        return true;
    }
    if (!walk->zones) {
        return false;
    }
    walk->group = lowest_bit(walk->zones) << (board->zone_shift - WORD_SHIFT);
    walk->left = board->group_mask;
    walk->zones &= walk->zones - 1;
    return true;
}

// A walk over a set's words, upwards. Those that it has passed may leave the set.
typedef struct {
    GroupWalk groups; // has no zones on a small board
    uint32_t row;
    Word rest; // of this group
    uint32_t word;
} WordWalk;

HOT WordWalk word_walk(const Board *board, WordSet set) {
    return board_is_large(board) ? (WordWalk){group_walk(set.zones), set.row, 0, 0}
                                 : (WordWalk){group_walk(0), 0, set.zones, 0};
}

HOT bool word_walk_next(const Board *board, WordWalk *walk) {
    while (!walk->rest) {
        if (!group_walk_next(board, &walk->groups)) {
            return false;
        }
        walk->rest = board_marks(board, walk->row)[walk->groups.group];
    }
    walk->word = walk->groups.group * WORD_BITS + lowest_bit(walk->rest);
    walk->rest &= walk->rest - 1;
    return true;
}

// A walk over the words in which objects differ from their settled copies.
typedef struct {
    Plane *plane;
    Word *settled;
    Word bits;
    WordWalk at;
    uint32_t planes_done;
} Difference;

bool board_next_difference(const Board *board, Difference *difference);
// Likewise, and settles that word. When it returns false the whole board is settled.
bool board_settle_next(Board *board, Difference *difference);
