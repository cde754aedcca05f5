// How the board's objects look at this moment: their animation frame, the way they face, and which
// of them are moving between cells. None of this is part of the game's state.
#pragma once

#include "format/art.h"
#include "format/scenery.h"

enum {
    MAX_FLOATING_SPRITES = 32,
    MAX_CELL_FACINGS = 32,
    DEFAULT_FACING = 1, // down
    NO_SPRITE = 0xFFFF,
};

// An object that is taken out of its cell's stack of sprites and drawn over all the cells, at the
// view's scale. It is either sliding between cells, or lies above the path of one that is.
typedef struct {
    uint16_t sprite;
    uint16_t object;
    uint16_t column; // of its cell in the level
    uint16_t row;
    int16_t x; // of its top left corner, in screen pixels; it may be outside the window
    int16_t y;
} FloatingSprite;

// The facing of whichever object a layer has in a cell.
typedef struct {
    uint16_t column;
    uint16_t row;
    uint16_t layer;
    uint8_t facing;
    bool is_player;
} CellFacing;

typedef struct {
    uint32_t revision;          // changes whenever any field but idle_ms does
    uint32_t stack_revision;    // changes with the facings, and with which objects are floating
    uint32_t idle_ms;           // the animation clock; returns to 0 when all is still after a move
    uint32_t idle_frame;        // idle frames since then; stays 0 if no object is animated
    const PackScenery *scenery; // the level's, or null; `revision` changes with its frames too
    uint16_t left;              // in a world, the View's column and row of the level's first cell
    uint16_t top;
    uint16_t player_facing; // for a player that has no CellFacing
    uint8_t facing_count;
    uint8_t floating_count;
    CellFacing *cell_facings;
    FloatingSprite *floating_sprites; // sorted by object, which is the order of drawing
} Appearance;

// The sprites of one art mode.
typedef struct {
    const Pack *pack;
    const PackArtMode *mode;
} SpriteSet;

static inline SpriteSet sprite_set_for_mode(const Pack *pack, uint32_t art_mode) {
    return (SpriteSet){pack, pack_art_mode(pack, art_mode)};
}

uint32_t sprite_set_idle_sprite(SpriteSet sprite_set, uint32_t object, uint32_t facing,
                                uint32_t idle_frame);
// The object is `part` out of `whole` of the way through its walk cycle, which lasts two steps.
uint32_t sprite_set_walking_sprite(SpriteSet sprite_set, uint32_t object, uint32_t facing,
                                   uint32_t part, uint32_t whole);

uint32_t appearance_facing(const Appearance *appearance, const Pack *pack, uint32_t object,
                           uint32_t column, uint32_t row);
// Returns the sprite that an object adds to the stack of the cell that it is in. That is NO_SPRITE
// if the object is floating, or if the scenery is drawn in its place.
uint32_t appearance_sprite(const Appearance *appearance, SpriteSet sprite_set, uint32_t object,
                           uint32_t column, uint32_t row);
