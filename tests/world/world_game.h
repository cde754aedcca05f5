// Writes Tiled worlds, and games that use them, in the scratch folder. A test types each map as
// text:
//
//     . , ;  ground        # ~  blocked        ^  ground with something over it
//     *  a Crate           g  a Gem            k  a Key
#pragma once

#include "tests/maps/fixtures.h"
#include "tests/play/host_game.h"

// Tile n of the tileset is this letter, and its colour is exact_colour(n + 1).
#define WORLD_TILE_LETTERS ".,;#~^*gk"

typedef struct {
    const char *name;
    int32_t x; // in cells
    int32_t y;
    const char *rows;       // with a space between them
    const char *properties; // from text_property()
    const char *objects;    // from mark()
    bool is_unlisted;
} WorldMapSpec;

// Null parts are empty. The player has six frames, and crates, gems and keys are there to be used.
typedef struct {
    const char *prelude;
    const char *rules;
    const char *wins;
    const char *before; // lines of LEVELS
    const char *after;
} WorldGameSpec;

// Sets the tiles of the maps that are saved from now on. The size is 16 at first.
void set_world_tiles(uint32_t size, bool are_noisy);
const char *text_property(const char *name, const char *value);
// A point in the middle of a cell.
const char *point_object_xml(const char *class_name, uint32_t x, uint32_t y, const char *name,
                             const char *properties);
const char *save_world_map(WorldMapSpec map_spec);
// Saves the maps and land.world, and returns its path.
const char *save_world_maps(const WorldMapSpec *map_specs, size_t count);
#define SAVE_WORLD(...)                                                                            \
    save_world_maps((const WorldMapSpec[]){__VA_ARGS__},                                           \
                    COUNT(((const WorldMapSpec[]){__VA_ARGS__})))
// Writes a game that plays land.world, and returns its path.
const char *save_world_game(WorldGameSpec game_spec);

// Asserts that the game compiles, and returns where the hero is after the moves, as "a.tmx 3,4".
const char *place_after(const char *game, const char *moves);
json_t *replay_json(const char *game, const char *moves);
// The names in a cell of the map that the hero is in.
const char *cell_in(const json_t *answer, size_t x, size_t y);
Image shot_of(const char *game, const char *moves);

// The result is valid until the next call.
const CompiledGame *compile_game_file(const char *game, uint32_t start_level);
// Where the hero is now, in the form of place_after().
const char *place_on(const HostGame *host);
