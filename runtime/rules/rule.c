#include "runtime/rules/rule.h"

#include "runtime/rules/patience.h"

enum {
    FEW_WORDS = 2, // in the anchor of a sparse segment
};

HOT bool is_sparse(const Matches *matches) {
    return matches->start->filled <= FEW_WORDS;
}

// An ellipsis that joins a segment to a sparse one with a single match holds it to that line.
HOT Scope scope_of_dense(const Tuples *tuples, const Matches *matches) {
    const Matches *other = matches->segment->follows_ellipsis ? matches - 1 : matches + 1;
    const bool is_joined =
        other < matches || (other < tuples->end && other->segment->follows_ellipsis);
    return is_joined && is_sparse(other) && match_is_single(other)
               ? (Scope)(other->list->word * WORD_BITS + lowest_bit(other->list->bits))
               : SCOPE_ALL;
}

// The sparse ones come first: they are quick to search, and the likeliest to have no match.
HOT bool find_several_segments(Engine *engine) {
    const Board *board = &engine->board;
    const Tuples *tuples = &engine->tuples;
    bool has_dense = false;
    for (Matches *each = tuples->matches; each < tuples->end; each++) {
        if (!is_sparse(each)) {
            has_dense = true;
        } else if (!match_find(board, each, tuples->step, SCOPE_ALL)) {
            return false;
        }
    }
    for (Matches *each = tuples->matches; has_dense && each < tuples->end; each++) {
        count_work_on(engine, each->start);
        if (!is_sparse(each) &&
            !match_find(board, each, tuples->step, scope_of_dense(tuples, each))) {
            return false;
        }
    }
    return true;
}

// Matches that were there last time can be left out only if they are sure to do nothing.
HOT Scope scope_of_rule(const PackRule *rule, bool matched_before) {
    return !matched_before ||
                   (rule->flags & (PACK_RULE_PARALLEL | PACK_RULE_RESTLESS)) == PACK_RULE_PARALLEL
               ? SCOPE_NEW
               : SCOPE_ALL;
}

HOT bool has_match(Engine *engine, uint32_t index, const PackRule *rule, bool matched_before) {
    Board *board = &engine->board;
    Tuples *tuples = &engine->tuples;
    Matches *const first = tuples->matches;
    const Matches *const last = first + rule->segment_count - 1;
    const PackSegment *segment = pack_at(board->pack, rule->segments);
    for (Matches *each = first;; each++, segment = pack_next_segment(segment)) {
        Plane *start = match_prepare(board->planes, segment, each);
        if (!start->filled) {
            schedule_park(&board->schedule, index, &start->parked);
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
    count_work_on(engine, first->start);
    return match_find(board, first, tuples->step, scope_of_rule(rule, matched_before));
}

uint32_t rule_find_match(Engine *engine, uint32_t from, uint32_t end) {
    Schedule *schedule = &engine->board.schedule;
    schedule->epoch++;
    for (; (from = schedule_next(schedule, from, end)) < end && !gives_up(engine); from++) {
        const PackRule *rule = &engine->rule_list[from];
        RuleStates *states = schedule_states(schedule, from);
        const uint32_t bit = rule_bit(from);
        const uint32_t matched = states->matched;
        states->awake &= ~bit;
        states->matched = matched & ~bit;
        if (has_match(engine, from, rule, matched & bit)) {
            states->matched = matched | bit;
            states->awake |= rule->flags & PACK_RULE_RESTLESS ? bit : 0;
            engine->tuples.horizontal = rule->direction >= MOVE_LEFT;
            return from;
        }
    }
    return end;
}
