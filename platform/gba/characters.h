// Boards drawn with the hardware's tiles, which GBATEK calls characters. A cache records which cell
// images are loaded in VRAM, and the maps of the backgrounds name them.
//
// An image is a square block of characters (cell_encoding.h): one at 5, 6 or 8 pixels a cell, four
// at 10, 12 or 16, and so on. Each of the two affine layers can name 256 characters, of which the
// first stays transparent.
#pragma once

#include "platform/gba/hardware.h"
#include "platform/gba/stretch.h"
#include "runtime/draw/look_grid.h"

enum {
    LAYER_CHARACTERS = 256,
    CHARACTER_COUNT = AFFINE_LAYERS * LAYER_CHARACTERS - 16, // the maps need the room of the rest
    NO_CHARACTER = 0,
};

typedef struct {
    Stretch stretch; // `first` is valid for this encoding and generation
    uint32_t generation;
    uint32_t next;        // where the search for free characters goes on
    bool has_both_layers; // the second stays off until it is needed, as it slows access to VRAM
    uint16_t first[LOOK_CAPACITY]; // of each image's characters, which follow in rows
    bool pinned[CHARACTER_COUNT];  // these are not given out again
} Characters;

// Returns how a view's cells are stored as characters. `side` is 0 if they cannot be.
Stretch characters_stretch(const Pack *pack, const View *view);
// Returns how many images an empty cache holds with that encoding.
uint32_t characters_capacity(const Stretch *stretch);

// Empties the cache, after something else has used its part of VRAM.
void characters_reset(Characters *characters);
// Empties the cache, which from then on uses only the characters from `first` to before `end`.
void characters_confine(Characters *characters, uint32_t first, uint32_t end);
// Adjusts the cache to the grid's cell size and generation. Call it after each update of the grid.
void characters_follow(Characters *characters, const LookGrid *grid);
// Loads an image that is not yet in VRAM. Returns its first character, or NO_CHARACTER if there is
// no room.
uint32_t characters_load(Characters *characters, const Looks *looks, Look look);

// To make room: unpin all, set `pinned` for the characters on screen, then evict the others.
void characters_unpin_all(Characters *characters);
void characters_evict(Characters *characters);
