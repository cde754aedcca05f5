// A Tiled world, read and checked: its maps, how they join, and what their marks mean. It knows
// nothing of a game's objects.
//
// This header needs no library, so the language can use it wherever it is built.
#pragma once

#include "format/world_data.h"
#include "src/assets/tiled/map.h"

enum {
    MAX_WORLD_CELLS = 1 << 21,
};

typedef struct {
    const Map *map; // has only the classes that are the game's business
    uint32_t name_hash;
    bool is_interior; // only a door names it
    int64_t x;        // in cells
    int64_t y;
    uint16_t *cells; // WORLD_CELL_ bits, with no picture; rows from the top
    LIST(WorldNeighbour) neighbours;
    LIST(WorldSpot) spots; // a message is an index into Region.signs
    WorldPlace landing;
    WorldPlace border; // the cell that is repeated round it; its map is WORLD_NONE for none
    uint16_t land;     // the first of the maps that a chain of neighbours joins it to
    uint16_t town;
    File song;      // its path is null if the map names none
    bool is_silent; // it says that it has none
} RegionMap;

typedef struct {
    const char *text;
    FilePlace place;
} RegionSign;

typedef struct {
    const File *file;
    const char *name; // the file's, without folder or extension
    LIST(RegionMap) maps;
    LIST(uint16_t) towns; // their maps, in alphabetical order
    LIST(RegionSign) signs;
    WorldPlace start;
    // How many cells beyond a map's edges can be seen from it, or have tiles that reach into sight.
    uint32_t sight_across;
    uint32_t sight_down;
} Region;

// What the game has to say about its world.
typedef struct {
    // Whether a class names one of the game's objects. Null for a world that is the whole game:
    // then tiles are cut to cells that suit the default hero, and a faulty door is only a warning.
    bool (*names_object)(void *context, const char *class_name);
    void *context;
    uint32_t sprite_size; // the least
} RegionTerms;

// Reading a world needs libraries, so the compiler's caller supplies this.
typedef struct {
    // Null if it reports an error. The region lives in the diagnostics' arena.
    const Region *(*read)(const void *context, const File *file, const RegionTerms *terms,
                          Diagnostics *diagnostics);
    const void *context;
} RegionReader;
