// How far some objects have to travel, by the steps that the rules could ever give them.
//
// A rule allows a step wherever the fixed scenery leaves room for its pattern: a crate that is only
// pushed cannot leave a corner. Any other step is not forbidden but dear, since the rules may have
// ways that this does not see. So distances guide a search and never prove anything.
#pragma once

#include "runtime/game/game.h"
#include "src/base/arena.h"
#include "src/lang/game.h"

typedef struct {
    Arena *arena;
    const Game *game;
    const Pack *pack;
    const Word **planes; // by object, in the position that the game is in
    const Word *inside;  // every cell of the level
    uint32_t word_count; // of a plane
    uint32_t stride;     // from a cell to the one on its right
    uint32_t position_count;
    uint8_t **open;     // by layer, then position: no fixed object is there. Filled as needed
    uint8_t **fits;     // by cell of a rule, then position: likewise, it could match there
    uint32_t *queues;   // scratch
    size_t field_bytes; // used so far
    size_t most_field_bytes;
} Terrain;

typedef struct {
    Terrain *terrain;
    uint8_t *steps;    // by position: 1 << Motion for each step out of it
    uint16_t **fields; // by destination, then position. Filled as needed
    bool can_move;
} Routes;

Terrain terrain_of(const Game *game, const GameState *state, size_t most_field_bytes, Arena *arena);
Routes routes_of(Terrain *terrain, ObjectSet travellers);
uint32_t routes_measure(Routes *routes, uint32_t from, uint32_t destination);

static inline uint32_t routes_distance(Routes *routes, uint32_t from, uint32_t destination) {
    const uint16_t *known = routes->fields[destination];
    return known ? known[from] : routes_measure(routes, from, destination);
}
