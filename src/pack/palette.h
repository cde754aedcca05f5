// Chooses a palette for 24-bit colours.
//
// Entries are given one at a time to the colour that is worst represented by those chosen so far. A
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
    Colour colour; // it comes first, so that the struct sorts as a Colour does
    uint32_t uses;
    uint64_t error; // of drawing it with the palette's entry `index`
    uint8_t index;
} PaletteColour;

typedef struct {
    PaletteColour *colours; // the different colours, ascending
    uint32_t colour_count;
    uint32_t entries[PACK_MAX_COLOURS];
    uint32_t entry_count;
} Palette;

// Counts the colours that the palette is for, given one for each pixel. Entries are added
// afterwards.
void palette_set_pixels(Palette *palette, const Colour *pixels, uint32_t count, Arena *arena);
void palette_add(Palette *palette, Colour colour);
// Adds entries until every colour is exact, or there are `max`.
void palette_fill(Palette *palette, uint32_t max);
// How many colours a console will show differently.
uint32_t palette_merges(const Palette *palette);
// For these two, `colour` must be one of those that were counted.
bool palette_is_merged(const Palette *palette, Colour colour);
uint8_t palette_index(const Palette *palette, Colour colour);
