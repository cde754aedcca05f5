// Estimates how far a board is from a win, so that a search can try the promising states first.
//
// The win conditions, and the rules that win or that make or destroy what those name, give goals:
// pairs of kinds of object that must be brought together. The estimate is how far those have to
// travel. It only orders a search, and never proves anything, because the rules may have ways that
// it does not see.
#pragma once

#include "runtime/game/game.h"
#include "src/base/list.h"
#include "src/lang/game.h"

// ---- Distances ----

// The level's fixed objects, and tables made from them. A cell is named by its index in a plane.
typedef struct {
    Arena *arena;
    const Game *game;
    const Pack *pack;
    const Word **planes; // by object, in the position that the game is in
    const Word *inside;  // every cell of the level
    uint32_t word_count; // of a plane
    uint32_t stride;     // from a cell to the one on its right
    uint32_t cell_count;
    uint8_t **open;   // by layer, then cell: no fixed object is there. Filled as needed
    uint8_t **fits;   // by cell of a rule, then cell of the level: it could match there. Likewise
    uint32_t *queues; // scratch
    size_t map_bytes; // that distance maps have taken so far
    size_t max_map_bytes;
} LevelLayout;

// How far some objects are from each cell, by the steps that the rules could give them.
typedef struct {
    LevelLayout *layout;
    uint8_t *steps;  // by cell: 1 << Motion for each step out of it
    uint16_t **maps; // by destination, then cell. Filled as needed
    bool can_move;
} DistanceMaps;

LevelLayout level_layout_of(const Game *game, const GameState *state, size_t max_map_bytes,
                            Arena *arena);
DistanceMaps distance_maps_for(LevelLayout *layout, ObjectSet movers);
uint32_t fill_map_and_get_distance(DistanceMaps *distances, uint32_t from, uint32_t destination);

static inline uint32_t distance_between(DistanceMaps *distances, uint32_t from,
                                        uint32_t destination) {
    const uint16_t *known = distances->maps[destination];
    return known ? known[from] : fill_map_and_get_distance(distances, from, destination);
}

// ---- Goals ----

typedef enum {
    GOAL_COVER, // each target needs a source of its own, as each goal square needs a crate
    GOAL_CLEAR, // each target must go, perhaps by meeting a source
    GOAL_MEET,  // any one target needs any one source
} GoalKind;

typedef struct {
    GoalKind kind;
    ObjectFilter targets;
    ObjectFilter sources;
    ObjectFilter place; // for GOAL_CLEAR: targets count only here. May be empty
    // For GOAL_MEET: the goal is met once there is one of these. May be empty.
    ObjectFilter result_objects;
    bool targets_move; // otherwise the sources do
    bool is_about_player;
    DistanceMaps distances;
} Goal;

typedef struct {
    LevelLayout layout;
    LIST(Goal) list;
    DistanceMaps player_distances;
} Goals;

// For a game of one level, which `state` has started. Distances are kept in about `memory` bytes.
// The goals are not to be moved afterwards.
void goals_find(Goals *goals, const Game *game, const GameState *state, size_t memory,
                Arena *arena);

typedef struct {
    uint32_t unmet;           // targets that still need something
    uint32_t distance;        // that things must travel
    uint32_t player_distance; // from the player to the nearest thing that has to be dealt with
} Estimate;

Estimate estimate_board(Goals *goals);
