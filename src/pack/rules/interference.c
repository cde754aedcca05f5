// Finds whether applying one match of a rule can affect another. Two matches may overlap on the
// board, so any two of the rule's cells may fall on the same board cell, and every pair is checked.
// If no pair interferes, the engine can apply all the matches at once.
#include "src/pack/rules/cells.h"

#include "src/lang/queries.h"

enum {
    // Cells are compared in pairs, so a longer rule is assumed to interfere with itself.
    MAX_CELLS_COMPARED = 32,
};

static bool tests_conflict(const LayerTest *test, const LayerTest *other,
                           const Reachability *reach) {
    if ((test->motions || test->stationary) && (other->motions || other->stationary) &&
        test->motions != other->motions) {
        return true;
    }
    return !reach->layers[test->layer].allows_overlap &&
           !objects_intersect(test->one_of, other->one_of);
}

static bool excludes(const Cell *cell, const Cell *other, const Reachability *reach) {
    for (uint32_t i = 0; i < cell->test_count; i++) {
        const LayerTest *test = &cell->tests[i];
        const LayerTest *counterpart = cell_test_of(other, test->layer);
        if ((counterpart && tests_conflict(test, counterpart, reach)) ||
            objects_are_subset(test->one_of, other->forbidden)) {
            return true;
        }
    }
    return false;
}

static bool removes(const Cell *cell, uint32_t layer, ObjectSet objects) {
    const LayerTest *test = cell_test_of(cell, layer);
    for (uint32_t i = 0; i < objects.count; i++) {
        const uint16_t object = objects.objects[i];
        if (objects_contain(cell->removed, object) && !objects_contain(cell->added, object) &&
            (!test || objects_contain(test->one_of, object))) {
            return true;
        }
    }
    return false;
}

static bool objects_disturb(const Cell *cell, const Cell *other, uint32_t layer,
                            const Reachability *reach) {
    const ObjectSet added = objects_on_layer(cell->added, reach->game->layers[layer]);
    const ObjectSet others_added = objects_on_layer(other->added, reach->game->layers[layer]);
    const LayerTest *test = cell_test_of(other, layer);
    if (reach->layers[layer].allows_overlap || objects_intersect(added, other->forbidden)) {
        return true;
    }
    if (added.count) {
        return (test && !objects_intersect(added, test->one_of)) ||
               (objects_intersect(added, other->removed) &&
                !objects_intersect(added, others_added));
    }
    return objects_intersect(others_added, cell->removed) ||
           (test && removes(cell, layer, test->one_of));
}

static bool motion_disturbs(const MotionEdit *edit, const Cell *other) {
    const LayerTest *test = cell_test_of(other, edit->layer);
    const MotionBits lost = edit->cleared & (MotionBits)~edit->set;
    if (test && (test->motions & lost || (test->stationary && edit->set))) {
        return true;
    }
    for (uint32_t i = 0; i < other->motion_edit_count; i++) {
        const MotionEdit *counterpart = &other->motion_edits[i];
        if (counterpart->layer == edit->layer) {
            return counterpart->set & lost || edit->set & counterpart->cleared & ~counterpart->set;
        }
    }
    return false;
}

// Returns whether the cell's edits could make the other's tests fail, or could give a different
// result if the other's edits came first.
static bool edits_disturb(const Cell *cell, const Cell *other, LayerBits shared,
                          const Reachability *reach) {
    const Game *game = reach->game;
    for (uint32_t layer = objects_next_layer(game, cell->removed, 0); layer < game->layer_count;
         layer = objects_next_layer(game, cell->removed, layer + 1)) {
        if (shared & objects_bit(layer) && objects_disturb(cell, other, layer, reach)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        if (shared & motion_bit(edit->layer) && motion_disturbs(edit, other)) {
            return true;
        }
    }
    return false;
}

// Returns whether both can match the same board cell, and the first's edits then affect the second.
static bool can_disturb(const RuleCell *first, const RuleCell *second, const Reachability *reach) {
    if (!first->cell || !second->cell) {
        return false;
    }
    const LayerBits shared = first->code->writes & (second->code->reads | second->code->writes);
    return shared && !excludes(first->cell, second->cell, reach) &&
           !excludes(second->cell, first->cell, reach) &&
           (first->code->random_count || second->code->random_count ||
            edits_disturb(first->cell, second->cell, shared, reach));
}

static bool may_be_stale(const RuleAnalysis *analysis, const RuleCell *cell,
                         const Reachability *reach) {
    if (analysis->cells.count > MAX_CELLS_COMPARED) {
        return cell->pattern > 0;
    }
    for (const RuleCell *each = analysis->cells.items; each->pattern < cell->pattern; each++) {
        if (can_disturb(each, cell, reach)) {
            return true;
        }
    }
    return false;
}

// If two patterns both have edits, one that destroys its own match stops the other being applied.
static bool patterns_need_each_other(const RuleAnalysis *analysis) {
    uint32_t editing_patterns = 0;
    bool edits_own_match = false;
    for (uint32_t i = 0; i < analysis->cells.count; i++) {
        const RuleCell *each = &analysis->cells.items[i];
        editing_patterns |= each->code->writes ? 1U << each->pattern : 0;
        edits_own_match |= (each->code->writes & each->code->reads) != 0;
    }
    return edits_own_match && editing_patterns & (editing_patterns - 1);
}

static bool is_parallel(const RuleAnalysis *analysis, const Reachability *reach) {
    if (analysis->ellipsis_count || analysis->cells.count > MAX_CELLS_COMPARED) {
        return false;
    }
    for (uint32_t i = 0; i < analysis->cells.count; i++) {
        for (uint32_t j = 0; j < analysis->cells.count; j++) {
            if (i != j &&
                can_disturb(&analysis->cells.items[i], &analysis->cells.items[j], reach)) {
                return false;
            }
        }
    }
    return !patterns_need_each_other(analysis);
}

// Random numbers must be drawn in the order of the matches. Only for a vertical pattern is that
// also the order of the cells in a plane.
static bool keeps_random_order(const RuleAnalysis *analysis, const Rule *rule) {
    return analysis->random_count == 0 ||
           (analysis->random_count == 1 && rule->pattern_count == 1 &&
            rule->direction < MOTION_LEFT);
}

static void add_cell(RuleAnalysis *analysis, CellCodeCache *cache, uint32_t index, uint32_t variant,
                     uint32_t pattern) {
    RuleCell cell = {NULL, NULL, pattern};
    if (index == ELLIPSIS) {
        analysis->ellipsis_count++;
    } else {
        cell = (RuleCell){&cache->table->game->cells[index], cell_code(cache, index, variant),
                          pattern};
        analysis->has_edits |= cell.code->edits.count > 0;
        analysis->random_count += cell.code->random_count;
        analysis->destroys_match |= cell.code->destroys_match;
    }
    LIST_PUSH(cache->table->arena, &analysis->cells, cell);
}

void analyse_rule(RuleAnalysis *analysis, const Rule *rule, CellCodeCache *cache,
                  uint32_t variant) {
    const PlaneTable *table = cache->table;
    *analysis = (RuleAnalysis){.cells = {analysis->cells.items, 0, analysis->cells.capacity}};
    for (uint32_t p = 0; p < rule->pattern_count; p++) {
        for (uint32_t i = 0; i < rule->patterns[p].cell_count; i++) {
            add_cell(analysis, cache, rule->patterns[p].cells[i], variant, p);
        }
    }
    analysis->is_parallel =
        !rule->rigid && keeps_random_order(analysis, rule) && is_parallel(analysis, table->reach);
    for (uint32_t i = 0; i < analysis->cells.count && !analysis->is_parallel; i++) {
        RuleCell *each = &analysis->cells.items[i];
        if (each->cell && may_be_stale(analysis, each, table->reach)) {
            each->code =
                cell_code(cache, (uint32_t)(each->cell - table->game->cells), CELL_LEFT_SIDE_STALE);
        }
    }
}
