// A level's scenery: the pictures of its Tiled map, in the formats of GBA and DS text backgrounds.
//
// Each layer of scenery is one picture, which consoles show unscaled. It covers the level, starting
// at the top left of cell (0, 0). The order of drawing is: the background colour, the layers under
// the objects, the game's objects, the layers over them.
//
// As in the hardware's manuals, a "character" is a picture of 8x8 pixels, and a "screen entry"
// names a character with its flips and sub-palette.
//
// A layer is a grid of metatiles, and a metatile is a block of screen entries with its flips
// already worked in, so entries go to video memory as they are. A metatile is a cell where the
// cell's side is a multiple of 8, and otherwise a single character.
#pragma once

#include "format/pack.h"

// How much of the GBA's video hardware scenery may use. The rest is for objects and the status
// line.
enum {
    // The compiler flattens a map to one layer under, and one over if it has any. It keeps a second
    // layer under only where flattening would need too many characters or colours.
    PACK_SCENERY_MAX_LAYERS = 3,
    PACK_SCENERY_CHARACTER_BYTES = 32 << 10,   // 1,024 of 4 bits, or 512 of 8
    PACK_SCENERY_THREE_LAYER_BYTES = 28 << 10, // the limit when all three layers are used
    PACK_SCENERY_FIRST_COLOUR = 128, // objects may use only the palette entries below this
};

// A screen entry:  15 14 13 12 | 11     | 10     | 9 ... 0
//                  sub-palette | flip y | flip x | character
enum {
    PACK_ENTRY_CHARACTER = 0x3FF,
    PACK_ENTRY_FLIP_X = 1 << 10,
    PACK_ENTRY_FLIP_Y = 1 << 11,
    PACK_ENTRY_PALETTE_SHIFT = 12,
    PACK_CHARACTER_SIDE = 8,
    PACK_SUB_PALETTE_COLOURS = 16,
};

typedef struct {
    uint32_t end_ms;       // from the start of the animation; the last frame's is its period
    PackOffset characters; // the pixels of all the animation's characters
} PackSceneryFrame;

// A run of characters whose pixels are replaced as time passes. No entry ever changes.
typedef struct {
    uint16_t first_character;
    uint16_t character_count;
    PackList frames; // PackSceneryFrame
} PackSceneryAnimation;

typedef struct {
    uint32_t is_over;
    PackOffset metatiles; // uint16_t, in rows from the top
} PackSceneryLayer;

// Colours are those of the game's one palette, PackArt.palette, where scenery's follow the
// objects'. An 8-bit pixel is an index into it, and a 4-bit pixel is one into the entry's row
// of 16. Pixel 0 is transparent. So are character 0 and metatile 0, all over.
typedef struct {
    uint16_t columns; // of metatiles
    uint16_t rows;
    uint8_t metatile_columns; // of characters
    uint8_t metatile_rows;
    uint16_t bits_per_pixel; // 4, with the left pixel in the low half of a byte; or 8
    // The level's background object. It would hide the layers that are under, so it is not drawn.
    uint32_t hidden_object;
    PackList characters; // 32 or 64 bytes each, aligned to 4; animated ones show their first frame
    PackList metatiles;  // each is metatile_columns * metatile_rows entries, in rows from the top
    PackList layers;     // PackSceneryLayer, from the bottom up
    PackList animations; // PackSceneryAnimation, ascending; after every still character
} PackScenery;

// Null if the level has none.
static inline const PackScenery *pack_scenery(const Pack *pack, uint32_t level) {
    const PackOffset at =
        pack->scenery ? ((const PackOffset *)pack_at(pack, pack->scenery))[level] : 0;
    return at ? pack_at(pack, at) : 0;
}

// The same, given a pointer that pack_level() returned.
static inline const PackScenery *pack_level_scenery(const Pack *pack, const PackLevel *level) {
    return pack_scenery(pack, (uint32_t)(level - pack_level(pack, 0)));
}

static inline uint32_t pack_character_bytes(const PackScenery *scenery) {
    return scenery->bits_per_pixel * 8U;
}

// What an animation shows `ms` after its start.
static inline const PackSceneryFrame *
pack_scenery_frame(const Pack *pack, const PackSceneryAnimation *animation, uint32_t ms) {
    const PackSceneryFrame *frame = pack_at(pack, animation->frames.at);
    ms %= frame[animation->frames.count - 1].end_ms;
    while (frame->end_ms <= ms) {
        frame++;
    }
    return frame;
}
