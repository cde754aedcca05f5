// Finds the next rule that matches, and iterates over its tuples. match_internal.h explains the
// terms and the method.
//
// Most of the speed comes from searches that are never made. A rule that is asleep, parked or gated
// is not tried. A rule that needs an empty plane is parked before any word is read. And a rule
// whose old matches can do nothing is searched for only near the words that have changed.
#include "runtime/rules/engine_internal.h"

enum {
    // With fewer words than these in the anchor's plane, it is cheaper to search them all than to
    // choose some by zone, or word by word. Only a large board can reach the second number.
    MIN_WORDS_TO_CHOOSE_ZONES = 4,
    MIN_WORDS_TO_CHOOSE_WORDS = WORD_BITS + 1,
    MAX_SPARSE_WORDS = 2, // a segment is sparse if its anchor's plane has no more than these
};

// Which matches a search must find. It is one of the constants below, or a cell index, which asks
// for the matches in that cell's row or column. A search may also find others.
typedef int32_t SearchScope;

enum {
    SCOPE_ALL = -1,
    SCOPE_NEW = -2, // those with a cell in a recently changed word
};

// ---- Matching one segment ----

// Prepares `matches` for a segment, and returns its anchor's plane. If that plane is empty, there
// can be no match.
ALWAYS_INLINE Plane *choose_anchor(Plane *planes, const PackSegment *segment, Matches *matches) {
    const PackTerm *term = pack_terms(segment);
    const PackTerm *const end = term + segment->required_count;
    const PackTerm *anchor = term;
    Plane *sparsest = &planes[term->plane];
    for (uint32_t fewest = sparsest->nonzero_count; fewest && ++term < end;) {
        Plane *plane = &planes[term->plane];
        if (plane->nonzero_count < fewest) {
            fewest = plane->nonzero_count;
            sparsest = plane;
            anchor = term;
        }
    }
    matches->segment = segment;
    matches->anchor = anchor;
    matches->anchor_plane = sparsest;
    return sparsest;
}

// Widens a set of zones by at least `reach` cell indexes in both directions.
ALWAYS_INLINE Word zones_within_reach(const Board *board, Word zones, int32_t reach) {
    const int32_t zone_cells = (int32_t)(WORD_BITS << board->zone_shift);
    for (; reach > 0 && zones != ALL_BITS; reach -= zone_cells) {
        zones |= zones << 1 | zones >> 1;
    }
    return zones;
}

// Starts the list with the cells of the anchor's plane that are in scope, and returns its end.
ALWAYS_INLINE CellMask *list_anchor_cells(const Board *board, const Matches *matches, int32_t step,
                                          SearchScope scope) {
    const Plane *anchor_plane = matches->anchor_plane;
    WordSet words = nonzero_words(anchor_plane);
    if (scope != SCOPE_ALL && anchor_plane->nonzero_count >= MIN_WORDS_TO_CHOOSE_ZONES) {
        const bool is_dense = anchor_plane->nonzero_count >= MIN_WORDS_TO_CHOOSE_WORDS;
        if (scope == SCOPE_NEW) {
            const int32_t reach = (matches->segment->length - 1) * (step < 0 ? -step : step);
            const Word changed = board->changed.zones | board->changed_before.zones;
            words.zones &= zones_within_reach(board, changed, reach);
        }
        if (is_dense) {
            return scope == SCOPE_NEW ? list_cells_near_changes(board, matches, step, words.zones)
                                      : list_cells_in_line(board, matches, step, (uint32_t)scope);
        }
    }
    const Word *cells = anchor_plane->words;
    CellMask *end = matches->list;
    for (WordIterator it = iterate_words(board, words); next_word(board, &it);) {
        *end++ = (CellMask){it.word, cells[it.word]};
    }
    return end;
}

// Keeps each listed cell if the cell `offset` further on is in `words` or, with `invert`, is not.
// Returns the list's new end.
ALWAYS_INLINE CellMask *filter_by_term(const Board *board, CellMask *list, const CellMask *end,
                                       const Word *words, int32_t offset, Word invert) {
    const int32_t skip = offset >> WORD_SHIFT;
    const uint32_t shift = (uint32_t)offset % WORD_BITS;
    const uint32_t word_count = board->word_count;
    CellMask *kept = list;
    do {
        const int32_t at = (int32_t)list->word + skip;
        Word cells = invert;
        if ((uint32_t)(at + 1) <= word_count) {
            cells ^= shift ? funnel_shift(words[at], words[at + 1], shift) : words[at];
        }
        cells &= list->bits;
        if (cells) {
            *kept++ = (CellMask){list->word, cells};
        }
    } while (++list < end);
    return kept;
}

// Fills the list, and returns whether there is any match.
static bool find_segment(const Board *board, Matches *matches, int32_t step, SearchScope scope) {
    const CellMask *end = list_anchor_cells(board, matches, step, scope);
    const PackSegment *segment = matches->segment;
    const PackTerm *const anchor = matches->anchor;
    CellMask *const list = matches->list;
    const int32_t origin = anchor->cell;
    const PackTerm *term = pack_terms(segment);
    const PackTerm *const forbidden = term + segment->required_count;
    for (const PackTerm *last = term + segment->term_count; term < last; term++) {
        if (end == list) {
            return false;
        }
        const Plane *plane = &board->planes[term->plane];
        // An empty plane can only be a forbidden one here, which removes nothing.
        if (plane->nonzero_count && term != anchor) {
            end = filter_by_term(board, list, end, plane->words, (term->cell - origin) * step,
                                 term < forbidden ? 0 : ALL_BITS);
        }
    }
    matches->count = (uint32_t)(end - list);
    return end > list;
}

Word match_recheck(const Board *board, const Matches *matches, int32_t step, CellMask earlier) {
    const PackSegment *segment = matches->segment;
    const int32_t first = (int32_t)(earlier.word * WORD_BITS) - matches->anchor->cell * step;
    const PackTerm *term = pack_terms(segment);
    const PackTerm *const forbidden = term + segment->required_count;
    for (const PackTerm *last = term + segment->term_count; term < last && earlier.bits; term++) {
        const int32_t cell_index = first + term->cell * step;
        const Word *words = board->planes[term->plane].words + (cell_index >> WORD_SHIFT);
        const Word cells = funnel_shift(words[0], words[1], (uint32_t)cell_index % WORD_BITS);
        earlier.bits &= term < forbidden ? cells : ~cells;
    }
    return earlier.bits;
}

// ---- Matching a rule ----

ALWAYS_INLINE bool is_sparse(const Matches *matches) {
    return matches->anchor_plane->nonzero_count <= MAX_SPARSE_WORDS;
}

// A segment that an ellipsis joins to a sparse one with a single match need be searched for only in
// that match's row or column.
ALWAYS_INLINE SearchScope scope_of_dense(const Tuples *tuples, const Matches *matches) {
    const Matches *other = matches->segment->follows_ellipsis ? matches - 1 : matches + 1;
    const bool is_joined =
        other < matches || (other < tuples->end && other->segment->follows_ellipsis);
    return is_joined && is_sparse(other) && match_is_single(other)
               ? (SearchScope)(other->list->word * WORD_BITS + lowest_bit(other->list->bits))
               : SCOPE_ALL;
}

// The sparse segments go first, because they are quick to search and the likeliest to have no
// match.
ALWAYS_INLINE bool find_several_segments(Engine *engine) {
    const Board *board = &engine->board;
    const Tuples *tuples = &engine->tuples;
    bool has_dense = false;
    for (Matches *each = tuples->matches; each < tuples->end; each++) {
        if (!is_sparse(each)) {
            has_dense = true;
        } else if (!find_segment(board, each, tuples->step, SCOPE_ALL)) {
            return false;
        }
    }
    for (Matches *each = tuples->matches; has_dense && each < tuples->end; each++) {
        count_plane_work(engine, each->anchor_plane);
        if (!is_sparse(each) &&
            !find_segment(board, each, tuples->step, scope_of_dense(tuples, each))) {
            return false;
        }
    }
    return true;
}

// The matches that a rule had last time can be left out only if they are sure to do nothing now.
ALWAYS_INLINE SearchScope scope_of_rule(const PackRule *rule, bool matched_before) {
    return !matched_before || (rule->flags & (PACK_RULE_PARALLEL | PACK_RULE_HAS_SIDE_EFFECTS)) ==
                                  PACK_RULE_PARALLEL
               ? SCOPE_NEW
               : SCOPE_ALL;
}

// A rule whose number is too high for the 16-bit lists is left asleep instead.
ALWAYS_INLINE void schedule_park(Schedule *schedule, uint32_t rule, uint16_t *list) {
    if (rule < PACK_NONE) {
        schedule_states(schedule, rule)->parked |= rule_bit(rule);
        schedule->next_parked[rule] = *list;
        *list = (uint16_t)rule;
    }
}

// Whether every segment of the rule has a match. A rule that needs an empty plane is parked on it.
ALWAYS_INLINE bool has_match(Engine *engine, uint32_t index, const PackRule *rule,
                             bool matched_before) {
    Board *board = &engine->board;
    Tuples *tuples = &engine->tuples;
    Matches *const first = tuples->matches;
    const Matches *const last = first + rule->segment_count - 1;
    const PackSegment *segment = pack_at(board->pack, rule->segments);
    for (Matches *each = first;; each++, segment = pack_next_segment(segment)) {
        Plane *anchor_plane = choose_anchor(board->planes, segment, each);
        if (!anchor_plane->nonzero_count) {
            schedule_park(&board->schedule, index, &anchor_plane->first_parked);
            return false;
        }
        if (each == last) {
            break;
        }
    }
    tuples->end = last + 1;
    tuples->step = board->steps[rule->direction];
    if (first < last) {
        return find_several_segments(engine);
    }
    count_plane_work(engine, first->anchor_plane);
    return find_segment(board, first, tuples->step, scope_of_rule(rule, matched_before));
}

// The first rule from `from` that is worth trying, or at least `end` if there is none before `end`.
ALWAYS_INLINE uint32_t schedule_next(const Schedule *schedule, uint32_t from, uint32_t end) {
    const RuleStates *states = schedule_states(schedule, from);
    uint32_t ready = (states->awake & ~(states->parked | states->gated)) >> (from % 32);
    while (!ready) {
        from = (from | 31) + 1;
        if (from >= end) {
            return end;
        }
        states++;
        ready = states->awake & ~(states->parked | states->gated);
    }
    return from + lowest_bit(ready);
}

uint32_t find_matching_rule(Engine *engine, uint32_t from, uint32_t end) {
    Schedule *schedule = &engine->board.schedule;
    schedule->epoch++;
    for (; (from = schedule_next(schedule, from, end)) < end && !must_give_up(engine); from++) {
        const PackRule *rule = &engine->rule_list[from];
        RuleStates *states = schedule_states(schedule, from);
        const uint32_t bit = rule_bit(from);
        const uint32_t matched = states->matched;
        states->awake &= ~bit;
        states->matched = matched & ~bit;
        if (has_match(engine, from, rule, matched & bit)) {
            states->matched = matched | bit;
            states->awake |= rule->flags & PACK_RULE_HAS_SIDE_EFFECTS ? bit : 0;
            engine->tuples.horizontal = rule->direction >= MOVE_LEFT;
            return from;
        }
    }
    return end;
}

// ---- Iterating over tuples ----

// Divides the key by the pitch. The reciprocal is rounded up, so the product can be one too high.
ALWAYS_INLINE uint32_t line_of(LinePitch lines, uint32_t key) {
    const uint32_t line = (uint32_t)(((uint64_t)key * lines.reciprocal) >> 32);
    return line - (line * lines.pitch > key);
}

ALWAYS_INLINE uint32_t transpose(LinePitch from, LinePitch to, uint32_t key) {
    const uint32_t line = line_of(from, key);
    return (key - line * from.pitch) * to.pitch + line;
}

// Turns a list of cell indexes into a sorted list of keys, by drawing it on the scratch plane.
static void sort_by_rows(const Tuples *tuples, Matches *matches) {
    Word *const scratch = tuples->transposed;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < matches->count; i++) {
        const uint32_t base = matches->list[i].word * WORD_BITS;
        for (Word bits = matches->list[i].bits; bits; bits &= bits - 1) {
            const uint32_t key = transpose(tuples->columns, tuples->rows, base + lowest_bit(bits));
            const uint32_t word = key / WORD_BITS;
            scratch[word] |= word_bit(key);
            first = word < first ? word : first;
            last = word > last ? word : last;
        }
    }
    matches->count = 0;
    for (uint32_t word = first; word <= last; word++) {
        if (scratch[word]) {
            matches->list[matches->count++] = (CellMask){word, scratch[word]};
            scratch[word] = 0;
        }
    }
}

// Moves to the lowest key that is at least `from`. That is usually near the current entry, so the
// search starts there.
static bool seek_up(Matches *matches, uint32_t from) {
    const uint32_t word = from / WORD_BITS;
    uint32_t entry = matches->entry;
    while (entry > 0 && matches->list[entry - 1].word >= word) {
        entry--;
    }
    for (; entry < matches->count; entry++) {
        const CellMask *each = &matches->list[entry];
        const Word bits = each->word == word ? each->bits & -word_bit(from) : each->bits;
        matches->entry = entry;
        if (each->word >= word && bits) {
            matches->key = each->word * WORD_BITS + lowest_bit(bits);
            return true;
        }
    }
    return false;
}

// Moves to the highest key that is at most `from`.
static bool seek_down(Matches *matches, uint32_t from) {
    const uint32_t word = from / WORD_BITS;
    uint32_t entry = matches->entry;
    while (entry + 1 < matches->count && matches->list[entry + 1].word <= word) {
        entry++;
    }
    do {
        const CellMask *each = &matches->list[entry];
        const Word bits = each->word == word ? each->bits & (word_bit(from) * 2 - 1) : each->bits;
        matches->entry = entry;
        if (each->word <= word && bits) {
            matches->key = each->word * WORD_BITS + highest_bit(bits);
            return true;
        }
    } while (entry-- > 0);
    return false;
}

// Moves a segment that follows an ellipsis to its nearest match, or else to its next, in the same
// line as the segment before it.
static bool seek_after_gap(const Tuples *tuples, Matches *matches, bool nearest) {
    const Matches *before = matches - 1;
    const LinePitch lines = tuples->horizontal ? tuples->rows : tuples->columns;
    const uint32_t line_start = line_of(lines, before->key) * lines.pitch;
    const uint32_t from = nearest ? before->key : matches->key;
    const uint32_t distance =
        nearest ? (uint32_t)(before->segment->length - before->anchor->cell + matches->anchor->cell)
                : 1;
    if (tuples->step > 0) {
        return seek_up(matches, from + distance) && matches->key < line_start + lines.pitch;
    }
    return from >= distance && seek_down(matches, from - distance) && matches->key >= line_start;
}

ALWAYS_INLINE void update_cell_index(const Tuples *tuples, Matches *matches) {
    matches->cell_index =
        tuples->horizontal ? transpose(tuples->rows, tuples->columns, matches->key) : matches->key;
}

// A pattern's first segment simply runs through its list.
ALWAYS_INLINE bool seek_in_list(Matches *matches, bool first) {
    if (first) {
        matches->entry = 0;
        matches->remaining = matches->list->bits;
    } else if (!matches->remaining) {
        if (matches->entry + 1 == matches->count) {
            return false;
        }
        matches->remaining = matches->list[++matches->entry].bits;
    }
    matches->key = matches->list[matches->entry].word * WORD_BITS + lowest_bit(matches->remaining);
    matches->remaining &= matches->remaining - 1;
    return true;
}

ALWAYS_INLINE bool seek(const Tuples *tuples, Matches *matches, bool first) {
    const bool found = matches->segment->follows_ellipsis ? seek_after_gap(tuples, matches, first)
                                                          : seek_in_list(matches, first);
    if (found) {
        update_cell_index(tuples, matches);
    }
    return found;
}

// This is a backtracking search. When a segment finds a match, the next one starts from its first.
// When a segment runs out of matches, the one before it moves on.
bool tuples_advance(const Tuples *tuples, Matches *pattern, bool first) {
    Matches *const last = pattern_end(tuples, pattern) - 1;
    for (Matches *each = first ? pattern : last;; each += first ? 1 : -1) {
        first = seek(tuples, each, first);
        if (each == (first ? last : pattern)) {
            return first;
        }
    }
}

bool tuples_start(Tuples *tuples) {
    for (Matches *each = tuples->matches; each < tuples->end; each++) {
        each->entry = 0;
        if (tuples->horizontal) {
            sort_by_rows(tuples, each);
        }
    }
    for (Matches *each = tuples->matches; each < tuples->end; each = pattern_end(tuples, each)) {
        if (!tuples_advance(tuples, each, true)) {
            return false;
        }
    }
    return true;
}

bool tuples_next(Tuples *tuples) {
    Matches *pattern = tuples->matches;
    while (!tuples_advance(tuples, pattern, false)) {
        Matches *const next = pattern_end(tuples, pattern);
        if (next == tuples->end) {
            return false;
        }
        tuples_advance(tuples, pattern, true);
        pattern = next;
    }
    return true;
}
