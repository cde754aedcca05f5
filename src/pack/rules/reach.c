#include "src/pack/rules/reach.h"

#include "src/lang/queries.h"

enum {
    // Each pass follows at least one more link of a chain of rules. After these, all are believed.
    MOST_PASSES = 12,
};

enum {
    CELL_CAN_MATCH = 1 << 0,
    CELL_HAS_ACTED = 1 << 1,
    CELL_HAS_MARKED = 1 << 2,
    CELL_HAS_ACTED_LATE = 1 << 3,
};

static bool test_can_pass(const Reach *reach, const Cell *cell, const LayerTest *test) {
    if (test->motions & (test->motions - 1) ||
        test->motions & ~reach->layers[test->layer].motions) {
        return false;
    }
    for (uint32_t i = 0; i < test->one_of.count; i++) {
        const uint16_t object = test->one_of.objects[i];
        if (reach->exists[object] && !objects_have(cell->forbidden, object)) {
            return true;
        }
    }
    return false;
}

static bool cell_can_match(const Reach *reach, uint32_t index) {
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

bool reach_can_match(const Reach *reach, const Rule *rule) {
    for (uint32_t p = 0; p < rule->pattern_count; p++) {
        for (uint32_t i = 0; i < rule->patterns[p].cell_count; i++) {
            if (!cell_can_match(reach, rule->patterns[p].cells[i])) {
                return false;
            }
        }
    }
    return true;
}

static void let_exist(Reach *reach, ObjectSet set) {
    for (uint32_t i = 0; i < set.count; i++) {
        reach->exists[set.objects[i]] = true;
    }
}

static void let_contents_exist(Reach *reach, const Level *level) {
    for (uint32_t i = 0; i < level->content_count; i++) {
        let_exist(reach, level->contents[i]);
    }
}

static void let_act(Reach *reach, const Cell *cell, uint8_t how) {
    const Game *game = reach->game;
    for (uint32_t i = 0; i < cell->test_count; i++) {
        const LayerTest *test = &cell->tests[i];
        reach->layers[test->layer].rules_use_motion |= test->motions || test->stationary;
    }
    let_exist(reach, cell->added);
    let_exist(reach, cell->random_choices);
    for (uint32_t i = 0; i < cell->random_choices.count; i++) {
        const uint16_t layer = game->objects[cell->random_choices.objects[i]].layer;
        reach->layers[layer].is_crowded |=
            objects_on_layer(cell->added, game->layers[layer]).count > 0;
    }
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        LayerReach *layer = &reach->layers[edit->layer];
        layer->motions |= edit->random_direction ? (1U << MOTION_ACTION) - 1 : edit->set;
        layer->rules_use_motion |=
            how & (CELL_HAS_ACTED | CELL_HAS_MARKED) || edit->random_direction;
        layer->takes_rigid_marks |= edit->takes_rigid_mark && how & CELL_HAS_MARKED;
        reach->moves_late |= edit->random_direction && how & CELL_HAS_ACTED_LATE;
    }
}

// Returns whether anything was new.
static bool let_rule_act(Reach *reach, const Rule *rule, uint8_t how) {
    bool is_new = false;
    how |= rule->rigid ? CELL_HAS_MARKED : 0;
    for (uint32_t p = 0; p < rule->pattern_count; p++) {
        for (uint32_t i = 0; i < rule->patterns[p].cell_count; i++) {
            const uint32_t cell = rule->patterns[p].cells[i];
            if (cell != ELLIPSIS && (reach->cells[cell] & how) != how) {
                reach->cells[cell] |= how;
                let_act(reach, &reach->game->cells[cell], how);
                is_new = true;
            }
        }
    }
    return is_new;
}

static bool let_phase_act(Reach *reach, const RulePhase *phase, bool believe_all) {
    const uint8_t how = phase == &reach->game->late ? CELL_HAS_ACTED_LATE : CELL_HAS_ACTED;
    bool is_new = false;
    for (uint32_t g = 0; g < phase->group_count; g++) {
        for (uint32_t i = 0; i < phase->groups[g].rule_count; i++) {
            const Rule *rule = &phase->groups[g].rules[i];
            if (believe_all || reach_can_match(reach, rule)) {
                is_new |= let_rule_act(reach, rule, how);
            }
        }
    }
    return is_new;
}

Reach reach_of(const Game *game, Arena *arena) {
    Reach reach = {game, ARENA_NEW(arena, bool, game->object_count),
                   ARENA_NEW(arena, LayerReach, game->layer_count),
                   ARENA_NEW(arena, uint8_t, game->cell_count), false};
    for (uint32_t i = 0; i < game->level_count; i++) {
        let_contents_exist(&reach, &game->levels[i]);
        for (uint32_t j = 0; j < level_board_count(&game->levels[i]); j++) {
            let_contents_exist(&reach, &game->levels[i].world->boards[j]);
        }
    }
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        reach.layers[game->objects[game->player.set.objects[i]].layer].motions = ALL_MOTIONS;
    }
    bool is_new = true;
    for (uint32_t pass = 0; is_new; pass++) {
        is_new = let_phase_act(&reach, &game->early, pass == MOST_PASSES);
        is_new |= let_phase_act(&reach, &game->late, pass == MOST_PASSES);
    }
    return reach;
}
