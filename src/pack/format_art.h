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

typedef struct {
    uint32_t sprite_size;
    PackList palette;   // uint32_t 0xRRGGBB, 256 at most
    PackOffset sprites; // for each object, sprite_size rows of sprite_size palette indexes
} PackArt;

static inline const PackArt *pack_art(const Pack *pack) {
    return pack_at(pack, pack->art);
}
