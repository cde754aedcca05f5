// The board: a bit-plane for each object, motion and union, laid out as PackLevel says.
//
// Every change goes through board_flip(), which keeps the unions right and wakes the rules that
// care. Objects also have a settled copy, of how the last finished turn left them. The difference
// between the two is what cancel, rigid roll-back, undo and redrawing all work from.
//
// A plane's words are split into at most WORD_BITS zones, so that one word can say where on a large
// board there is anything to look at.
#pragma once

#include "runtime/rules/schedule.h"

typedef struct {
    Word *words;  // with a zero word before and after
    Word zones;   // that are not empty
    Word touched; // zones that may differ from the settled copy
    Word woke[2]; // for each PackChange, the epoch in which it last happened
    const PackPlane *info;
    uint32_t filled; // words that are not zero
    uint16_t parked; // the rules that wait for it to be filled
    uint16_t slot;
} Plane;

// Hears of each word that is settled differently.
typedef struct {
    void *context;
    void (*on_flip)(void *context, Plane *plane, uint32_t word, Word bits);
} BoardWatcher;

typedef struct {
    const Pack *pack;
    Plane *planes;
    uint32_t word_count;
    uint32_t zone_shift; // a zone is 1 << zone_shift words
    uint32_t stride;     // from a cell to the one on its right
    Schedule schedule;
    // Zones changed in this turn and the one before, since when every rule has had its chance.
    Word changed;
    Word changed_before;
    Word *settled;       // by slot
    uint32_t slot_words; // from one slot to the next
    Plane **touched;
    uint32_t touched_count;
    Word *unseen; // cells settled differently since the screen was last drawn
    Word unseen_zones;
    BoardWatcher watcher; // takes the place of `unseen`, where there is no screen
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
void board_settle(Board *board);
// Puts the objects back as they were last settled.
void board_revert(Board *board);

HOT Word *board_settled(const Board *board, const Plane *plane) {
    return board->settled + plane->slot * board->slot_words;
}

// Notes that a word of an object's plane may differ from the settled copy.
HOT void board_touch(Board *board, Plane *plane, Word zone) {
    if (!plane->touched) {
        board->touched[board->touched_count++] = plane;
    }
    plane->touched |= zone;
}

HOT Word board_zone(const Board *board, uint32_t word) {
    return (Word)1 << (word >> board->zone_shift);
}

// A walk over the words of some zones, upwards.
typedef struct {
    Word zones;
    uint32_t word;
    uint32_t end;
} ZoneWalk;

HOT ZoneWalk zone_walk(Word zones) {
    return (ZoneWalk){zones, 0, 0};
}

// Moves to the start of the next zone, which runs to `end`.
HOT bool zone_walk_next_zone(const Board *board, ZoneWalk *walk) {
    if (!walk->zones) {
        return false;
    }
    walk->word = lowest_bit(walk->zones) << board->zone_shift;
    walk->zones &= walk->zones - 1;
    const uint32_t end = walk->word + (1U << board->zone_shift);
    walk->end = end < board->word_count ? end : board->word_count;
    return true;
}

HOT bool zone_walk_next(const Board *board, ZoneWalk *walk) {
    return ++walk->word < walk->end || zone_walk_next_zone(board, walk);
}

// A walk over the words in which objects differ from their settled copies.
typedef struct {
    Plane *plane;
    Word *settled;
    Word bits;
    ZoneWalk at;
    uint32_t planes_done;
} Difference;

HOT bool board_next_difference(const Board *board, Difference *difference) {
    for (;;) {
        while (zone_walk_next(board, &difference->at)) {
            const uint32_t word = difference->at.word;
            difference->bits = difference->plane->words[word] ^ difference->settled[word];
            if (difference->bits) {
                return true;
            }
        }
        if (difference->planes_done == board->touched_count) {
            return false;
        }
        difference->plane = board->touched[difference->planes_done++];
        difference->settled = board_settled(board, difference->plane);
        difference->at = zone_walk(difference->plane->touched);
    }
}
