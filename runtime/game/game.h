// A game in progress: the one layer above the rule engine. Play, drawing, replays and the solver
// all go through it.
//
// The engine has one board. This layer decides which board that is, and owns every way of leaving
// it: a win, a seam, a door, a flight or a goal. A level is played as a world of one map, with no
// neighbours, no doors and no hero to follow, so callers never ask which of the two they have. They
// read the fields below, each of which has a meaning for both.
#pragma once

#include "format/art.h"
#include "format/world.h"
#include "runtime/rules/engine.h"
#include "runtime/world/hero.h"

// In place of a level's number, for the memory that serves every level.
#define GAME_ANY_LEVEL UINT32_MAX

// These follow the engine's OUTCOME_ bits.
enum {
    OUTCOME_ENTERED_MAP = OUTCOME_WON << 1, // or another part of the same one, by a door
    OUTCOME_STEPPED = OUTCOME_WON << 2,     // the hero has begun a step into the next cell
};

// A door or a goal acts only once the hero has arrived, which game_end_step() says that he has.
typedef enum {
    HERO_STANDING,
    HERO_STEPPING,
    HERO_MOVED_BY_RULE, // further than one cell, which takes no time
} HeroMotion;

typedef struct World World;

// Callers read the fields. They write only the two that say so.
typedef struct {
    const Pack *pack;
    const PackLevel *level; // the level or map on the board; null until one is started
    Engine *engine;         // for reading the board, through board_query.h
    uint32_t outcomes;      // OUTCOME_ bits, gathered until a display clears them
    uint16_t legal_moves;   // 1 << MoveKind
    uint8_t again;          // an AgainState
    bool gave_up;           // the hooks ended the last turn
    bool won;

    // The game is saved whenever the player pauses, and not only at checkpoints.
    bool autosaves;
    bool needs_autosave; // cleared by whoever saves it
    // A step takes time and a held direction keeps walking, in place of key repeat.
    bool has_timed_steps;
    uint8_t hero_motion; // a HeroMotion
    uint8_t hero_facing; // 1 << a direction; 0 where the game does not track a hero
    // Other maps or a border lie round the board, which starts at this cell of the view.
    bool has_surroundings;
    uint16_t left;
    uint16_t top;

    World *world; // private to this folder
} GameState;

// ---- Setting up ----

// The size of EngineMemory's `large` that a level needs on this machine, with no fast memory.
size_t game_memory_needed(const Pack *pack, uint32_t level);
// The same on the GBA or the DS, which keep the Engine itself in their fast memory.
size_t game_console_memory_needed(const Pack *pack, uint32_t level);

// Whether all that play can change in a level is on one board, with no door or goal to leave it by.
bool game_level_is_one_board(const Pack *pack, uint32_t level);

void game_init(GameState *game, const Pack *pack, EngineMemory memory);
// Levels count from 0. `seed` is text, and seeds the random generator.
void game_start_level(GameState *game, uint32_t level, const char *seed);

// ---- Playing ----

// Undo and restart are allowed at any time, and other moves only with AGAIN_NONE. Returns this
// move's own OUTCOME_ bits. A step into another map is no turn in the map that the hero leaves, and
// reading a sign is no turn at all.
uint32_t game_play(GameState *game, Move move);
// These three follow an `again` chain, as engine.h describes.
void game_look_ahead(GameState *game);
void game_again(GameState *game);
void game_end_chain(GameState *game);
// Once a step and its `again` turns are over, takes the door or reaches the goal that is in the
// hero's cell. Returns whether there was one.
bool game_end_step(GameState *game);

// Lists the legal moves that lead onwards, which undo and restart do not, and returns their number.
uint32_t game_list_moves(const GameState *game, Move moves[MOVE_KIND_COUNT]);
// With timed steps: the direction to walk in, or HERO_NO_DIRECTION. The arguments have a bit for
// each direction that has just been pressed, and for each that is held.
uint32_t game_choose_direction(GameState *game, uint32_t pressed, uint32_t held);

static inline bool game_allows(const GameState *game, MoveKind kind) {
    return game->legal_moves >> kind & 1;
}

static inline Scalars game_scalars(const GameState *game) {
    return *engine_position(game->engine)->scalars;
}

static inline uint32_t game_moves_left(const GameState *game) {
    return moves_left(game->level, game_scalars(game));
}

static inline bool game_is_out_of_moves(const GameState *game) {
    return game->level->move_limit && game_moves_left(game) == 0;
}

// The last move that the limit allows has run its course, and has not won.
static inline bool game_is_stuck(const GameState *game) {
    return game_is_out_of_moves(game) && !game->won && game->again == AGAIN_NONE;
}

// ---- What is seen and heard ----

// The song of the place where the player is, given the one that LEVELS names for the level.
uint32_t game_song(const GameState *game, uint32_t level_song);
// The name that the author gave that place, as a message; or WORLD_NONE.
uint32_t game_place_name(const GameState *game);
const PackCamera *game_camera(const GameState *game, uint32_t art_mode);
// Its map is WORLD_NONE where the game does not track a hero.
WorldPlace game_hero_place(const GameState *game);
// Only where it does.
const WorldHero *game_world_hero(const GameState *game);
const PackHero *game_hero_objects(const GameState *game);

// The rest is for a board that has surroundings. Maps are numbered within their world.

// The board's own map is the first that is visible. Returns false past the last.
bool game_visible_map(const GameState *game, uint32_t index, WorldNeighbour *map);
const PackLevel *game_map_level(const GameState *game, uint32_t map);
// An object's plane in any map, as it is now.
const uint8_t *game_map_plane(const GameState *game, uint32_t map, uint32_t object);
// The map and the cell that lie at a cell beyond the board's edge. False if no map covers it.
bool game_locate(const GameState *game, int32_t x, int32_t y, WorldPlace *place);
// The cell that is repeated wherever no map is, as it starts. Its map is WORLD_NONE for none.
WorldPlace game_border(const GameState *game);
