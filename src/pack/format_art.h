// The pack's pictures.
#pragma once

#include "src/pack/format.h"

// The first entries of the palette. Index 0 in a sprite is transparent.
enum {
    PACK_COLOUR_BACKGROUND,
    PACK_COLOUR_TEXT,
    PACK_COLOUR_DIM_TEXT, // between the two above
    PACK_FIRST_ART_COLOUR,
};

enum {
    PACK_MAX_COLOURS = 256,
    PACK_SPRITE_SIZE = 5,
};

// How much of its cell a sprite hides.
typedef enum {
    PACK_COVERS_NOTHING,
    PACK_COVERS_PART,
    PACK_COVERS_ALL,
} PackCover;

typedef struct {
    PackList palette;   // uint32_t 0xRRGGBB
    PackOffset sprites; // for each object, its palette indexes in rows from the top
    PackOffset covers;  // for each object, a PackCover in a byte
} PackArt;

static inline const PackArt *pack_art(const Pack *pack) {
    return pack_at(pack, pack->art);
}

static inline const uint8_t *pack_sprite(const Pack *pack, uint32_t object) {
    return (const uint8_t *)pack_at(pack, pack_art(pack)->sprites) +
           object * PACK_SPRITE_SIZE * PACK_SPRITE_SIZE;
}

// A PackCover for each object.
static inline const uint8_t *pack_covers(const Pack *pack) {
    return pack_at(pack, pack_art(pack)->covers);
}
