// Refines the classes until they are stable: each pass splits them by what the rules that matter
// test, which may make more rules matter.
#include "src/solver/model/object_classes.h"

#include "src/lang/queries.h"

enum {
    MAX_PASSES = 24,
};

// ---- Telling apart ----

static uint32_t new_class(ObjectClasses *classes, uint16_t object) {
    classes->layer_matters[classes->game->objects[object].layer] = true;
    classes->splits++;
    return classes->class_count++;
}

static void split_classes_on_layer(ObjectClasses *classes, ObjectSet set) {
    for (uint32_t i = 0; i < set.count; i++) {
        classes->hits[classes->class_of[set.objects[i]]] += classes->reach->exists[set.objects[i]];
    }
    for (uint32_t i = 0; i < set.count; i++) {
        const uint16_t object = set.objects[i];
        const uint32_t class_id = classes->class_of[object];
        if (!classes->reach->exists[object]) {
            continue;
        }
        if (classes->hits[class_id]) {
            const bool is_whole =
                class_id != CLASS_IRRELEVANT && classes->hits[class_id] == classes->sizes[class_id];
            classes->split_targets[class_id] = is_whole ? class_id : new_class(classes, object);
            classes->hits[class_id] = 0;
        }
        classes->sizes[class_id]--;
        classes->class_of[object] = classes->split_targets[class_id];
        classes->sizes[classes->class_of[object]]++;
    }
}

// Afterwards no object of the set shares a class with one outside it, or is irrelevant.
static void split_classes(ObjectClasses *classes, ObjectSet set) {
    const Game *game = classes->game;
    while (set.count) {
        const ObjectSet part =
            objects_on_layer(set, game->layers[game->objects[set.objects[0]].layer]);
        split_classes_on_layer(classes, part);
        set = (ObjectSet){set.objects + part.count, set.count - part.count};
    }
}

// ---- What matters ----

static bool any_outside_class(const ObjectClasses *classes, ObjectSet set, uint32_t class_id) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (classes->reach->exists[set.objects[i]] &&
            classes->class_of[set.objects[i]] != class_id) {
            return true;
        }
    }
    return false;
}

static bool adding_matters(const ObjectClasses *classes, const Cell *cell, ObjectSet added) {
    for (uint32_t i = 0; i < added.count; i++) {
        const uint16_t layer = classes->game->objects[added.objects[i]].layer;
        const LayerTest *test = cell_test_of(cell, layer);
        if (test ? any_outside_class(classes, test->one_of, classes->class_of[added.objects[i]])
                 : classes->layer_matters[layer]) {
            return true;
        }
    }
    return false;
}

static bool removing_matters(const ObjectClasses *classes, const Cell *cell) {
    const Game *game = classes->game;
    for (uint32_t i = 0; i < cell->removed.count; i++) {
        const uint16_t object = cell->removed.objects[i];
        const uint16_t layer = game->objects[object].layer;
        if (classes->class_of[object] != CLASS_IRRELEVANT &&
            !objects_on_layer(cell->added, game->layers[layer]).count) {
            const LayerTest *test = cell_test_of(cell, layer);
            if (!test || objects_contain(test->one_of, object)) {
                return true;
            }
        }
    }
    return false;
}

static bool motion_matters(const ObjectClasses *classes, const Cell *cell, bool is_late) {
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        const LayerTest *test = cell_test_of(cell, edit->layer);
        const bool is_still = (is_late && !classes->reach->moves_late) ||
                              (test && test->stationary) ||
                              !classes->reach->layers[edit->layer].motions;
        const bool restates = edit->set ? test && test->motions == edit->set : is_still;
        if (classes->layer_matters[edit->layer] && (!restates || edit->random_direction)) {
            return true;
        }
    }
    return false;
}

static bool choice_matters(const ObjectClasses *classes, const Cell *cell) {
    for (uint32_t i = 0; i < cell->random_choices.count; i++) {
        const uint16_t layer = classes->game->objects[cell->random_choices.objects[i]].layer;
        if (classes->layer_matters[layer] && classes->reach->layers[layer].motions) {
            return true;
        }
    }
    return adding_matters(classes, cell, cell->random_choices);
}

static bool reads_decoration(const ObjectClasses *classes, const Cell *cell) {
    for (uint32_t i = 0; i < cell->test_count; i++) {
        if (!any_outside_class(classes, cell->tests[i].one_of, CLASS_IRRELEVANT)) {
            return true;
        }
    }
    return false;
}

// An `again` that only drives an animation is taken not to matter. That is why searching a trimmed
// model of a game that has `again` cannot prove a level unsolvable.
bool rule_affects_outcome(const ObjectClasses *classes, const Rule *rule, bool is_late) {
    if (!rule_can_match(classes->reach, rule)) {
        return false;
    }
    const uint32_t flags = rule_command_flags(rule);
    bool again_matters = flags & COMMAND_ADDS_TURN;
    for (CellIterator walk = {0}; rule_next_cell(classes->game, rule, &walk);) {
        const Cell *cell = walk.cell;
        if (adding_matters(classes, cell, cell->added) || removing_matters(classes, cell) ||
            motion_matters(classes, cell, is_late) || choice_matters(classes, cell)) {
            return true;
        }
        again_matters = again_matters && !reads_decoration(classes, cell);
    }
    return again_matters || rule->rigid || flags & COMMAND_CHANGES_OUTCOME;
}

// ---- The analysis ----

// Clearing a whole layer treats all its objects alike, so it splits no class.
static void split_by_removal(ObjectClasses *classes, ObjectSet removed) {
    const Game *game = classes->game;
    while (removed.count) {
        const Layer layer = game->layers[game->objects[removed.objects[0]].layer];
        const ObjectSet part = objects_on_layer(removed, layer);
        if (part.count < layer.object_count && any_outside_class(classes, part, CLASS_IRRELEVANT)) {
            split_classes_on_layer(classes, part);
        }
        removed = (ObjectSet){removed.objects + part.count, removed.count - part.count};
    }
}

static void split_by_rule(ObjectClasses *classes, const Rule *rule) {
    for (CellIterator walk = {0}; rule_next_cell(classes->game, rule, &walk);) {
        const Cell *cell = walk.cell;
        for (uint32_t i = 0; i < cell->test_count; i++) {
            split_classes_on_layer(classes, cell->tests[i].one_of);
        }
        split_classes(classes, cell->forbidden);
        split_by_removal(classes, cell->removed);
        if (rule->rigid) {
            split_classes(classes, cell->added); // if one is blocked, the whole group is undone
        }
    }
}

static bool choice_is_irrelevant(const ObjectClasses *classes, ObjectSet choices) {
    const Object *objects = classes->game->objects;
    bool any_layer_matters = false;
    for (uint32_t i = 0; i < choices.count; i++) {
        any_layer_matters |= classes->layer_matters[objects[choices.objects[i]].layer];
    }
    return !any_layer_matters ||
           (objects[choices.objects[0]].layer ==
                objects[choices.objects[choices.count - 1]].layer &&
            !any_outside_class(classes, choices, classes->class_of[choices.objects[0]]));
}

static bool chance_matters(const ObjectClasses *classes, const Rule *rule) {
    for (CellIterator walk = {0}; rule_next_cell(classes->game, rule, &walk);) {
        for (uint32_t i = 0; i < walk.cell->motion_edit_count; i++) {
            const MotionEdit *edit = &walk.cell->motion_edits[i];
            if (edit->random_direction && classes->layer_matters[edit->layer]) {
                return true;
            }
        }
        if (!choice_is_irrelevant(classes, walk.cell->random_choices)) {
            return true;
        }
    }
    return false;
}

// Goes from the last group to the first, because rules mostly depend on earlier ones. Returns false
// if chance affects the outcome.
static bool split_by_phase(ObjectClasses *classes, const RulePhase *phase) {
    for (uint32_t g = phase->group_count; g-- > 0;) {
        const RuleGroup *group = &phase->groups[g];
        for (const Rule *rule = group->rules; rule < group->rules + group->rule_count; rule++) {
            if (!rule_affects_outcome(classes, rule, phase == &classes->game->late)) {
                continue;
            }
            split_by_rule(classes, rule);
            if (group->random || chance_matters(classes, rule)) {
                return false;
            }
        }
    }
    return true;
}

// On a layer where something moves, every object can block it, so none is irrelevant.
static bool split_by_collisions(ObjectClasses *classes, Arena *arena) {
    for (uint32_t i = 0; i < classes->game->layer_count; i++) {
        const Layer layer = classes->game->layers[i];
        if (classes->layer_matters[i] && classes->reach->layers[i].allows_overlap) {
            return false;
        }
        if (classes->layer_matters[i] && classes->reach->layers[i].motions) {
            uint16_t *objects = ARENA_NEW(arena, uint16_t, layer.object_count);
            for (uint16_t j = 0; j < layer.object_count; j++) {
                objects[j] = (uint16_t)(layer.first_object + j);
            }
            split_classes_on_layer(classes, (ObjectSet){objects, layer.object_count});
        }
    }
    return true;
}

bool find_object_classes(ObjectClasses *classes, const Reachability *reach, Arena *arena) {
    const Game *game = reach->game;
    const uint32_t max_classes = game->object_count + 1;
    *classes = (ObjectClasses){
        .reach = reach,
        .game = game,
        .class_of = ARENA_NEW(arena, uint32_t, game->object_count),
        .class_count = 1,
        .layer_matters = ARENA_NEW(arena, bool, game->layer_count),
        .sizes = ARENA_NEW(arena, uint32_t, max_classes),
        .hits = ARENA_NEW(arena, uint32_t, max_classes),
        .split_targets = ARENA_NEW(arena, uint32_t, max_classes),
    };
    split_classes(classes, game->player.set);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        split_classes(classes, game->win_conditions[i].subject.set);
        split_classes(classes, game->win_conditions[i].place.set);
    }
    for (uint32_t pass = 0; pass < MAX_PASSES; pass++) {
        classes->splits = 0;
        if (!split_by_collisions(classes, arena) || !split_by_phase(classes, &game->late) ||
            !split_by_phase(classes, &game->early)) {
            return false;
        }
        if (!classes->splits) {
            return true;
        }
    }
    return false;
}
