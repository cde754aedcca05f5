// The part of a game in progress that only a world has. See world.c.
#pragma once

#include "runtime/game/game.h"

struct World {
    const PackWorld *packed; // null while a plain level is played
    // A word for each map, of the win conditions that it has a witness of; then each map's
    // position. With PACK_HAS_EXCHANGES, the same layout follows again for each map's start.
    uint8_t *kept;
    WorldHero world_hero;
    uint16_t map; // that is on the board
    PackHero hero;
    // Where he came into this map, and as what. Restart puts him there.
    WorldPlace entry;
    PackHero entry_hero;
    bool is_in_opening; // he has not yet gone through any seam or door
    // See exchange.c.
    bool is_exchanging;
    uint32_t carried; // a hash of what he carried when the move began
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
// A map as Restart finds it. Only with PACK_HAS_EXCHANGES. The caller may change it.
Position world_start_position(const GameState *game, uint32_t map);
// Makes every kept position, and every start, as the author drew it.
void world_reset_maps(const GameState *game);
// Stores the map that is on the board.
void world_store_board(const GameState *game);
// For when the caller has changed a kept position.
void world_find_witnesses(const GameState *game, uint32_t map);
// Puts the hero's map on the board as it is kept, and the hero on that. No rule runs.
void world_enter_map(GameState *game);
// The two halves of that. The first leaves the hero off the board.
void world_load_map(GameState *game);
void world_put_hero(GameState *game);
// Brings the hero, and the fields that callers read, up to date with a board that a save has set.
void world_resume(GameState *game, bool is_arriving);

// ---- exchange.c ----

// Call this before each move is played, and the second after each of its turns.
void exchange_begin_move(const GameState *game);
void exchange_after_turn(GameState *game, uint32_t outcome);
// A hash of what the hero carries.
uint32_t exchange_carried(const GameState *game);
// For a save that does not say which changes to a map were exchanges: keeps those that may have
// been.
void exchange_keep_traded(const GameState *game, uint32_t map);
