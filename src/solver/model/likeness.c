#include "src/solver/model/likeness.h"

#include "src/lang/queries.h"

enum {
    MOST_PASSES = 24,
};

// ---- Telling apart ----

static uint32_t new_kind(Likeness *likeness, uint16_t object) {
    likeness->layer_matters[likeness->game->objects[object].layer] = true;
    likeness->splits++;
    return likeness->kind_count++;
}

static void tell_apart_on_layer(Likeness *likeness, ObjectSet set) {
    for (uint32_t i = 0; i < set.count; i++) {
        likeness->hits[likeness->kinds[set.objects[i]]] += likeness->reach->exists[set.objects[i]];
    }
    for (uint32_t i = 0; i < set.count; i++) {
        const uint16_t object = set.objects[i];
        const uint32_t kind = likeness->kinds[object];
        if (!likeness->reach->exists[object]) {
            continue;
        }
        if (likeness->hits[kind]) {
            const bool is_whole =
                kind != LIKE_NOTHING && likeness->hits[kind] == likeness->sizes[kind];
            likeness->successors[kind] = is_whole ? kind : new_kind(likeness, object);
            likeness->hits[kind] = 0;
        }
        likeness->sizes[kind]--;
        likeness->kinds[object] = likeness->successors[kind];
        likeness->sizes[likeness->kinds[object]]++;
    }
}

// Afterwards no object of the set is like one outside it, or like nothing.
static void tell_apart(Likeness *likeness, ObjectSet set) {
    const Game *game = likeness->game;
    while (set.count) {
        const ObjectSet part =
            objects_on_layer(set, game->layers[game->objects[set.objects[0]].layer]);
        tell_apart_on_layer(likeness, part);
        set = (ObjectSet){set.objects + part.count, set.count - part.count};
    }
}

// ---- What matters ----

static bool any_is_unlike(const Likeness *likeness, ObjectSet set, uint32_t kind) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (likeness->reach->exists[set.objects[i]] && likeness->kinds[set.objects[i]] != kind) {
            return true;
        }
    }
    return false;
}

static bool adding_matters(const Likeness *likeness, const Cell *cell, ObjectSet added) {
    for (uint32_t i = 0; i < added.count; i++) {
        const uint16_t layer = likeness->game->objects[added.objects[i]].layer;
        const LayerTest *test = cell_test_of(cell, layer);
        if (test ? any_is_unlike(likeness, test->one_of, likeness->kinds[added.objects[i]])
                 : likeness->layer_matters[layer]) {
            return true;
        }
    }
    return false;
}

static bool removing_matters(const Likeness *likeness, const Cell *cell) {
    const Game *game = likeness->game;
    for (uint32_t i = 0; i < cell->removed.count; i++) {
        const uint16_t object = cell->removed.objects[i];
        const uint16_t layer = game->objects[object].layer;
        if (likeness->kinds[object] != LIKE_NOTHING &&
            !objects_on_layer(cell->added, game->layers[layer]).count) {
            const LayerTest *test = cell_test_of(cell, layer);
            if (!test || objects_have(test->one_of, object)) {
                return true;
            }
        }
    }
    return false;
}

static bool motion_matters(const Likeness *likeness, const Cell *cell, bool is_late) {
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        const LayerTest *test = cell_test_of(cell, edit->layer);
        const bool is_still = (is_late && !likeness->reach->moves_late) ||
                              (test && test->stationary) ||
                              !likeness->reach->layers[edit->layer].motions;
        const bool restates = edit->set ? test && test->motions == edit->set : is_still;
        if (likeness->layer_matters[edit->layer] && (!restates || edit->random_direction)) {
            return true;
        }
    }
    return false;
}

static bool choice_matters(const Likeness *likeness, const Cell *cell) {
    for (uint32_t i = 0; i < cell->random_choices.count; i++) {
        const uint16_t layer = likeness->game->objects[cell->random_choices.objects[i]].layer;
        if (likeness->layer_matters[layer] && likeness->reach->layers[layer].motions) {
            return true;
        }
    }
    return adding_matters(likeness, cell, cell->random_choices);
}

static bool reads_decoration(const Likeness *likeness, const Cell *cell) {
    for (uint32_t i = 0; i < cell->test_count; i++) {
        if (!any_is_unlike(likeness, cell->tests[i].one_of, LIKE_NOTHING)) {
            return true;
        }
    }
    return false;
}

// An `again` that only drives an animation is taken not to matter, which is why a slice of a game
// that has `again` proves nothing.
bool likeness_rule_matters(const Likeness *likeness, const Rule *rule, bool is_late) {
    if (!reach_can_match(likeness->reach, rule)) {
        return false;
    }
    const uint32_t flags = rule_command_flags(rule);
    bool again_matters = flags & COMMAND_ADDS_TURN;
    for (CellWalk walk = {0}; rule_next_cell(likeness->game, rule, &walk);) {
        const Cell *cell = walk.cell;
        if (adding_matters(likeness, cell, cell->added) || removing_matters(likeness, cell) ||
            motion_matters(likeness, cell, is_late) || choice_matters(likeness, cell)) {
            return true;
        }
        again_matters = again_matters && !reads_decoration(likeness, cell);
    }
    return again_matters || rule->rigid || flags & COMMAND_CHANGES_OUTCOME;
}

// ---- The analysis ----

// A whole layer is removed alike, whatever is on it.
static void tell_removed_apart(Likeness *likeness, ObjectSet removed) {
    const Game *game = likeness->game;
    while (removed.count) {
        const Layer layer = game->layers[game->objects[removed.objects[0]].layer];
        const ObjectSet part = objects_on_layer(removed, layer);
        if (part.count < layer.object_count && any_is_unlike(likeness, part, LIKE_NOTHING)) {
            tell_apart_on_layer(likeness, part);
        }
        removed = (ObjectSet){removed.objects + part.count, removed.count - part.count};
    }
}

static void follow_rule(Likeness *likeness, const Rule *rule) {
    for (CellWalk walk = {0}; rule_next_cell(likeness->game, rule, &walk);) {
        const Cell *cell = walk.cell;
        for (uint32_t i = 0; i < cell->test_count; i++) {
            tell_apart_on_layer(likeness, cell->tests[i].one_of);
        }
        tell_apart(likeness, cell->forbidden);
        tell_removed_apart(likeness, cell->removed);
        if (rule->rigid) {
            tell_apart(likeness, cell->added); // if it is blocked, the whole group is taken back
        }
    }
}

static bool choice_is_idle(const Likeness *likeness, ObjectSet choices) {
    const Object *objects = likeness->game->objects;
    bool any_layer_matters = false;
    for (uint32_t i = 0; i < choices.count; i++) {
        any_layer_matters |= likeness->layer_matters[objects[choices.objects[i]].layer];
    }
    return !any_layer_matters ||
           (objects[choices.objects[0]].layer ==
                objects[choices.objects[choices.count - 1]].layer &&
            !any_is_unlike(likeness, choices, likeness->kinds[choices.objects[0]]));
}

static bool chance_matters(const Likeness *likeness, const Rule *rule) {
    for (CellWalk walk = {0}; rule_next_cell(likeness->game, rule, &walk);) {
        for (uint32_t i = 0; i < walk.cell->motion_edit_count; i++) {
            const MotionEdit *edit = &walk.cell->motion_edits[i];
            if (edit->random_direction && likeness->layer_matters[edit->layer]) {
                return true;
            }
        }
        if (!choice_is_idle(likeness, walk.cell->random_choices)) {
            return true;
        }
    }
    return false;
}

// From the last rule to the first, the way in which dependence mostly runs. Returns false
// if chance matters.
static bool follow_phase(Likeness *likeness, const RulePhase *phase) {
    for (uint32_t g = phase->group_count; g-- > 0;) {
        const RuleGroup *group = &phase->groups[g];
        for (const Rule *rule = group->rules; rule < group->rules + group->rule_count; rule++) {
            if (!likeness_rule_matters(likeness, rule, phase == &likeness->game->late)) {
                continue;
            }
            follow_rule(likeness, rule);
            if (group->random || chance_matters(likeness, rule)) {
                return false;
            }
        }
    }
    return true;
}

// Whatever shares a layer with something that moves is in its way.
static bool follow_layers(Likeness *likeness, Arena *arena) {
    for (uint32_t i = 0; i < likeness->game->layer_count; i++) {
        const Layer layer = likeness->game->layers[i];
        if (likeness->layer_matters[i] && likeness->reach->layers[i].is_crowded) {
            return false;
        }
        if (likeness->layer_matters[i] && likeness->reach->layers[i].motions) {
            uint16_t *objects = ARENA_NEW(arena, uint16_t, layer.object_count);
            for (uint16_t j = 0; j < layer.object_count; j++) {
                objects[j] = (uint16_t)(layer.first_object + j);
            }
            tell_apart_on_layer(likeness, (ObjectSet){objects, layer.object_count});
        }
    }
    return true;
}

bool likeness_find(Likeness *likeness, const Reach *reach, Arena *arena) {
    const Game *game = reach->game;
    const uint32_t most_kinds = game->object_count + 1;
    *likeness = (Likeness){
        .reach = reach,
        .game = game,
        .kinds = ARENA_NEW(arena, uint32_t, game->object_count),
        .kind_count = 1,
        .layer_matters = ARENA_NEW(arena, bool, game->layer_count),
        .sizes = ARENA_NEW(arena, uint32_t, most_kinds),
        .hits = ARENA_NEW(arena, uint32_t, most_kinds),
        .successors = ARENA_NEW(arena, uint32_t, most_kinds),
    };
    tell_apart(likeness, game->player.set);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        tell_apart(likeness, game->win_conditions[i].subject.set);
        tell_apart(likeness, game->win_conditions[i].place.set);
    }
    for (uint32_t pass = 0; pass < MOST_PASSES; pass++) {
        likeness->splits = 0;
        if (!follow_layers(likeness, arena) || !follow_phase(likeness, &game->late) ||
            !follow_phase(likeness, &game->early)) {
            return false;
        }
        if (!likeness->splits) {
            return true;
        }
    }
    return false;
}
