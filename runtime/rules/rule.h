// Trying rules: what ordinary and random groups have in common.
#pragma once

#include "runtime/rules/engine_internal.h"

// The first rule from `from` in which each segment has a match, with those in `engine->tuples`; or
// `end`. Each rule that is tried goes to sleep, unless it has to run again anyway.
uint32_t rule_find_match(Engine *engine, uint32_t from, uint32_t end);

HOT void rule_give_orders(Engine *engine, const PackRule *rule) {
    if (rule->commands) {
        orders_add(&engine->orders, pack_at(engine->pack, rule->commands));
    }
}
