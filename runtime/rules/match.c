// The parts of matching that few games need, and so are kept out of the GBA's fast memory: ways to
// search only a part of a large board, and `random` groups.
#include "runtime/rules/engine_internal.h"

// ---- Searching a part of a large board ----

// The recently changed words of a block. The block may be outside the board.
static Word recent_changes(const Board *board, int32_t block) {
    if ((uint32_t)block >= board->summary_words) {
        return 0;
    }
    return board_summary(board, board->changed.summary)[block] |
           board_summary(board, board->changed_before.summary)[block];
}

// The words of a block from which going `offset` cell indexes further can reach a changed word.
static Word words_before_changes(const Board *board, uint32_t block, int32_t offset) {
    const int32_t skip = offset >> WORD_SHIFT;
    const int32_t first = (int32_t)block + (skip >> WORD_SHIFT);
    const uint32_t shift = (uint32_t)skip % WORD_BITS;
    const Word low = recent_changes(board, first);
    const Word high = recent_changes(board, first + 1);
    const Word summary = funnel_shift(low, high, shift);
    return (uint32_t)offset % WORD_BITS ? summary | funnel_shift(summary, high >> shift, 1)
                                        : summary;
}

CellMask *list_cells_near_changes(const Board *board, const Matches *matches, int32_t step,
                                  Word zones) {
    const Word *cells = matches->anchor_plane->words;
    CellMask *end = matches->list;
    for (BlockIterator it = iterate_blocks(zones); next_block(board, &it);) {
        const uint32_t block = it.block;
        Word near = 0;
        for (int32_t cell = 0; cell < matches->segment->length; cell++) {
            near |= words_before_changes(board, block, (cell - matches->anchor->cell) * step);
        }
        for (near &= board_summary(board, matches->anchor_plane->summary)[block]; near;
             near &= near - 1) {
            const uint32_t word = block * WORD_BITS + lowest_bit(near);
            *end++ = (CellMask){word, cells[word]};
        }
    }
    return end;
}

CellMask *list_cells_in_line(const Board *board, const Matches *matches, int32_t step,
                             uint32_t cell_index) {
    const Word *cells = matches->anchor_plane->words;
    const uint32_t pitch = (uint32_t)(step < 0 ? -step : step);
    const uint32_t y = cell_index % board->stride;
    const uint32_t first = pitch == 1 ? cell_index - y : y;
    const uint32_t last = pitch == 1 ? first + board->stride : board->word_count * WORD_BITS;
    CellMask *end = matches->list;
    for (uint32_t at = first; at < last; at += pitch) {
        if (!bit_at(cells, at)) {
            continue;
        }
        if (end == matches->list || end[-1].word != at / WORD_BITS) {
            *end++ = (CellMask){at / WORD_BITS, 0};
        }
        end[-1].bits |= word_bit(at);
    }
    return end;
}

// ---- Random groups ----
//
// A `random` group applies one tuple, drawn evenly from those of all its rules. There is no room to
// list them, so the rules are matched twice: first to count the tuples, and then to reach the one
// that was drawn.

// The pattern must be at its first match, and is left there. Ellipses can make the count cubic in
// the size of the level, so the engine may give up here.
static uint32_t count_matches(Engine *engine, Matches *pattern) {
    const Tuples *tuples = &engine->tuples;
    uint32_t count = 1;
    if (pattern_end(tuples, pattern) == pattern + 1) {
        count += bit_count(pattern->remaining);
        for (uint32_t i = 1; i < pattern->count; i++) {
            count += bit_count(pattern->list[i].bits);
        }
        return count;
    }
    while (count < UINT32_MAX && !must_give_up(engine) && tuples_advance(tuples, pattern, false)) {
        count++;
    }
    tuples_advance(tuples, pattern, true);
    return count;
}

// Counts the tuples of the rule that has just matched, up to UINT32_MAX, and moves to the first.
static uint32_t count_tuples(Engine *engine) {
    Tuples *tuples = &engine->tuples;
    if (!tuples_start(tuples)) {
        return 0;
    }
    uint64_t count = 1;
    for (Matches *each = tuples->matches; each < tuples->end; each = pattern_end(tuples, each)) {
        count *= count_matches(engine, each);
        count = count < UINT32_MAX ? count : UINT32_MAX;
    }
    return (uint32_t)count;
}

// Skips whole words of matches of a pattern that is one segment. Returns the steps that are left.
static uint32_t skip_words(Matches *matches, uint32_t steps) {
    for (uint32_t remaining = bit_count(matches->remaining); steps > remaining;
         remaining = bit_count(matches->remaining)) {
        steps -= remaining;
        matches->remaining = matches->list[++matches->entry].bits;
    }
    return steps;
}

// Moves on from the first tuple by `count`, which is read as a number with one digit for each
// pattern.
static void skip_tuples(Engine *engine, uint32_t count) {
    const Tuples *tuples = &engine->tuples;
    for (Matches *each = tuples->matches; count; each = pattern_end(tuples, each)) {
        const uint32_t matches = count_matches(engine, each);
        if (engine->gave_up) {
            return;
        }
        uint32_t steps = count % matches;
        if (pattern_end(tuples, each) == each + 1) {
            steps = skip_words(each, steps);
        }
        for (; steps; steps--) {
            tuples_advance(tuples, each, false);
        }
        count /= matches;
    }
}

bool run_random_group(Engine *engine, uint32_t first, uint32_t end) {
    uint64_t total = 0;
    for (uint32_t rule = first; rule < end; rule = find_matching_rule(engine, rule + 1, end)) {
        total += count_tuples(engine);
    }
    if (!total || must_give_up(engine)) {
        return false;
    }
    uint32_t chosen = rng_below(&engine->rng, total < UINT32_MAX ? (uint32_t)total : UINT32_MAX);
    for (uint32_t rule = first; (rule = find_matching_rule(engine, rule, end)) < end; rule++) {
        const uint32_t count = count_tuples(engine);
        if (chosen < count && !engine->gave_up) {
            skip_tuples(engine, chosen);
            queue_rule_commands(engine, &engine->rule_list[rule]);
            return apply_to_tuple(engine, &engine->rule_list[rule]);
        }
        chosen -= count;
    }
    return false;
}
