#include "src/solver/model/slice.h"

#include <string.h>

#include "src/lang/queries.h"
#include "src/solver/model/likeness.h"

typedef struct {
    Arena *arena;
    const Reach *reach;
    const Likeness *likeness; // null keeps every rule that can match
    uint32_t command_flags;   // of the rules that can match
} Cutter;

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
static RuleGroup cut_group(Cutter *cutter, const RuleGroup *group, bool is_late) {
    Rule *rules = ARENA_NEW(cutter->arena, Rule, group->rule_count);
    RuleGroup cut = {rules, 0, group->random};
    for (const Rule *rule = group->rules; rule < group->rules + group->rule_count; rule++) {
        const bool can_match = reach_can_match(cutter->reach, rule);
        cutter->command_flags |= can_match ? rule_command_flags(rule) : 0;
        // A rigid rule that cannot match still counts in the numbering of rigid groups.
        if (rule->rigid ||
            (cutter->likeness ? likeness_rule_matters(cutter->likeness, rule, is_late)
                              : can_match)) {
            rules[cut.rule_count++] = without_checkpoint(rule, cutter->arena);
        }
    }
    return cut;
}

static void cut_phase(Cutter *cutter, RulePhase *phase, bool is_late) {
    RuleGroup *groups = ARENA_NEW(cutter->arena, RuleGroup, phase->group_count);
    for (uint32_t i = 0; i < phase->group_count; i++) {
        groups[i] = cut_group(cutter, &phase->groups[i], is_late);
    }
    phase->groups = groups;
}

Slice slice_whole(const Game *game, uint32_t level, Arena *arena) {
    Slice slice = {.game = *game};
    slice.game.levels = &game->levels[level];
    slice.game.level_count = 1;
    slice.game.stage_count = 0;
    slice.game.object_sound_count = 0;
    slice.game.prelude.noundo = true;
    const Reach reach = reach_of(&slice.game, arena);
    Cutter cutter = {.arena = arena, .reach = &reach};
    cut_phase(&cutter, &slice.game.early, false);
    cut_phase(&cutter, &slice.game.late, true);
    const uint32_t both = COMMAND_SAVES_POSITION | COMMAND_RESTORES_POSITION;
    // Motion that a late rule leaves for the next turn is no part of a state.
    slice.is_faithful = (cutter.command_flags & both) != both && !reach.moves_late;
    slice.restart_may_help = cutter.command_flags & COMMAND_SAVES_POSITION &&
                             game->prelude.run_rules_on_level_start && !game->prelude.norestart;
    return slice;
}

// The first object of each kind stands for the others.
static const uint16_t *find_stand_ins(const Likeness *likeness, Arena *arena) {
    uint16_t *stand_ins = ARENA_NEW(arena, uint16_t, likeness->kind_count);
    for (uint32_t object = likeness->game->object_count; object-- > 0;) {
        stand_ins[likeness->kinds[object]] = (uint16_t)object;
    }
    return stand_ins;
}

// For a set with one object a layer at most.
static ObjectSet merge(const Likeness *likeness, const uint16_t *stand_ins, ObjectSet set,
                       Arena *arena) {
    uint16_t *objects = ARENA_NEW(arena, uint16_t, set.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        if (likeness->kinds[set.objects[i]] != LIKE_NOTHING) {
            objects[count++] = stand_ins[likeness->kinds[set.objects[i]]];
        }
    }
    return (ObjectSet){objects, count};
}

static ObjectSet with_run(ObjectSet set, Layer run, Arena *arena) {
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

// In a rule that is kept, every outcome of chance is alike, so the first will do.
static void remove_chance(const Likeness *likeness, Cell *cell, Arena *arena) {
    uint32_t chosen_layer = UINT32_MAX;
    if (cell->random_choices.count) {
        const uint16_t object = cell->random_choices.objects[0];
        const uint16_t layer = likeness->game->objects[object].layer;
        if (likeness->layer_matters[layer]) {
            cell->added = with_run(cell->added, (Layer){object, 1}, arena);
            cell->removed = with_run(cell->removed, likeness->game->layers[layer], arena);
            chosen_layer = layer;
        }
        cell->random_choices.count = 0;
    }
    fix_motions(cell, chosen_layer, arena);
}

static void merge_objects(const Likeness *likeness, Game *game, Arena *arena) {
    const uint16_t *stand_ins = find_stand_ins(likeness, arena);
    Cell *cells = arena_copy(arena, game->cells, game->cell_count * sizeof *cells);
    for (uint32_t i = 0; i < game->cell_count; i++) {
        remove_chance(likeness, &cells[i], arena);
        cells[i].added = merge(likeness, stand_ins, cells[i].added, arena);
    }
    Level *level = arena_copy(arena, game->levels, sizeof *level);
    ObjectSet *contents = ARENA_NEW(arena, ObjectSet, level->content_count);
    for (uint32_t i = 0; i < level->content_count; i++) {
        contents[i] = merge(likeness, stand_ins, level->contents[i], arena);
    }
    level->contents = contents;
    game->cells = cells;
    game->levels = level;
}

Slice slice_trimmed(const Slice *whole, Arena *arena) {
    const Reach reach = reach_of(&whole->game, arena);
    Likeness likeness;
    Slice slice = *whole;
    if (!likeness_find(&likeness, &reach, arena)) {
        return slice;
    }
    Cutter cutter = {.arena = arena, .reach = &reach, .likeness = &likeness};
    cut_phase(&cutter, &slice.game.early, false);
    cut_phase(&cutter, &slice.game.late, true);
    merge_objects(&likeness, &slice.game, arena);
    // Even a change that does not matter keeps an `again` chain going, or uses up a loop's rounds.
    const bool has_loops = slice.game.early.loop_count || slice.game.late.loop_count;
    slice.is_faithful &= !(cutter.command_flags & COMMAND_ADDS_TURN) && !has_loops;
    slice.is_trimmed = true;
    return slice;
}
