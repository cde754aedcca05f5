// What a level wants brought together, read from its win conditions and from the rules that win,
// or that make or destroy what those conditions name.
#pragma once

#include "src/base/list.h"
#include "src/solver/guide/routes.h"

typedef enum {
    GOAL_COVER, // each wanting cell needs a supplier of its own
    GOAL_CLEAR, // each wanting cell must go, perhaps by meeting a supplier
    GOAL_MEET,  // any wanting cell needs any supplier
} GoalKind;

typedef struct {
    GoalKind kind;
    ObjectFilter wanting;
    ObjectFilter suppliers;
    ObjectFilter place;  // where wanting cells count, for GOAL_CLEAR; or empty
    ObjectFilter proof;  // for GOAL_MEET, met once there is any of this; or empty
    bool wanting_travel; // otherwise the suppliers do
    bool is_about_player;
    Routes routes;
} Goal;

typedef struct {
    Terrain terrain;
    LIST(Goal) list;
    Routes player_routes;
} Goals;

// For a game of one level, which `state` has started. Distances are kept in about `memory` bytes.
// The goals are not to be moved afterwards.
void goals_find(Goals *goals, const Game *game, const GameState *state, size_t memory,
                Arena *arena);
