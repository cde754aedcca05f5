// The character cache: which looks are loaded in VRAM, as characters of the affine backgrounds.
//
// A look is a block of characters (stretch.h): one at 5, 6 or 8 pixels a cell, four at 10, 12 or
// 16, and so on. Each of the two layers can name 256, of which the first stays transparent.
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
    Stretch stretch; // these two say what `first` holds for
    uint32_t generation;
    uint32_t next;        // where the search for free characters goes on
    bool has_both_layers; // the second is kept off until then, since it slows all access to VRAM
    uint16_t first[LOOK_CAPACITY]; // a look's characters follow this one, in rows
    bool pinned[CHARACTER_COUNT];  // these are not given out again
} Characters;

// How a view's cells are made of characters. `side` is 0 if they cannot be.
Stretch characters_stretch(const Pack *pack, const View *view);
// How many looks of that kind an empty cache holds.
uint32_t characters_capacity(const Stretch *stretch);

// Empties the cache, after something else has been in its part of VRAM.
void characters_reset(Characters *characters);
// Empties it, and from then on gives out only the characters from `first` to before `end`.
void characters_confine(Characters *characters, uint32_t first, uint32_t end);
// Keeps up with the grid's cell size and generation. To be called after each of its updates.
void characters_follow(Characters *characters, const LookGrid *grid);
// Loads a look that is not loaded. Returns its first character, or NO_CHARACTER if there is no
// room.
uint32_t characters_load(Characters *characters, const Looks *looks, Look look);

// To make room: unpin all, set `pinned` for the characters on screen, then evict the others.
void characters_unpin_all(Characters *characters);
void characters_evict(Characters *characters);
