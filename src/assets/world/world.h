// A Tiled world, read and checked: its maps, how they join, and its doors, signs and towns. It
// knows nothing of a game's objects.
//
// This header needs no library, so the language can use it wherever it is built.
#pragma once

#include "format/world_data.h"
#include "src/assets/tiled/map.h"

enum {
    MAX_WORLD_CELLS = 1 << 21,
};

typedef struct {
    const Map *map; // the classes that only the world uses have been removed
    uint32_t name_hash;
    bool is_interior; // the world file does not list it; only a door names it
    int64_t x;        // in cells
    int64_t y;
    uint16_t *cells; // WORLD_CELL_ bits, with no picture; rows from the top
    LIST(WorldNeighbour) neighbours;
    LIST(WorldTrigger) triggers; // each one's `message` is an index into TiledWorld.signs
    WorldPlace landing;
    WorldPlace border; // the cell that is repeated outside it; its map is WORLD_NONE for none
    uint16_t group;    // the first of the maps that are joined to it by a chain of neighbours
    uint16_t town;
    File song;      // its path is null if the map names none
    bool is_silent; // its `music` is "off"
} TiledWorldMap;

typedef struct {
    const char *text;
    FilePlace place;
} TiledWorldSign;

typedef struct {
    const File *file;
    const char *name; // the file's, without folder or extension
    LIST(TiledWorldMap) maps;
    LIST(uint16_t) towns; // their maps, in alphabetical order
    LIST(TiledWorldSign) signs;
    WorldPlace start;
    // How many cells beyond a map's edges can be seen from it, or have tiles that reach into sight.
    uint32_t view_margin_x;
    uint32_t view_margin_y;
} TiledWorld;

// What the reader needs to know of the game.
typedef struct {
    // Whether a class names one of the game's objects. It is null for a world that is played by
    // itself, with no game. Then tiles are divided into cells that suit the default hero, and a
    // faulty door is only a warning.
    bool (*is_game_object)(void *context, const char *class_name);
    void *context;
    uint32_t sprite_size; // the smallest of any art mode
} WorldReadOptions;

// Reading a world needs libraries, so the compiler's caller supplies this.
typedef struct {
    // Returns null if it reports an error. The world lives in the diagnostics' arena.
    const TiledWorld *(*read)(const void *context, const File *file,
                              const WorldReadOptions *options, Diagnostics *diagnostics);
    const void *context;
} TiledWorldReader;
