#include "runtime/rules/phase.h"

#include "runtime/rules/apply.h"
#include "runtime/rules/changes.h"
#include "runtime/rules/lottery.h"
#include "runtime/rules/patience.h"
#include "runtime/rules/rule.h"

enum {
    // The language ends a group, or all of a phase's loops, after this many rounds.
    MOST_ROUNDS = 200,
};

HOT bool has_one_tuple(const Tuples *tuples) {
    for (const Matches *each = tuples->matches; each < tuples->end; each++) {
        if (!match_is_single(each)) {
            return false;
        }
    }
    return true;
}

HOT bool tuple_holds(const Engine *engine) {
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        if (!match_again(&engine->board, each, engine->tuples.step, match_in_hand(each))) {
            return false;
        }
    }
    return true;
}

static bool apply_in_order(Engine *engine, const PackRule *rule) {
    if (!tuples_start(&engine->tuples)) {
        return false;
    }
    rule_give_orders(engine, rule);
    if (!(rule->flags & PACK_RULE_HAS_EDITS)) {
        return false;
    }
    bool changed = false;
    do {
        if (!changed || tuple_holds(engine)) {
            changed |= apply_to_tuple(engine, rule);
        }
    } while (!gives_up(engine) && tuples_next(&engine->tuples));
    return changed;
}

// The rule has just been found to match.
HOT bool apply_rule(Engine *engine, const PackRule *rule) {
    if (rule->flags & PACK_RULE_PARALLEL ||
        (!(rule->flags & PACK_RULE_HAS_ELLIPSIS) && has_one_tuple(&engine->tuples))) {
        rule_give_orders(engine, rule);
        return apply_at_once(engine, rule);
    }
    if (rule->flags & PACK_RULE_LINEAR) {
        rule_give_orders(engine, rule);
        return apply_along_lines(engine, rule);
    }
    return apply_in_order(engine, rule);
}

// Likewise `rule`, the first of the group to do so.
HOT bool run_group(Engine *engine, PackSpan rules, uint32_t rule) {
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        bool changed = false;
        if (round > 0) {
            rule = rule_find_match(engine, rules.first_rule, rules.end_rule);
        }
        while (rule < rules.end_rule) {
            changed |= apply_rule(engine, &engine->rule_list[rule]);
            if (++rule < rules.end_rule) {
                rule = rule_find_match(engine, rule, rules.end_rule);
            }
        }
        if (!changed) {
            return round > 0;
        }
    }
    return true;
}

static bool run_span(Engine *engine, uint32_t rule, uint32_t end) {
    const PackGroup *groups = pack_at(engine->pack, engine->rules->groups.at);
    bool changed = false;
    while ((rule = rule_find_match(engine, rule, end)) < end) {
        const PackGroup *group = &groups[engine->rule_list[rule].group];
        if (engine->rigid.banned && (engine->rigid.banned >> group->rigid_group) & 1) {
            schedule_states(&engine->board.schedule, rule)->awake |= rule_bit(rule);
        } else {
            changed |= group->is_random ? lottery_run(engine, rule, group->rules.end_rule)
                                        : run_group(engine, group->rules, rule);
        }
        rule = group->rules.end_rule;
    }
    return changed;
}

void phase_run(Engine *engine, const PackPhase *phase) {
    const PackSpan *loop = pack_at(engine->pack, phase->loops.at);
    uint32_t next = phase->rules.first_rule;
    uint32_t rounds = 0;
    for (const PackSpan *end = loop + phase->loops.count; loop < end; loop++) {
        // A change made before the loop also sends it round a second time.
        while (run_span(engine, next, loop->end_rule)) {
            next = loop->first_rule;
            if (++rounds > MOST_ROUNDS) {
                engine_wake_all_rules(
                    engine); // the rest have missed their chance to see the changes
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
    changes_assume_everywhere(&engine->board, &engine->board.planes[engine->rules->inside_plane]);
}
