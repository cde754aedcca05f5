// Finds where a rule matches, and visits the matches in the order that the language defines.
//
// A rule has one or more patterns, each written in square brackets. A pattern is one segment of
// neighbouring cells, or several with ellipses between them. A segment is a list of terms, each of
// which requires or forbids one plane at one of its cells.
//
// Each segment is searched by itself, a word of cells at a time. The search lists the cells of the
// sparsest plane that the segment requires, whose term is called the anchor. Each other term's
// plane is then shifted into line with the anchor, and removes from the list the cells that fail.
//
// A tuple is one match of each pattern. Tuples are visited like the digits of a counter, with the
// first pattern changing fastest. A pattern's matches run row by row if the rule is horizontal,
// and otherwise column by column; with an ellipsis, shorter gaps come first. A match's key gives
// that order. It is the cell index, or for a horizontal rule the index on the transposed board.
#pragma once

#include "runtime/rules/board_internal.h"

// One segment's matches, all found before any was applied. Each is the cell of its anchor.
typedef struct {
    const PackSegment *segment;
    const PackTerm *anchor;
    const Plane *anchor_plane;
    CellMask *list; // in ascending order, and none is empty
    uint32_t count;
    // The rest is this segment's part of the current tuple.
    uint32_t entry; // an index into `list`
    uint32_t key;
    uint32_t cell_index;
    Word remaining; // the bits of that entry that are yet to be visited
} Matches;

// The distance from one row or column to the next. The reciprocal lets a key be split into a line
// and a place in it without dividing, for which the consoles have no instruction.
typedef struct {
    uint32_t pitch;
    uint32_t reciprocal; // 2^32 / pitch, rounded up
} LinePitch;

// The matches of the rule that was last tried, and an iterator over its tuples.
typedef struct {
    Matches *matches; // one for each segment
    const Matches *end;
    int32_t step; // from one cell of a segment to the next
    bool horizontal;
    LinePitch columns;
    LinePitch rows;
    Word *transposed; // a scratch plane, which is all zero between uses
} Tuples;

// Tests some earlier matches against the board as it is now, and returns those that still hold.
Word match_recheck(const Board *board, const Matches *matches, int32_t step, CellMask earlier);

// On a large board, these two list only some cells of an anchor's plane. They return the list's
// end. The first lists the cells in `zones` from which the segment reaches a recently changed word.
CellMask *list_cells_near_changes(const Board *board, const Matches *matches, int32_t step,
                                  Word zones);
// This lists the cells of the row or column, along `step`, that goes through `cell_index`.
CellMask *list_cells_in_line(const Board *board, const Matches *matches, int32_t step,
                             uint32_t cell_index);

// Sorts the lists by key and moves to the first tuple. Returns false if there is none.
bool tuples_start(Tuples *tuples);
bool tuples_next(Tuples *tuples);
// Moves one pattern, given by its first segment, to its first match or else to its next.
bool tuples_advance(const Tuples *tuples, Matches *pattern, bool first);

// The first segment of the next pattern.
ALWAYS_INLINE Matches *pattern_end(const Tuples *tuples, Matches *pattern) {
    do {
        pattern++;
    } while (pattern < tuples->end && pattern->segment->follows_ellipsis);
    return pattern;
}

ALWAYS_INLINE bool match_is_single(const Matches *matches) {
    return matches->count == 1 && !(matches->list->bits & (matches->list->bits - 1));
}
