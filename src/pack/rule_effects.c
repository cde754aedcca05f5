#include "src/pack/rule_effects.h"

#include "src/lang/queries.h"

static void tally(RuleEffects *effects, ObjectSet set, int32_t gain) {
    for (uint32_t i = 0; i < set.count; i++) {
        effects->gains[set.objects[i]] += gain;
        LIST_PUSH(effects->arena, &effects->tallied, set.objects[i]);
    }
}

static void note_maybe_lost(RuleEffects *effects, const Cell *cell) {
    for (uint32_t i = 0; i < cell->removed.count; i++) {
        const uint16_t object = cell->removed.objects[i];
        const uint16_t layer = effects->game->objects[object].layer;
        const LayerTest *test = cell_test_of(cell, layer);
        // What an added object would overwrite is seldom there, and is left out.
        if (test ? test->one_of.count > 1 && objects_contain(test->one_of, object)
                 : !objects_contain(cell->forbidden, object) &&
                       !objects_on_layer(cell->added, effects->game->layers[layer]).count) {
            LIST_PUSH(effects->arena, &effects->maybe_lost, object);
        }
    }
}

void tally_rule(RuleEffects *effects, const Rule *rule) {
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        effects->gains[effects->tallied.items[i]] = 0;
    }
    effects->tallied.count = effects->maybe_lost.count = 0;
    for (CellIterator each = {0}; rule_next_cell(effects->game, rule, &each);) {
        const Cell *cell = each.cell;
        tally(effects, cell->added, 1);
        tally(effects, cell->random_choices, 1);
        for (uint32_t i = 0; i < cell->test_count; i++) {
            const ObjectSet tested = cell->tests[i].one_of;
            if (tested.count == 1 && objects_are_subset(tested, cell->removed)) {
                tally(effects, tested, -1);
            }
        }
        note_maybe_lost(effects, cell);
    }
}

bool changes_count(const RuleEffects *effects, bool of_player) {
    bool changes = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        changes |= effects->is_player[object] == of_player && effects->gains[object] != 0;
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        changes |= effects->is_player[effects->maybe_lost.items[i]] == of_player;
    }
    return changes;
}
