// The character cache: which looks are loaded in VRAM, as characters of the affine backgrounds.
//
// A character holds 5x5 screen pixels, stretched to the hardware's 8x8 in such a way that a step
// of CHARACTER_STEP shrinks them back exactly. So a cell is one character at scale 1, and four at
// scale 2. Each of the two layers has 256 characters, of which the first stays transparent.
#pragma once

#include "platform/gba/hardware.h"
#include "runtime/draw/look_grid.h"

enum {
    CELL_SIZE = 5, // of the sprites that are shown as characters
    CHARACTER_STEP = 0x19A,
    LAYER_CHARACTERS = 256,
    CHARACTER_COUNT = AFFINE_LAYERS * LAYER_CHARACTERS,
    NO_CHARACTER = 0,
    LARGEST_TILED_SCALE = 2,
};

typedef struct {
    uint32_t scale; // these two say what `first` holds for
    uint32_t generation;
    uint32_t next;                 // where the search for free characters goes on
    uint16_t first[LOOK_CAPACITY]; // a look's characters follow this one, in rows
    bool pinned[CHARACTER_COUNT];  // these are not given out again
} Characters;

// Empties the cache, after a bitmap has been in its part of VRAM.
void characters_reset(Characters *characters);
// Forgets the looks if the grid's scale or generation has changed.
void characters_follow(Characters *characters, const LookGrid *grid);
// Loads a look that is not loaded. Returns its first character, or NO_CHARACTER if there is no
// room.
uint32_t characters_load(Characters *characters, const LookGrid *grid, const Pack *pack, Look look);

// To make room: unpin all, set `pinned` for the characters on screen, then evict the others.
void characters_unpin_all(Characters *characters);
void characters_evict(Characters *characters);
