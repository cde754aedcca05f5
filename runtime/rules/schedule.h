// Which rules are worth trying.
//
// A rule falls asleep when it is tried, and wakes when a plane changes in a way that could give it
// work. A rule that needs a plane that is empty is parked on that plane as well, and ignores all
// other changes until the plane has something in it. Most rules of a large game stay parked.
// Motions come and go every turn, so the rules that need one are shut out and let in all at once.
#pragma once

#include "format/rules.h"
#include "runtime/rules/word.h"

// Bit n of each field is about one of 32 rules.
typedef struct {
    uint32_t awake;
    uint32_t parked;
    uint32_t shut_out;
    uint32_t matched; // when last tried
} RuleStates;

typedef struct {
    RuleStates *states;
    uint16_t *next_parked; // lists of rules, by rule; each ends with PACK_NONE
    Word epoch; // goes on when rules are put to sleep, so that a plane need not wake them twice
} Schedule;

HOT uint32_t rule_bit(uint32_t rule) {
    return 1U << (rule % 32);
}

HOT RuleStates *schedule_states(const Schedule *schedule, uint32_t rule) {
    return &schedule->states[rule / 32];
}

HOT void schedule_wake(Schedule *schedule, const PackWake *wakes) {
    RuleStates *states = schedule->states;
    for (uint32_t rules = wakes->rules; rules; rules = (++wakes)->rules) {
        states[wakes->word].awake |= rules;
    }
}

// Shuts the rules out, or lets them in again.
HOT void schedule_swing_gate(Schedule *schedule, const PackWake *gated) {
    RuleStates *states = schedule->states;
    for (uint32_t rules = gated->rules; rules; rules = (++gated)->rules) {
        states[gated->word].shut_out ^= rules;
    }
}

// A rule whose number is too high for the lists only sleeps.
HOT void schedule_park(Schedule *schedule, uint32_t rule, uint16_t *list) {
    if (rule < PACK_NONE) {
        schedule_states(schedule, rule)->parked |= rule_bit(rule);
        schedule->next_parked[rule] = *list;
        *list = (uint16_t)rule;
    }
}

HOT void schedule_unpark(Schedule *schedule, uint16_t *list) {
    for (uint32_t rule = *list; rule != PACK_NONE; rule = schedule->next_parked[rule]) {
        schedule_states(schedule, rule)->parked &= ~rule_bit(rule);
    }
    *list = PACK_NONE;
}

// The first rule from `from` that is worth trying; `end` or more if there is none before `end`.
HOT uint32_t schedule_next(const Schedule *schedule, uint32_t from, uint32_t end) {
    const RuleStates *states = schedule_states(schedule, from);
    uint32_t ready = (states->awake & ~(states->parked | states->shut_out)) >> (from % 32);
    while (!ready) {
        from = (from | 31) + 1;
        if (from >= end) {
            return end;
        }
        states++;
        ready = states->awake & ~(states->parked | states->shut_out);
    }
    return from + lowest_bit(ready);
}
