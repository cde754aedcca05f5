// The palette that a set of rooms share, and the part of it that each character may use. A "row" is
// a sub-palette of 16 entries.
#pragma once

#include "src/assets/tiles/tilemap.h"

enum {
    HARDWARE_COLOUR_VALUES = 1 << 15,
    COLOURS_PER_ROW = PACK_SUB_PALETTE_COLOURS - 1, // the first is transparent
    ROW_COUNT = HARDWARE_COLOURS / PACK_SUB_PALETTE_COLOURS,
};

// A hardware colour, and how much of it is seen.
typedef struct {
    uint16_t colour;
    uint32_t weight;
} WeightedColour;

typedef LIST(WeightedColour) WeightedColours;

// The colours that a character needs, or that a row has.
typedef struct {
    uint16_t count;
    uint16_t colours[COLOURS_PER_ROW];
} ColourSet;

// A run of the palette's entries.
typedef struct {
    uint32_t first;
    uint32_t count;
} PaletteRange;

typedef struct {
    uint32_t bits_per_pixel;
    uint16_t entries[HARDWARE_COLOURS];
    PaletteRange ranges[ROW_COUNT]; // the entries of each row; at 8 bits only the first is used
    uint8_t *rows;         // for each character of each room in turn, an index into `ranges`
    uint32_t colour_count; // how many different colours the rooms have
    uint64_t error;        // 0 if no colour is merged
} RoomPalette;

// Sums weights by colour. A zeroed ColourHistogram is empty.
typedef struct {
    WeightedColours weighted;
    uint16_t indexes[HARDWARE_COLOUR_VALUES]; // each colour's index in `weighted`, if it is there
} ColourHistogram;

// ---- palette.c ----

void histogram_add(ColourHistogram *histogram, WeightedColour item, Arena *arena);
// Chooses at most `max` colours that best represent the given ones, and returns how many.
uint32_t quantize_colours(const WeightedColours *weighted, uint32_t max, uint16_t *colours,
                          Arena *arena);
// Returns the index of the palette entry in `range` that is nearest to a colour.
uint32_t nearest_palette_entry(const uint16_t *palette, PaletteRange range, uint32_t colour);
// The weighted error of drawing the colours with the entries in `range`.
uint64_t quantization_error(const WeightedColours *weighted, const uint16_t *palette,
                            PaletteRange range);

RoomPalette choose_palette(Tilemap *const *tilemaps, uint32_t count, TileBudget budget,
                           Arena *arena);

// ---- sub_palettes.c ----

// Fills the rows from `first_row` up. If colours would have to be merged and `may_merge` is false,
// it gives up and leaves an error that is not 0.
void pack_sub_palettes(const WeightedColours *characters, uint32_t count, uint32_t first_row,
                       bool may_merge, RoomPalette *palette, Arena *arena);

// ---- encode.c and reports.c ----

// `rows` starts at the room's own characters.
PackOffset encode_room(const Tilemap *tilemap, const RoomPalette *palette, const uint8_t *rows,
                       Buffer *out);
void report_merges(Tilemap *const *tilemaps, uint32_t count, const RoomPalette *palette,
                   Diagnostics *diagnostics, TileResult *result);
