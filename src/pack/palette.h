// Chooses a palette for some colours.
//
// Entries go one at a time to the colour that is worst served by those chosen so far. A
// difference that a console can show, at 5 bits a channel, always counts for more than one that it
// cannot. So a game with few colours keeps them all, and one with too many loses the least visible.
#pragma once

#include "format/art.h"
#include "src/base/arena.h"
#include "src/lang/game.h"

enum {
    RGB_BITS = 0xFFFFFF,
};

typedef struct {
    Colour colour; // first, so that a Shade sorts as its Colour does
    uint32_t uses;
    uint64_t error; // of drawing it with the palette's entry `index`
    uint8_t index;
} Shade;

typedef struct {
    Shade *shades; // the different colours, ascending
    uint32_t shade_count;
    uint32_t entries[PACK_MAX_COLOURS];
    uint32_t entry_count;
} Palette;

// Takes the colours to serve, one for each pixel. Entries are added afterwards.
void palette_count(Palette *palette, const Colour *colours, uint32_t count, Arena *arena);
void palette_add(Palette *palette, Colour colour);
// Adds entries until every colour is exact, or there are `most`.
void palette_fill(Palette *palette, uint32_t most);
// How many colours a console will show differently.
uint32_t palette_merges(const Palette *palette);
// These two are for one of the colours counted.
bool palette_is_merged(const Palette *palette, Colour colour);
uint8_t palette_index(const Palette *palette, Colour colour);
