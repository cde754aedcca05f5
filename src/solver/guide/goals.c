#include "src/solver/guide/goals.h"

#include "src/lang/queries.h"

typedef enum {
    RULES_THAT_WIN,
    RULES_THAT_MAKE,
    RULES_THAT_DESTROY,
} RuleKind;

static bool is_of_kind(const Game *game, const Rule *rule, RuleKind kind, ObjectSet objects) {
    int32_t gain = 0;
    for (CellWalk walk = {0}; kind != RULES_THAT_WIN && rule_next_cell(game, rule, &walk);) {
        gain += objects_meet(walk.cell->added, objects);
        gain -= cell_tests_for(walk.cell, objects) && objects_meet(walk.cell->removed, objects);
    }
    return kind == RULES_THAT_WIN ? rule_command_flags(rule) & COMMAND_WINS
                                  : gain * (kind == RULES_THAT_MAKE ? 1 : -1) > 0;
}

static void mark_tested(const Game *game, const Rule *rule, bool *marks) {
    for (CellWalk walk = {0}; rule_next_cell(game, rule, &walk);) {
        for (uint32_t i = 0; i < walk.cell->test_count; i++) {
            const ObjectSet set = walk.cell->tests[i].one_of;
            for (uint32_t j = 0; j < set.count; j++) {
                marks[set.objects[j]] = true;
            }
        }
    }
}

static uint32_t count_cells(const Terrain *terrain, uint32_t object) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < terrain->word_count; i++) {
        count += bit_count(terrain->planes[object][i]);
    }
    return count;
}

static bool is_everywhere(const Terrain *terrain, uint32_t object) {
    return count_cells(terrain, object) > terrain->position_count / 3;
}

// What else those rules ask for.
static ObjectSet partners(const Terrain *terrain, RuleKind kind, ObjectSet objects) {
    const Game *game = terrain->game;
    bool *marks = ARENA_NEW(terrain->arena, bool, game->object_count);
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
    uint16_t *found = ARENA_NEW(terrain->arena, uint16_t, game->object_count);
    uint32_t count = 0;
    for (uint16_t object = 0; object < game->object_count; object++) {
        if (marks[object] && !objects_have(objects, object) && !is_everywhere(terrain, object)) {
            found[count++] = object;
        }
    }
    return (ObjectSet){found, count};
}

typedef bool Trait(const Terrain *terrain, uint16_t object);

static bool is_player(const Terrain *terrain, uint16_t object) {
    return objects_have(terrain->game->player.set, object);
}

static bool can_change(const Terrain *terrain, uint16_t object) {
    return slot_of_object(terrain->pack, object) != PACK_NONE;
}

static ObjectFilter those(const Terrain *terrain, ObjectSet set, Trait *trait, bool wanted) {
    uint16_t *found = ARENA_NEW(terrain->arena, uint16_t, set.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        const bool exists =
            can_change(terrain, set.objects[i]) || count_cells(terrain, set.objects[i]);
        if (exists && trait(terrain, set.objects[i]) == wanted) {
            found[count++] = set.objects[i];
        }
    }
    return (ObjectFilter){{found, count}, false};
}

static void add_goal(Goals *goals, Goal goal) {
    Terrain *terrain = &goals->terrain;
    const ObjectSet player = terrain->game->player.set;
    const Routes of_wanting =
        routes_of(terrain, those(terrain, goal.wanting.set, can_change, true).set);
    const Routes of_suppliers =
        routes_of(terrain, those(terrain, goal.suppliers.set, can_change, true).set);
    goal.wanting_travel = of_wanting.can_move &&
                          (!of_suppliers.can_move || objects_meet(goal.wanting.set, player) ||
                           (goal.kind == GOAL_CLEAR && !objects_meet(goal.suppliers.set, player)));
    goal.routes = goal.wanting_travel ? of_wanting : of_suppliers;
    goal.is_about_player =
        objects_meet(goal.wanting.set, player) || objects_meet(goal.suppliers.set, player);
    LIST_PUSH(terrain->arena, &goals->list, goal);
}

// The rules are taken to need what changes brought to what does not, or else the player to the
// rest.
static void add_meeting(Goals *goals, RuleKind kind, ObjectFilter proof) {
    const Terrain *terrain = &goals->terrain;
    const ObjectSet needed = partners(terrain, kind, proof.set);
    Goal goal = {.kind = GOAL_MEET, .proof = proof};
    goal.wanting = those(terrain, needed, can_change, false);
    goal.suppliers = those(terrain, needed, can_change, true);
    if (!goal.wanting.set.count || !goal.suppliers.set.count) {
        goal.wanting = those(terrain, needed, is_player, false);
        goal.suppliers = terrain->game->player;
    }
    add_goal(goals, goal);
}

static void add_condition(Goals *goals, const WinCondition *condition) {
    const Terrain *terrain = &goals->terrain;
    Goal goal = {.wanting = condition->subject, .suppliers = condition->place};
    if (condition->quantifier == PACK_WIN_NO) {
        goal.kind = GOAL_CLEAR;
        goal.place = condition->place;
        const ObjectSet destroyers = partners(terrain, RULES_THAT_DESTROY, goal.wanting.set);
        goal.suppliers = those(terrain, destroyers, is_player, false);
        add_goal(goals, goal);
    } else if (condition->place.set.count) {
        goal.kind = condition->quantifier == PACK_WIN_ALL ? GOAL_COVER : GOAL_MEET;
        add_goal(goals, goal);
    } else if (condition->quantifier == PACK_WIN_SOME) {
        add_meeting(goals, RULES_THAT_MAKE, condition->subject);
    }
}

void goals_find(Goals *goals, const Game *game, const GameState *state, size_t memory,
                Arena *arena) {
    *goals = (Goals){.terrain = terrain_of(game, state, memory, arena)};
    goals->player_routes = routes_of(&goals->terrain, game->player.set);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        add_condition(goals, &game->win_conditions[i]);
    }
    if (!game->win_condition_count) {
        add_meeting(goals, RULES_THAT_WIN, (ObjectFilter){{game->player.set.objects, 0}, false});
    }
}
