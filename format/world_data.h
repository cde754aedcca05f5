// A world's data: where its maps lie, what blocks the way, and its doors, signs and towns. The same
// bytes serve every target. They are little-endian, have no padding and refer to nothing outside
// themselves, and this header also suits a machine whose int has 16 bits.
//
// A place is a map and a cell of it. There are no coordinates for the whole world: each map lists
// those that can be seen from it, so the distance between maps costs nothing.
#pragma once

#include <stdint.h>

#define WORLD_NONE 0xFFFFU // no song, no town, no sign

// A cell is a uint16_t: these bits, and the number of its picture.
#define WORLD_CELL_SOLID 0x8000U
#define WORLD_CELL_TRIGGER 0x4000U // the cell is a sign if it is solid, and otherwise a door
#define WORLD_CELL_GOAL 0x2000U
#define WORLD_CELL_PICTURE 0x1FFFU

// The largest view that any target shows, in art pixels. The hero is at its centre.
enum {
    WORLD_MAX_VIEW_WIDTH = 320,
    WORLD_MAX_VIEW_HEIGHT = 192,
};

// Numbered as the rule engine's motions are.
enum {
    WORLD_UP,
    WORLD_DOWN,
    WORLD_LEFT,
    WORLD_RIGHT,
    WORLD_DIRECTIONS,
};

// In bytes from the start of the data.
typedef uint32_t WorldOffset;

typedef struct {
    uint16_t map;
    int16_t x;
    int16_t y;
    uint16_t facing;
} WorldPlace;

// A map that can be seen from another. Its rectangle is in the cell coordinates of that other map.
typedef struct {
    int16_t x;
    int16_t y;
    uint16_t width;
    uint16_t height;
    WorldOffset cells;
    uint16_t map;
    uint16_t unused;
} WorldNeighbour;

// A cell that is a sign or a door.
typedef struct {
    int16_t x;
    int16_t y;
    uint16_t message; // a sign's text
    WorldPlace exit;  // where a door leads
} WorldTrigger;

typedef struct {
    uint32_t name_hash;     // a hash of its file name, which identifies it in saves
    WorldOffset neighbours; // WorldNeighbour; the first is the map itself
    WorldOffset triggers;   // WorldTrigger, by row and then by column
    uint16_t neighbour_count;
    uint16_t trigger_count;
    uint16_t border; // the picture for cells that no map covers
    uint16_t song;
    uint16_t town; // its index in the alphabetical list of towns
    uint16_t unused;
    WorldPlace landing; // where a flight arrives, or a save whose cell no longer exists
} WorldMap;

// The data starts with this. A WorldMap for each map follows it.
typedef struct {
    WorldOffset towns; // the uint16_t map of each town, in alphabetical order
    uint16_t town_count;
    uint16_t map_count;
    WorldPlace start;
} WorldHeader;
