#include "runtime/rules/match.h"

#include <stddef.h>

enum {
    // With fewer words than this in the anchor, looking at all is cheaper than narrowing down.
    WORDS_WORTH_NARROWING = 4,
};

Plane *match_prepare(const Board *board, const PackRule *rule, Matches *matches) {
    Plane *const planes = board->planes;
    const PackSegment *segment = pack_at(board->pack, rule->segments);
    for (const Matches *last = matches + rule->segment_count - 1;; matches++) {
        const PackTerm *term = pack_terms(segment);
        const PackTerm *const end = term + segment->required_count;
        uint32_t fewest = UINT32_MAX;
        do {
            Plane *plane = &planes[term->plane];
            if (plane->filled < fewest) {
                fewest = plane->filled;
                if (!fewest) {
                    return plane;
                }
                matches->anchor = term;
            }
        } while (++term < end);
        matches->segment = segment;
        if (matches == last) {
            return NULL;
        }
        segment = pack_next_segment(segment);
    }
}

// The zones where an anchor can be if a cell of its segment is in `zones`.
HOT Word within_reach(const Board *board, const PackSegment *segment, int32_t step, Word zones) {
    const int32_t zone_cells = (int32_t)(WORD_BITS << board->zone_shift);
    for (int32_t reach = (segment->length - 1) * (step < 0 ? -step : step);
         reach > 0 && zones != ALL_BITS; reach -= zone_cells) {
        zones |= zones << 1 | zones >> 1;
    }
    return zones;
}

HOT Candidates *gather(const Board *board, const Word *words, Word zones, Candidates *end) {
    for (ZoneWalk walk = zone_walk(zones); zone_walk_next_zone(board, &walk);) {
        do {
            if (words[walk.word]) {
                *end++ = (Candidates){walk.word, words[walk.word]};
            }
        } while (++walk.word < walk.end);
    }
    return end;
}

// Keeps the candidates whose cell `offset` further on is in the plane, or with `invert` is not.
HOT Candidates *sift(const Board *board, Candidates *list, const Candidates *end, const Word *words,
                     int32_t offset, Word invert) {
    const int32_t skip = offset >> WORD_SHIFT;
    const uint32_t shift = (uint32_t)offset % WORD_BITS;
    const uint32_t word_count = board->word_count;
    Candidates *kept = list;
    do {
        const int32_t at = (int32_t)list->word + skip;
        Word cells = invert;
        if ((uint32_t)(at + 1) <= word_count) {
            cells ^= word_between(words[at], words[at + 1], shift);
        }
        cells &= list->bits;
        if (cells) {
            *kept++ = (Candidates){list->word, cells};
        }
    } while (++list < end);
    return kept;
}

bool match_find(const Board *board, Matches *matches, int32_t step, Word near) {
    const PackSegment *segment = matches->segment;
    const PackTerm *const anchor = matches->anchor;
    const Plane *start = &board->planes[anchor->plane];
    Word zones = start->zones;
    if (start->filled >= WORDS_WORTH_NARROWING) {
        zones &= within_reach(board, segment, step, near);
    }
    Candidates *const list = matches->list;
    const Candidates *end = gather(board, start->words, zones, list);

    const int32_t origin = anchor->cell;
    const PackTerm *term = pack_terms(segment);
    const PackTerm *const forbidden = term + segment->required_count;
    for (const PackTerm *last = term + segment->term_count; term < last && end > list; term++) {
        if (term != anchor) {
            end = sift(board, list, end, board->planes[term->plane].words,
                       (term->cell - origin) * step, term < forbidden ? 0 : ALL_BITS);
        }
    }
    matches->count = (uint32_t)(end - list);
    return end > list;
}

bool match_holds(const Board *board, const Matches *matches, int32_t step) {
    const PackSegment *segment = matches->segment;
    const int32_t first = (int32_t)matches->position - matches->anchor->cell * step;
    const PackTerm *term = pack_terms(segment);
    const PackTerm *const forbidden = term + segment->required_count;
    for (const PackTerm *last = term + segment->term_count; term < last; term++) {
        const uint32_t position = (uint32_t)(first + term->cell * step);
        if (bit_at(board->planes[term->plane].words, position) != (term < forbidden)) {
            return false;
        }
    }
    return true;
}
