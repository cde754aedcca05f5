// Reading a PackFilter: the cells that are in any, or all, of some planes.
#pragma once

#include "runtime/rules/board.h"

typedef enum {
    FILTER_ZONES,
    FILTER_LIVE,
    FILTER_SETTLED,
} FilterSource;

HOT Word filter_read(const Board *board, const PackFilter *filter, FilterSource source,
                     uint32_t word) {
    const uint16_t *planes = pack_at(board->pack, filter->planes.at);
    const Word invert = filter->needs_all ? ALL_BITS : 0;
    Word any = 0;
    for (uint32_t i = 0; i < filter->planes.count; i++) {
        const Plane *plane = &board->planes[planes[i]];
        const bool has_copy = source == FILTER_SETTLED && plane->slot != PACK_NONE;
        const Word *words = has_copy ? board_settled(board, plane) : plane->words;
        any |= (source == FILTER_ZONES ? plane->zones : words[word]) ^ invert;
    }
    return any ^ invert;
}

// The zones where it may have cells.
HOT Word filter_zones(const Board *board, const PackFilter *filter) {
    return filter_read(board, filter, FILTER_ZONES, 0);
}

HOT Word filter_word(const Board *board, const PackFilter *filter, uint32_t word) {
    return filter_read(board, filter, FILTER_LIVE, word);
}

// Only for a filter of objects.
HOT Word filter_settled_word(const Board *board, const PackFilter *filter, uint32_t word) {
    return filter_read(board, filter, FILTER_SETTLED, word);
}

// The zones where the settled copies of a filter's objects may differ from them.
HOT Word filter_touched(const Board *board, const PackFilter *filter) {
    const uint16_t *planes = pack_at(board->pack, filter->planes.at);
    Word touched = 0;
    for (uint32_t i = 0; i < filter->planes.count; i++) {
        touched |= board->planes[planes[i]].touched;
    }
    return touched;
}
