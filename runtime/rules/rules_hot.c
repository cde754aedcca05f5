// Runs the early or the late rules, and applies their edits.
//
// A phase is a list of groups, some of them inside loops. A group runs its rules in order, again
// and again until a round changes nothing. A loop does the same with its groups.
//
// The language applies a rule to its tuples one at a time, and skips a tuple that an earlier one
// has spoilt. apply_in_order() does just that. Two faster ways give the same result for the rules
// that the compiler has flagged. apply_at_once() edits a whole word of matches with each operation,
// and apply_along_lines() does so for the matches that are in different rows.
#include <string.h>

#include "runtime/rules/engine_internal.h"

enum {
    // The language ends a group, or all of a phase's loops, after this many rounds.
    MAX_ROUNDS = 200,
};

// ---- Edits ----

// What run_edits() works on: some matches of a segment that are all in one word.
typedef struct {
    Engine *engine;
    const PackRule *rule;
    int32_t anchor_cell; // which of the segment's cells `cells` holds
    CellMask cells;
    bool changed;
} EditContext;

static void run_edits(EditContext *context, const PackEdit *edit, uint32_t count);

// Returns whether the plane changed.
static bool edit_word(Board *board, PackEditKind kind, Plane *plane, uint32_t word, Word bits) {
    bits &= kind == PACK_EDIT_REMOVE ? plane->words[word] : ~plane->words[word];
    if (!bits) {
        return false;
    }
    if (kind == PACK_EDIT_REMOVE) {
        board_remove(board, plane, word, bits);
        return true;
    }
    if (kind == PACK_EDIT_PLACE) {
        Plane *family = &board->planes[plane->info->family];
        if (family->words[word] & bits) {
            board_remove(board, family, word, family->words[word] & bits);
        }
    }
    board_flip(board, plane, word, bits);
    return true;
}

ALWAYS_INLINE uint8_t *rigid_marks_for_writing(RigidState *rigid, uint32_t cell_index) {
    if (rigid->end_marked == 0 || cell_index < rigid->first_marked) {
        rigid->first_marked = cell_index;
    }
    if (cell_index >= rigid->end_marked) {
        rigid->end_marked = cell_index + 1;
    }
    return rigid_marks(rigid, cell_index);
}

// Marks the slots that follow the edit, unless all are marked already. If only some are, the
// numbers of the groups are ORed together, as they are in PuzzleScript.
static bool mark_rigid(RigidState *rigid, const PackEdit *edit, uint32_t cell_index,
                       uint8_t group) {
    uint8_t *marks = rigid_marks_for_writing(rigid, cell_index);
    bool all_marked = true;
    for (uint32_t i = 1; i <= edit->operand; i++) {
        all_marked = all_marked && marks[edit[i].operand];
    }
    for (uint32_t i = 1; i <= edit->operand && !all_marked; i++) {
        marks[edit[i].operand] |= group;
    }
    return !all_marked;
}

// Draws a number below `count` for each match, in order.
static void draw_choices(Rng *rng, Word matches, uint32_t count, uint16_t *choices) {
    for (; matches; matches &= matches - 1) {
        *choices++ = (uint16_t)rng_below(rng, count);
    }
}

ALWAYS_INLINE Word matches_with_choice(Word matches, const uint16_t *choices, uint32_t choice) {
    Word chosen = 0;
    for (; matches; matches &= matches - 1) {
        chosen |= *choices++ == choice ? matches & -matches : 0;
    }
    return chosen;
}

// Runs a PACK_EDIT_CHOOSE, and returns its last edit. It is not inlined, so that only rules that
// need `choices` pay for it in stack.
static __attribute__((noinline)) const PackEdit *run_branches(EditContext *context,
                                                              const PackEdit *edit) {
    const Word matches = context->cells.bits;
    const uint32_t branches = edit->operand;
    uint16_t choices[WORD_BITS];
    draw_choices(&context->engine->rng, matches, branches, choices);
    for (uint32_t i = 0; i < branches; i++) {
        const PackEdit *branch = edit + 1;
        context->cells.bits = matches_with_choice(matches, choices, i);
        if (context->cells.bits) {
            run_edits(context, branch + 1, branch->operand);
        }
        edit = branch + branch->operand;
    }
    context->cells.bits = matches;
    return edit;
}

// Each edit shifts the matches from the anchor's cell to its own, which may spread them over two
// words.
static void run_edits(EditContext *context, const PackEdit *edit, uint32_t count) {
    Board *board = &context->engine->board;
    const int32_t step = context->engine->tuples.step;
    for (const PackEdit *end = edit + count; edit < end; edit++) {
        const PackEditKind kind = pack_edit_kind(edit);
        const int32_t cell = edit->cell_and_kind >> PACK_EDIT_KIND_BITS;
        const int32_t offset = (cell - context->anchor_cell) * step;
        const uint32_t word = context->cells.word + (uint32_t)(offset >> WORD_SHIFT);
        const uint32_t shift = (uint32_t)offset % WORD_BITS;
        if (kind == PACK_EDIT_CHOOSE) {
            edit = run_branches(context, edit);
            continue;
        }
        if (kind == PACK_EDIT_RIGID) { // rigid rules are applied one match at a time
            const uint32_t cell_index = word * WORD_BITS + shift + lowest_bit(context->cells.bits);
            context->changed |=
                mark_rigid(&context->engine->rigid, edit, cell_index, context->rule->rigid_group);
            edit += edit->operand;
            continue;
        }
        Plane *plane = &board->planes[edit->operand];
        const Word low = context->cells.bits << shift;
        const Word high = (context->cells.bits >> 1) >> (WORD_BITS - 1 - shift);
        if (low) {
            context->changed |= edit_word(board, kind, plane, word, low);
        }
        if (high) {
            context->changed |= edit_word(board, kind, plane, word + 1, high);
        }
    }
}

// ---- Applying a rule. Each function returns whether anything changed. ----

// Applies every match in the lists without rechecking any. Random numbers are drawn in list order.
static bool apply_at_once(Engine *engine, const PackRule *rule) {
    EditContext context = {.engine = engine, .rule = rule};
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        const uint32_t edit_count = each->segment->edit_count;
        context.anchor_cell = each->anchor->cell;
        for (uint32_t i = 0; edit_count && i < each->count; i++) {
            context.cells = each->list[i];
            run_edits(&context, pack_edits(each->segment), edit_count);
        }
    }
    return context.changed;
}

// Applies each match of a PACK_RULE_LINEAR that still holds. A run of cell indexes no longer than a
// column has at most one cell of each row, so a horizontal rule's matches in it go together.
static bool apply_along_lines(Engine *engine, const PackRule *rule) {
    const Board *board = &engine->board;
    const Matches *matches = engine->tuples.matches;
    const uint32_t column = board->stride < WORD_BITS ? board->stride : WORD_BITS;
    const uint32_t run = engine->tuples.horizontal ? column : 1;
    EditContext context = {.engine = engine, .rule = rule, .anchor_cell = matches->anchor->cell};
    for (uint32_t i = 0; i < matches->count && !must_give_up(engine); i++) {
        for (CellMask remaining = matches->list[i]; remaining.bits;) {
            const Word holding = context.changed
                                     ? match_recheck(board, matches, engine->tuples.step, remaining)
                                     : remaining.bits;
            const Word done = ((holding & -holding) << (run - 1) << 1) - 1;
            remaining.bits &= ~done;
            if (holding) {
                context.cells = (CellMask){remaining.word, holding & done};
                run_edits(&context, pack_edits(matches->segment), matches->segment->edit_count);
            }
        }
    }
    return context.changed;
}

ALWAYS_INLINE CellMask current_match(const Matches *matches) {
    return (CellMask){matches->cell_index / WORD_BITS, word_bit(matches->cell_index)};
}

bool apply_to_tuple(Engine *engine, const PackRule *rule) {
    EditContext context = {.engine = engine, .rule = rule};
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        context.anchor_cell = each->anchor->cell;
        context.cells = current_match(each);
        run_edits(&context, pack_edits(each->segment), each->segment->edit_count);
    }
    return context.changed;
}

ALWAYS_INLINE bool has_one_tuple(const Tuples *tuples) {
    for (const Matches *each = tuples->matches; each < tuples->end; each++) {
        if (!match_is_single(each)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE bool tuple_holds(const Engine *engine) {
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        if (!match_recheck(&engine->board, each, engine->tuples.step, current_match(each))) {
            return false;
        }
    }
    return true;
}

static bool apply_in_order(Engine *engine, const PackRule *rule) {
    if (!tuples_start(&engine->tuples)) {
        return false;
    }
    queue_rule_commands(engine, rule);
    if (!(rule->flags & PACK_RULE_HAS_EDITS)) {
        return false;
    }
    bool changed = false;
    do {
        if (!changed || tuple_holds(engine)) {
            changed |= apply_to_tuple(engine, rule);
        }
    } while (!must_give_up(engine) && tuples_next(&engine->tuples));
    return changed;
}

// The rule has just been found to match.
ALWAYS_INLINE bool apply_rule(Engine *engine, const PackRule *rule) {
    if (rule->flags & PACK_RULE_PARALLEL ||
        (!(rule->flags & PACK_RULE_HAS_ELLIPSIS) && has_one_tuple(&engine->tuples))) {
        queue_rule_commands(engine, rule);
        return apply_at_once(engine, rule);
    }
    if (rule->flags & PACK_RULE_LINEAR) {
        queue_rule_commands(engine, rule);
        return apply_along_lines(engine, rule);
    }
    return apply_in_order(engine, rule);
}

// ---- Groups and loops ----

// `rule` has just been found to be the first of the group that matches.
ALWAYS_INLINE bool run_group(Engine *engine, PackSpan rules, uint32_t rule) {
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        bool changed = false;
        if (round > 0) {
            rule = find_matching_rule(engine, rules.first_rule, rules.end_rule);
        }
        while (rule < rules.end_rule) {
            changed |= apply_rule(engine, &engine->rule_list[rule]);
            if (++rule < rules.end_rule) {
                rule = find_matching_rule(engine, rule, rules.end_rule);
            }
        }
        if (!changed) {
            return round > 0;
        }
    }
    return true;
}

// Runs the groups from `rule` to `end` once. A rule of a banned rigid group is skipped, and is
// woken again because it has not had its turn.
static bool run_span(Engine *engine, uint32_t rule, uint32_t end) {
    const PackGroup *groups = pack_at(engine->pack, engine->rules->groups.at);
    bool changed = false;
    while ((rule = find_matching_rule(engine, rule, end)) < end) {
        const PackGroup *group = &groups[engine->rule_list[rule].group];
        if (engine->rigid.banned && (engine->rigid.banned >> group->rigid_group) & 1) {
            schedule_states(&engine->board.schedule, rule)->awake |= rule_bit(rule);
        } else {
            changed |= group->is_random ? run_random_group(engine, rule, group->rules.end_rule)
                                        : run_group(engine, group->rules, rule);
        }
        rule = group->rules.end_rule;
    }
    return changed;
}

void rules_run_phase(Engine *engine, const PackPhase *phase) {
    const PackSpan *loop = pack_at(engine->pack, phase->loops.at);
    uint32_t next = phase->rules.first_rule;
    uint32_t rounds = 0;
    for (const PackSpan *end = loop + phase->loops.count; loop < end; loop++) {
        // A change made before the loop also sends it round a second time.
        while (run_span(engine, next, loop->end_rule)) {
            next = loop->first_rule;
            if (++rounds > MAX_ROUNDS) {
                // The later rules are skipped, so they will not have seen these changes.
                engine_wake_all_rules(engine);
                return;
            }
        }
        next = loop->end_rule;
    }
    run_span(engine, next, phase->rules.end_rule);
}

void engine_wake_all_rules(Engine *engine) {
    for (uint32_t i = 0; i <= engine->rules->rules.count / 32; i++) {
        engine->board.schedule.states[i].awake = UINT32_MAX;
    }
    Board *board = &engine->board;
    const Plane *inside = &board->planes[engine->rules->inside_plane];
    board->changed.zones = inside->zones;
    if (board_is_large(board)) {
        memcpy(board_summary(board, board->changed.summary), board_summary(board, inside->summary),
               board->summary_words * sizeof(Word));
    }
}
