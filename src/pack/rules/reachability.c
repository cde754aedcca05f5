// Starts from the objects in the levels, and applies the effects of every rule that could match,
// again and again until nothing new appears.
#include "src/pack/rules/reachability.h"

#include "src/lang/queries.h"

enum {
    // Each pass follows a chain of rules at least one step further. After this many, every rule is
    // assumed to match.
    MAX_PASSES = 12,
};

enum {
    CELL_CAN_MATCH = 1 << 0,
    CELL_APPLIED_EARLY = 1 << 1,
    CELL_APPLIED_RIGID = 1 << 2,
    CELL_APPLIED_LATE = 1 << 3,
};

static bool test_can_pass(const Reachability *reach, const Cell *cell, const LayerTest *test) {
    if (test->motions & (test->motions - 1) ||
        test->motions & ~reach->layers[test->layer].motions) {
        return false;
    }
    for (uint32_t i = 0; i < test->one_of.count; i++) {
        const uint16_t object = test->one_of.objects[i];
        if (reach->exists[object] && !objects_contain(cell->forbidden, object)) {
            return true;
        }
    }
    return false;
}

static bool cell_can_match(const Reachability *reach, uint32_t index) {
    if (index == ELLIPSIS || reach->cells[index] & CELL_CAN_MATCH) {
        return true;
    }
    const Cell *cell = &reach->game->cells[index];
    for (uint32_t i = 0; i < cell->test_count; i++) {
        if (!test_can_pass(reach, cell, &cell->tests[i])) {
            return false;
        }
    }
    reach->cells[index] |= CELL_CAN_MATCH;
    return true;
}

bool rule_can_match(const Reachability *reach, const Rule *rule) {
    for (uint32_t p = 0; p < rule->pattern_count; p++) {
        for (uint32_t i = 0; i < rule->patterns[p].cell_count; i++) {
            if (!cell_can_match(reach, rule->patterns[p].cells[i])) {
                return false;
            }
        }
    }
    return true;
}

static void mark_existing(Reachability *reach, ObjectSet set) {
    for (uint32_t i = 0; i < set.count; i++) {
        reach->exists[set.objects[i]] = true;
    }
}

static void mark_level_objects(Reachability *reach, const Level *level) {
    for (uint32_t i = 0; i < level->content_count; i++) {
        mark_existing(reach, level->contents[i]);
    }
}

static void apply_cell_effects(Reachability *reach, const Cell *cell, uint8_t applied_as) {
    const Game *game = reach->game;
    for (uint32_t i = 0; i < cell->test_count; i++) {
        const LayerTest *test = &cell->tests[i];
        reach->layers[test->layer].rules_use_motion |= test->motions || test->stationary;
    }
    mark_existing(reach, cell->added);
    mark_existing(reach, cell->random_choices);
    for (uint32_t i = 0; i < cell->random_choices.count; i++) {
        const uint16_t layer = game->objects[cell->random_choices.objects[i]].layer;
        reach->layers[layer].allows_overlap |=
            objects_on_layer(cell->added, game->layers[layer]).count > 0;
    }
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        LayerReachability *layer = &reach->layers[edit->layer];
        layer->motions |= edit->random_direction ? (1U << MOTION_ACTION) - 1 : edit->set;
        layer->rules_use_motion |=
            applied_as & (CELL_APPLIED_EARLY | CELL_APPLIED_RIGID) || edit->random_direction;
        layer->takes_rigid_marks |= edit->takes_rigid_mark && applied_as & CELL_APPLIED_RIGID;
        reach->moves_late |= edit->random_direction && applied_as & CELL_APPLIED_LATE;
    }
}

// Returns whether anything was new.
static bool apply_rule_effects(Reachability *reach, const Rule *rule, uint8_t applied_as) {
    bool is_new = false;
    applied_as |= rule->rigid ? CELL_APPLIED_RIGID : 0;
    for (uint32_t p = 0; p < rule->pattern_count; p++) {
        for (uint32_t i = 0; i < rule->patterns[p].cell_count; i++) {
            const uint32_t cell = rule->patterns[p].cells[i];
            if (cell != ELLIPSIS && (reach->cells[cell] & applied_as) != applied_as) {
                reach->cells[cell] |= applied_as;
                apply_cell_effects(reach, &reach->game->cells[cell], applied_as);
                is_new = true;
            }
        }
    }
    return is_new;
}

static bool apply_phase_effects(Reachability *reach, const RulePhase *phase,
                                bool assume_all_match) {
    const uint8_t applied_as = phase == &reach->game->late ? CELL_APPLIED_LATE : CELL_APPLIED_EARLY;
    bool is_new = false;
    for (uint32_t g = 0; g < phase->group_count; g++) {
        for (uint32_t i = 0; i < phase->groups[g].rule_count; i++) {
            const Rule *rule = &phase->groups[g].rules[i];
            if (assume_all_match || rule_can_match(reach, rule)) {
                is_new |= apply_rule_effects(reach, rule, applied_as);
            }
        }
    }
    return is_new;
}

Reachability find_reachability(const Game *game, Arena *arena) {
    Reachability reach = {game, ARENA_NEW(arena, bool, game->object_count),
                          ARENA_NEW(arena, LayerReachability, game->layer_count),
                          ARENA_NEW(arena, uint8_t, game->cell_count), false};
    for (uint32_t i = 0; i < game->level_count; i++) {
        mark_level_objects(&reach, &game->levels[i]);
        for (uint32_t j = 0; j < level_board_count(&game->levels[i]); j++) {
            mark_level_objects(&reach, &game->levels[i].world->boards[j]);
        }
    }
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        reach.layers[game->objects[game->player.set.objects[i]].layer].motions = ALL_MOTIONS;
    }
    bool is_new = true;
    for (uint32_t pass = 0; is_new; pass++) {
        is_new = apply_phase_effects(&reach, &game->early, pass == MAX_PASSES);
        is_new |= apply_phase_effects(&reach, &game->late, pass == MAX_PASSES);
    }
    return reach;
}
