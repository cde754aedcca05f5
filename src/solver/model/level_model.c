// Makes a model by copying the Game and replacing only the arrays that change.
#include "src/solver/model/level_model.h"

#include <string.h>

#include "src/lang/queries.h"
#include "src/solver/model/object_classes.h"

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

// The first object of each class represents the others.
static const uint16_t *find_representatives(const ObjectClasses *classes, Arena *arena) {
    uint16_t *representatives = ARENA_NEW(arena, uint16_t, classes->class_count);
    for (uint32_t object = classes->game->object_count; object-- > 0;) {
        representatives[classes->class_of[object]] = (uint16_t)object;
    }
    return representatives;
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
    const uint16_t *representatives = find_representatives(classes, arena);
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
