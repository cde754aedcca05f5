// Converts maps to the formats of tile hardware, which format/scenery.h describes. A "room" is a
// map that is being converted. This needs no library.
//
//   tiles.c          runs the steps below, and chooses between flattened and separate layers
//   stacks.c         assigns layers to backgrounds, and finds the tiles that overlap each metatile
//   paint.c          finds when a stack of tiles changes, and paints it at one of those times
//   tilemap.c        cuts the painted pixels into distinct characters and metatiles
//   palette.c        chooses 4 or 8 bits a pixel, and reduces the colours
//   sub_palettes.c   packs the characters' colours into rows of 16
//   encode.c         writes the result as a PackScenery
//   reports.c        explains merged colours, and a map that has too many characters
#pragma once

#include "format/scenery.h"
#include "src/assets/tiled/map.h"
#include "src/base/buffer.h"

enum {
    HARDWARE_COLOURS = 256,
    HARDWARE_LAYERS = 4,
};

// What the hardware allows the rooms to use.
typedef struct {
    uint32_t max_layers;
    bool prefers_separate_layers;                  // otherwise it tries flattened layers first
    uint32_t character_bytes[HARDWARE_LAYERS + 1]; // for each number of layers
    uint32_t first_colour; // the palette's entries before this one are taken
    bool is_trial;         // do not report a room that does not fit, as the caller has another way
} TileBudget;

typedef struct {
    const Map *map;
    const bool *shown_tiles; // for each tile; null shows all
    const Image *backdrop;   // lies beneath every cell; may be null
    uint32_t background;     // 0xRRGGBB: what is seen through translucent pixels

    // tiles_convert() fills in these.
    PackOffset scenery;
    const char *layer_names[HARDWARE_LAYERS];
} TileRoom;

// A colour that is drawn as another, and the first cell where it is.
typedef struct {
    uint16_t from;
    uint16_t to;
    const Map *map;
    int32_t x;
    int32_t y;
} ColourMerge;

typedef struct {
    uint16_t palette[HARDWARE_COLOURS];
    uint32_t colour_count; // from entry 0
    LIST(ColourMerge) merges;
    Image overflow_picture; // if a room has too many characters, its picture with the excess marked
} TileResult;

// Appends a PackScenery to `out` for each room. They share one palette and one number of bits a
// pixel. Returns false if it reports an error.
bool tiles_convert(TileRoom *rooms, uint32_t count, TileBudget budget, Diagnostics *diagnostics,
                   Buffer *out, TileResult *result);

// The hardware's colours are 0bbbbbgggggrrrrr.
static inline uint16_t colour_to_hardware(uint32_t rgb) {
    return (uint16_t)((rgb >> 19 & 0x1F) | (rgb >> 6 & 0x3E0) | (rgb << 7 & 0x7C00));
}

static inline uint32_t colour_from_hardware(uint32_t colour) {
    const uint32_t high = (colour & 0x1F) << 19 | (colour & 0x3E0) << 6 | (colour & 0x7C00) >> 7;
    return high | (high >> 5 & 0x070707);
}
