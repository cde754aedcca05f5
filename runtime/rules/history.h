// Undo: a ring of records, each leading back to the state before a move.
//
// A record is a mark and then the bytes of the position that have been inverted since:
//
//     31                       8 7        0
//     [ the byte's offset       ][ its XOR ]      a mark is 0
//
// Turns without input, such as ticks, add to the newest record, which is merged when it has grown
// long. A full ring drops its oldest records whole.
#pragma once

#include "runtime/rules/board.h"

typedef struct {
    uint32_t *entries;
    uint32_t capacity; // 0 keeps no history
    uint32_t end;      // where the next entry goes
    uint32_t count;
    uint32_t records;
    uint32_t marks_made;
    uint32_t unmerged; // entries added since the newest record was begun or merged
    uint32_t merged;   // and its length then
} History;

// Makes the settled state one that undo returns to.
void history_mark(History *history);
// Settles the board, and adds what has changed to the newest record.
void history_settle(History *history, Board *board);
// Takes the board back to the latest marked state that differs from it, if there is one. With
// `steps_matter`, so does one that has the same board and another count of steps.
bool history_undo(History *history, Board *board, bool steps_matter);
// Marks once more the state that was marked when `marks_made` became `mark`, unless the settled
// board is the same as it.
void history_mark_again(History *history, Board *board, uint32_t mark);
