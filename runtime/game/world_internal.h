// The part of a game in progress that only a world has. See world.c.
#pragma once

#include "runtime/game/game.h"

struct World {
    const PackWorld *packed; // null while a plain level is played
    // A word for each map, of the win conditions that it has a witness of; then each map's
    // position.
    uint8_t *kept;
    WorldHero world_hero;
    uint16_t map; // that is on the board
    PackHero hero;
    // Where he came into this map, and as what. Restart puts him there.
    WorldPlace entry;
    PackHero entry_hero;
};

// Null while a plain level is played.
static inline World *world_of(const GameState *game) {
    return game->world && game->world->packed ? game->world : NULL;
}

// Takes in what the engine has done, and returns its OUTCOME_ bits.
uint32_t game_take_result(GameState *game, TurnResult result);
// Loads a level or a map into the engine.
void game_load_board(GameState *game, const PackLevel *level);

// After the world's own level has been loaded.
void world_start(GameState *game);
// Keeps up with the hero after a turn, and returns OUTCOME_STEPPED if he has begun a step.
uint32_t world_follow_hero(GameState *game, uint32_t outcome);
uint32_t world_play(GameState *game, Move move);
bool world_has_hero(const GameState *game);

// A map as it was when it was last stored. The caller may change it.
Position world_kept_position(const GameState *game, uint32_t map);
// Stores the map that is on the board.
void world_store_board(const GameState *game);
// For when the caller has changed a kept position.
void world_find_witnesses(const GameState *game, uint32_t map);
// Puts the hero's map on the board as it is kept, and the hero on that. No rule runs.
void world_enter_map(GameState *game);
