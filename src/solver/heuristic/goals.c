// Finds a level's goals, and measures how far a board is from meeting them.
#include "src/solver/heuristic/heuristic.h"

#include "runtime/base/integers.h"
#include "src/lang/queries.h"

// ---- Finding the goals ----

typedef enum {
    RULES_THAT_WIN,
    RULES_THAT_MAKE,
    RULES_THAT_DESTROY,
} RuleKind;

static bool is_of_kind(const Game *game, const Rule *rule, RuleKind kind, ObjectSet objects) {
    int32_t gain = 0;
    for (CellIterator walk = {0}; kind != RULES_THAT_WIN && rule_next_cell(game, rule, &walk);) {
        gain += objects_intersect(walk.cell->added, objects);
        gain -=
            cell_tests_for(walk.cell, objects) && objects_intersect(walk.cell->removed, objects);
    }
    return kind == RULES_THAT_WIN ? rule_command_flags(rule) & COMMAND_WINS
                                  : gain * (kind == RULES_THAT_MAKE ? 1 : -1) > 0;
}

static void mark_tested(const Game *game, const Rule *rule, bool *marks) {
    for (CellIterator walk = {0}; rule_next_cell(game, rule, &walk);) {
        for (uint32_t i = 0; i < walk.cell->test_count; i++) {
            const ObjectSet set = walk.cell->tests[i].one_of;
            for (uint32_t j = 0; j < set.count; j++) {
                marks[set.objects[j]] = true;
            }
        }
    }
}

static uint32_t count_cells(const LevelLayout *layout, uint32_t object) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->word_count; i++) {
        count += bit_count(layout->planes[object][i]);
    }
    return count;
}

// The other objects that the rules of a kind test for, leaving out those that are nearly
// everywhere.
static ObjectSet other_objects_tested(const LevelLayout *layout, RuleKind kind, ObjectSet objects) {
    const Game *game = layout->game;
    bool *marks = ARENA_NEW(layout->arena, bool, game->object_count);
    for (const RulePhase *phase = &game->early; phase;
         phase = phase == &game->late ? NULL : &game->late) {
        for (const RuleGroup *group = phase->groups; group < phase->groups + phase->group_count;
             group++) {
            for (uint32_t i = 0; i < group->rule_count; i++) {
                if (is_of_kind(game, &group->rules[i], kind, objects)) {
                    mark_tested(game, &group->rules[i], marks);
                }
            }
        }
    }
    uint16_t *found = ARENA_NEW(layout->arena, uint16_t, game->object_count);
    uint32_t count = 0;
    for (uint16_t object = 0; object < game->object_count; object++) {
        if (marks[object] && !objects_contain(objects, object) &&
            count_cells(layout, object) <= layout->cell_count / 3) {
            found[count++] = object;
        }
    }
    return (ObjectSet){found, count};
}

typedef bool ObjectTest(const LevelLayout *layout, uint16_t object);

static bool is_player(const LevelLayout *layout, uint16_t object) {
    return objects_contain(layout->game->player.set, object);
}

static bool can_change(const LevelLayout *layout, uint16_t object) {
    return slot_of_object(layout->pack, object) != PACK_NONE;
}

static ObjectFilter objects_where(const LevelLayout *layout, ObjectSet set, ObjectTest *test,
                                  bool wanted) {
    uint16_t *found = ARENA_NEW(layout->arena, uint16_t, set.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        const bool exists =
            can_change(layout, set.objects[i]) || count_cells(layout, set.objects[i]);
        if (exists && test(layout, set.objects[i]) == wanted) {
            found[count++] = set.objects[i];
        }
    }
    return (ObjectFilter){{found, count}, false};
}

static void add_goal(Goals *goals, Goal goal) {
    LevelLayout *layout = &goals->layout;
    const ObjectSet player = layout->game->player.set;
    const DistanceMaps of_targets =
        distance_maps_for(layout, objects_where(layout, goal.targets.set, can_change, true).set);
    const DistanceMaps of_sources =
        distance_maps_for(layout, objects_where(layout, goal.sources.set, can_change, true).set);
    goal.targets_move = of_targets.can_move &&
                        (!of_sources.can_move || objects_intersect(goal.targets.set, player) ||
                         (goal.kind == GOAL_CLEAR && !objects_intersect(goal.sources.set, player)));
    goal.distances = goal.targets_move ? of_targets : of_sources;
    goal.is_about_player =
        objects_intersect(goal.targets.set, player) || objects_intersect(goal.sources.set, player);
    LIST_PUSH(layout->arena, &goals->list, goal);
}

// Guesses that those rules need the objects that can change to be brought to those that cannot. If
// either kind is missing, the player is to be brought to the others.
static void add_meeting_goal(Goals *goals, RuleKind kind, ObjectFilter result_objects) {
    const LevelLayout *layout = &goals->layout;
    const ObjectSet needed = other_objects_tested(layout, kind, result_objects.set);
    Goal goal = {.kind = GOAL_MEET, .result_objects = result_objects};
    goal.targets = objects_where(layout, needed, can_change, false);
    goal.sources = objects_where(layout, needed, can_change, true);
    if (!goal.targets.set.count || !goal.sources.set.count) {
        goal.targets = objects_where(layout, needed, is_player, false);
        goal.sources = layout->game->player;
    }
    add_goal(goals, goal);
}

static void add_condition(Goals *goals, const WinCondition *condition) {
    const LevelLayout *layout = &goals->layout;
    Goal goal = {.targets = condition->subject, .sources = condition->place};
    if (condition->quantifier == PACK_WIN_NO) {
        goal.kind = GOAL_CLEAR;
        goal.place = condition->place;
        const ObjectSet destroyers =
            other_objects_tested(layout, RULES_THAT_DESTROY, goal.targets.set);
        goal.sources = objects_where(layout, destroyers, is_player, false);
        add_goal(goals, goal);
    } else if (condition->place.set.count) {
        goal.kind = condition->quantifier == PACK_WIN_ALL ? GOAL_COVER : GOAL_MEET;
        add_goal(goals, goal);
    } else if (condition->quantifier == PACK_WIN_SOME) {
        add_meeting_goal(goals, RULES_THAT_MAKE, condition->subject);
    }
}

void goals_find(Goals *goals, const Game *game, const GameState *state, size_t memory,
                Arena *arena) {
    *goals = (Goals){.layout = level_layout_of(game, state, memory, arena)};
    goals->player_distances = distance_maps_for(&goals->layout, game->player.set);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        add_condition(goals, &game->win_conditions[i]);
    }
    if (!game->win_condition_count) {
        add_meeting_goal(goals, RULES_THAT_WIN,
                         (ObjectFilter){{game->player.set.objects, 0}, false});
    }
}

// ---- The estimate ----

enum {
    // Cells beyond these are counted, but not measured.
    MAX_CELLS_MEASURED = 32,
    // As distances: a target that has no source yet, and a board with no player.
    COST_OF_MISSING = 8,
    COST_OF_NO_PLAYER = 50,
    FAR = UINT16_MAX,
};

typedef struct {
    uint32_t count;
    uint32_t listed;
    uint32_t positions[MAX_CELLS_MEASURED];
} CellList;

ALWAYS_INLINE Word cells_of(const LevelLayout *layout, ObjectFilter filter, uint32_t word) {
    const Word invert = filter.needs_all ? ALL_BITS : 0;
    Word any = 0;
    for (uint32_t i = 0; i < filter.set.count; i++) {
        any |= layout->planes[filter.set.objects[i]][word] ^ invert;
    }
    return any ^ invert;
}

ALWAYS_INLINE void add_cells(CellList *cells, uint32_t word, Word bits) {
    for (; bits && cells->listed < MAX_CELLS_MEASURED; bits &= bits - 1) {
        cells->positions[cells->listed++] = word * WORD_BITS + lowest_bit(bits);
        cells->count++;
    }
    cells->count += bits ? bit_count(bits) : 0;
}

// Lists the targets and sources that are not yet together. Returns whether any are.
static bool list_goal_cells(const LevelLayout *layout, const Goal *goal, CellList *targets,
                            CellList *sources) {
    Word any_met = 0;
    targets->count = targets->listed = sources->count = sources->listed = 0;
    for (uint32_t word = 0; word < layout->word_count; word++) {
        Word target_bits = cells_of(layout, goal->targets, word);
        const Word source_bits = cells_of(layout, goal->sources, word);
        const Word met = goal->kind == GOAL_CLEAR ? 0 : target_bits & source_bits;
        if (goal->place.set.count) {
            target_bits &= cells_of(layout, goal->place, word);
        }
        add_cells(targets, word, target_bits & ~met);
        add_cells(sources, word, source_bits & ~met);
        any_met |=
            goal->result_objects.set.count ? cells_of(layout, goal->result_objects, word) : met;
    }
    return any_met;
}

// The source nearest to a target, by its place in the list.
ALWAYS_INLINE uint32_t nearest(Goal *goal, uint32_t position, const CellList *sources,
                               uint32_t *distance) {
    uint32_t best = 0;
    *distance = FAR;
    for (uint32_t i = 0; i < sources->listed; i++) {
        const uint32_t other = sources->positions[i];
        const uint32_t each = goal->targets_move
                                  ? distance_between(&goal->distances, position, other)
                                  : distance_between(&goal->distances, other, position);
        best = each < *distance ? i : best;
        *distance = each < *distance ? each : *distance;
    }
    return best;
}

// Pairs them off greedily, which reorders the sources.
static uint32_t total_distance(Goal *goal, const CellList *targets, CellList *sources) {
    const bool each_has_own = goal->kind == GOAL_COVER;
    const uint32_t listed = sources->listed;
    uint32_t total = 0;
    uint32_t least = FAR;
    uint32_t measured = 0;
    for (; measured < targets->listed && sources->listed && goal->distances.can_move; measured++) {
        uint32_t distance = 0;
        const uint32_t chosen = nearest(goal, targets->positions[measured], sources, &distance);
        total += distance;
        least = min_u32(least, distance);
        if (each_has_own) {
            const uint32_t position = sources->positions[chosen];
            sources->positions[chosen] = sources->positions[--sources->listed];
            sources->positions[sources->listed] = position;
        }
    }
    sources->listed = listed;
    if (goal->kind == GOAL_MEET) {
        return measured ? least : COST_OF_MISSING;
    }
    return total + (targets->count - measured) * COST_OF_MISSING;
}

static uint32_t find_player(const Goals *goals) {
    const LevelLayout *layout = &goals->layout;
    for (uint32_t word = 0; word < layout->word_count; word++) {
        const Word bits = cells_of(layout, goals->layout.game->player, word);
        if (bits) {
            return word * WORD_BITS + lowest_bit(bits);
        }
    }
    return UINT32_MAX;
}

static uint32_t nearest_distance(DistanceMaps *distances, uint32_t player, const CellList *cells,
                                 uint32_t least) {
    for (uint32_t i = 0; i < cells->listed; i++) {
        least = min_u32(least, distance_between(distances, cells->positions[i], player));
    }
    return least;
}

Estimate estimate_board(Goals *goals) {
    const uint32_t player = find_player(goals);
    Estimate estimate = {.player_distance = FAR};
    for (uint32_t i = 0; i < goals->list.count; i++) {
        Goal *goal = &goals->list.items[i];
        CellList targets;
        CellList sources;
        const bool any_met = list_goal_cells(&goals->layout, goal, &targets, &sources);
        if (goal->kind == GOAL_MEET ? any_met : !targets.count) {
            continue;
        }
        estimate.unmet += goal->kind == GOAL_MEET ? 1 : targets.count;
        estimate.distance += total_distance(goal, &targets, &sources);
        if (player != UINT32_MAX && !goal->is_about_player) {
            const bool fetches = !goal->targets_move && goal->distances.can_move && sources.listed;
            estimate.player_distance =
                nearest_distance(&goals->player_distances, player, fetches ? &sources : &targets,
                                 estimate.player_distance);
        }
    }
    estimate.player_distance = estimate.player_distance == FAR ? 0 : estimate.player_distance;
    estimate.distance += player == UINT32_MAX ? COST_OF_NO_PLAYER : 0;
    return estimate;
}
