// How the board's objects appear just now: their frame, their facing, and which are between cells.
// None of it is part of the game's state.
#pragma once

#include "format/art.h"
#include "format/scenery.h"

enum {
    CAST_MAX_FIGURES = 32,
    CAST_MAX_HEADINGS = 32,
    FACING_AT_FIRST = 1, // down
    NO_SPRITE = 0xFFFF,
};

// An object that is lifted out of its cell's stack and drawn over the cells, at the view's scale:
// one that slides, or one that lies above its path.
typedef struct {
    uint16_t sprite;
    uint16_t object;
    uint16_t column; // of its cell in the level
    uint16_t row;
    int16_t x; // of its top left corner, in screen pixels; it may be outside the window
    int16_t y;
} Figure;

// The facing of whichever object a layer has in a cell.
typedef struct {
    uint16_t column;
    uint16_t row;
    uint16_t layer;
    uint8_t facing;
    bool is_player;
} Heading;

typedef struct {
    uint32_t revision;          // changes with anything here but idle_ms
    uint32_t stacking;          // changes when a facing does, or the objects that are lifted
    uint32_t idle_ms;           // goes back to 0 when all is still after a move
    uint32_t beat;              // counts idle frames from then; stays 0 if no object has any
    const PackScenery *scenery; // the level's, or null; `revision` changes with its frames too
    uint16_t left;              // in a world, the cell of the View that is the level's first
    uint16_t top;
    uint16_t player_facing; // for a player that has no Heading
    uint8_t heading_count;
    uint8_t figure_count;
    Heading *headings;
    Figure *figures; // ascending by object, which is the order of drawing
} Cast;

// The sprites of one art mode.
typedef struct {
    const Pack *pack;
    const PackArtMode *mode;
} Wardrobe;

static inline Wardrobe wardrobe_of(const Pack *pack, uint32_t art_mode) {
    return (Wardrobe){pack, pack_art_mode(pack, art_mode)};
}

uint32_t wardrobe_idle_sprite(Wardrobe wardrobe, uint32_t object, uint32_t facing, uint32_t beat);
// `part` out of `whole` of the way through a walk of two steps.
uint32_t wardrobe_walking_sprite(Wardrobe wardrobe, uint32_t object, uint32_t facing, uint32_t part,
                                 uint32_t whole);

uint32_t cast_facing(const Cast *cast, const Pack *pack, uint32_t object, uint32_t column,
                     uint32_t row);
// What an object that is in that cell adds to the cell's stack: NO_SPRITE if it is a figure, or
// if scenery stands in for it.
uint32_t cast_sprite(const Cast *cast, Wardrobe wardrobe, uint32_t object, uint32_t column,
                     uint32_t row);
