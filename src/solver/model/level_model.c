// A model is made by copying the Game and replacing only the arrays that change. To trim one, its
// objects are first sorted into classes, within which they are interchangeable for the outcome.
#include "src/solver/model/level_model.h"

#include <string.h>

#include "src/lang/queries.h"
#include "src/pack/rules/reachability.h"

// ---- Classes of objects ----
// At first every object is irrelevant, which means as good as an empty cell, except those that the
// player and the win conditions name. A rule matters if it can change the class of what a cell
// holds, or end the turn, and the objects that such a rule tests must then be told apart too.
// Shadows, wall trims, the way that a player faces, and random choices between such things are
// never split off.
//
// The classes are refined until they are stable. Each pass splits them by what the rules that
// matter test, which may make more rules matter.

enum {
    CLASS_IRRELEVANT = 0,
    MAX_PASSES = 24,
};

typedef struct {
    const Reachability *reach;
    const Game *game;
    uint32_t *class_of; // by object
    uint32_t class_count;
    bool *layer_matters;
    // Scratch space for splitting classes. The arrays are indexed by class.
    uint32_t *sizes;
    uint32_t *hits;
    uint32_t *split_targets;
    uint32_t splits;
} ObjectClasses;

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
static bool rule_affects_outcome(const ObjectClasses *classes, const Rule *rule, bool is_late) {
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

// Returns false if the level is better searched as it is, because chance affects its outcome or the
// analysis would take too long.
static bool find_object_classes(ObjectClasses *classes, const Reachability *reach, Arena *arena) {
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

// ---- Models ----

typedef struct {
    Arena *arena;
    const Reachability *reach;
    const ObjectClasses *classes; // null keeps every rule that can match
    uint32_t command_flags;       // of the rules that can match
} RuleFilter;

// A command that saves the position is replaced by one that does nothing here. It is not simply
// dropped, because the number of a turn's commands can decide whether an `again` chain goes on.
static Rule without_checkpoint(const Rule *rule, Arena *arena) {
    Rule copy = *rule;
    if (rule_command_flags(rule) & COMMAND_SAVES_POSITION) {
        RuleCommand *commands =
            arena_copy(arena, rule->commands, rule->command_count * sizeof *commands);
        for (uint32_t i = 0; i < rule->command_count; i++) {
            if (RULE_COMMANDS[commands[i].command].flags & COMMAND_SAVES_POSITION) {
                commands[i] = (RuleCommand){PACK_COMMAND_MESSAGE, 0};
            }
        }
        copy.commands = commands;
    }
    return copy;
}

// Groups stay even when emptied, so that loops keep their numbers.
static RuleGroup filter_group(RuleFilter *filter, const RuleGroup *group, bool is_late) {
    Rule *rules = ARENA_NEW(filter->arena, Rule, group->rule_count);
    RuleGroup kept = {rules, 0, group->random};
    for (const Rule *rule = group->rules; rule < group->rules + group->rule_count; rule++) {
        const bool can_match = rule_can_match(filter->reach, rule);
        filter->command_flags |= can_match ? rule_command_flags(rule) : 0;
        // A rigid rule is kept even if it cannot match, as it counts in the numbering of rigid
        // groups.
        if (rule->rigid ||
            (filter->classes ? rule_affects_outcome(filter->classes, rule, is_late) : can_match)) {
            rules[kept.rule_count++] = without_checkpoint(rule, filter->arena);
        }
    }
    return kept;
}

static void filter_phase(RuleFilter *filter, RulePhase *phase, bool is_late) {
    RuleGroup *groups = ARENA_NEW(filter->arena, RuleGroup, phase->group_count);
    for (uint32_t i = 0; i < phase->group_count; i++) {
        groups[i] = filter_group(filter, &phase->groups[i], is_late);
    }
    phase->groups = groups;
}

LevelModel level_model_whole(const Game *game, uint32_t level, Arena *arena) {
    LevelModel model = {.game = *game};
    model.game.levels = &game->levels[level];
    model.game.level_count = 1;
    model.game.stage_count = 0;
    model.game.object_sound_count = 0;
    model.game.prelude.noundo = true;
    const Reachability reach = find_reachability(&model.game, arena);
    RuleFilter filter = {.arena = arena, .reach = &reach};
    filter_phase(&filter, &model.game.early, false);
    filter_phase(&filter, &model.game.late, true);
    const uint32_t both = COMMAND_SAVES_POSITION | COMMAND_RESTORES_POSITION;
    // A search state holds only the board: not a checkpoint, nor motion left over by a late rule.
    model.is_exact = (filter.command_flags & both) != both && !reach.moves_late;
    model.restart_may_help = filter.command_flags & COMMAND_SAVES_POSITION &&
                             game->prelude.run_rules_on_level_start && !game->prelude.norestart;
    return model;
}

// Replaces each object by its representative. The set must have at most one object on each layer.
static ObjectSet to_representatives(const ObjectClasses *classes, const uint16_t *representatives,
                                    ObjectSet set, Arena *arena) {
    uint16_t *objects = ARENA_NEW(arena, uint16_t, set.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        if (classes->class_of[set.objects[i]] != CLASS_IRRELEVANT) {
            objects[count++] = representatives[classes->class_of[set.objects[i]]];
        }
    }
    return (ObjectSet){objects, count};
}

static ObjectSet with_object_range(ObjectSet set, Layer run, Arena *arena) {
    const ObjectSet overlap = objects_on_layer(set, run);
    const uint32_t before = (uint32_t)(overlap.objects - set.objects);
    const uint32_t after = set.count - before - overlap.count;
    uint16_t *objects = ARENA_NEW(arena, uint16_t, before + run.object_count + after);
    memcpy(objects, set.objects, before * sizeof *objects);
    for (uint16_t i = 0; i < run.object_count; i++) {
        objects[before + i] = (uint16_t)(run.first_object + i);
    }
    memcpy(objects + before + run.object_count, overlap.objects + overlap.count,
           after * sizeof *objects);
    return (ObjectSet){objects, before + run.object_count + after};
}

// Leaves out random directions, and clears the motion of `layer` unless that is UINT32_MAX.
static void fix_motions(Cell *cell, uint32_t layer, Arena *arena) {
    MotionEdit *edits = ARENA_NEW(arena, MotionEdit, cell->motion_edit_count + 1);
    uint32_t count = 0;
    bool is_cleared = layer == UINT32_MAX;
    for (uint32_t i = 0; i <= cell->motion_edit_count; i++) {
        const MotionEdit *edit = i < cell->motion_edit_count ? &cell->motion_edits[i] : NULL;
        if (!is_cleared && (!edit || edit->layer >= layer)) {
            edits[count++] = (MotionEdit){.layer = (uint16_t)layer, .cleared = ALL_MOTIONS};
            is_cleared = true;
        }
        if (edit) {
            count -= edit->layer == layer;
            edits[count] = *edit;
            edits[count].cleared |= edit->layer == layer ? ALL_MOTIONS : 0;
            edits[count++].random_direction = false;
        }
    }
    cell->motion_edits = edits;
    cell->motion_edit_count = count;
}

// In a rule that is kept, every random outcome is equivalent, so the first is always taken.
static void remove_chance(const ObjectClasses *classes, Cell *cell, Arena *arena) {
    uint32_t chosen_layer = UINT32_MAX;
    if (cell->random_choices.count) {
        const uint16_t object = cell->random_choices.objects[0];
        const uint16_t layer = classes->game->objects[object].layer;
        if (classes->layer_matters[layer]) {
            cell->added = with_object_range(cell->added, (Layer){object, 1}, arena);
            cell->removed = with_object_range(cell->removed, classes->game->layers[layer], arena);
            chosen_layer = layer;
        }
        cell->random_choices.count = 0;
    }
    fix_motions(cell, chosen_layer, arena);
}

static void merge_objects(const ObjectClasses *classes, Game *game, Arena *arena) {
    // The first object of each class represents the others.
    uint16_t *representatives = ARENA_NEW(arena, uint16_t, classes->class_count);
    for (uint32_t object = game->object_count; object-- > 0;) {
        representatives[classes->class_of[object]] = (uint16_t)object;
    }
    Cell *cells = arena_copy(arena, game->cells, game->cell_count * sizeof *cells);
    for (uint32_t i = 0; i < game->cell_count; i++) {
        remove_chance(classes, &cells[i], arena);
        cells[i].added = to_representatives(classes, representatives, cells[i].added, arena);
    }
    Level *level = arena_copy(arena, game->levels, sizeof *level);
    ObjectSet *contents = ARENA_NEW(arena, ObjectSet, level->content_count);
    for (uint32_t i = 0; i < level->content_count; i++) {
        contents[i] = to_representatives(classes, representatives, level->contents[i], arena);
    }
    level->contents = contents;
    game->cells = cells;
    game->levels = level;
}

LevelModel level_model_trimmed(const LevelModel *whole, Arena *arena) {
    const Reachability reach = find_reachability(&whole->game, arena);
    ObjectClasses classes;
    LevelModel model = *whole;
    if (!find_object_classes(&classes, &reach, arena)) {
        return model;
    }
    RuleFilter filter = {.arena = arena, .reach = &reach, .classes = &classes};
    filter_phase(&filter, &model.game.early, false);
    filter_phase(&filter, &model.game.late, true);
    merge_objects(&classes, &model.game, arena);
    // Even a change that does not matter keeps an `again` chain going, or uses up a loop's rounds.
    const bool has_loops = model.game.early.loop_count || model.game.late.loop_count;
    model.is_exact &= !(filter.command_flags & COMMAND_ADDS_TURN) && !has_loops;
    model.is_trimmed = true;
    return model;
}
