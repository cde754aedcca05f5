// A map has 64x64 entries of a byte. The window hides all but its top 32 rows, so the next map
// starts where those end.
#include "platform/gba/tile_map.h"

enum {
    FIRST_MAP_BLOCK = AFFINE_LAYERS * VRAM_CHARACTER_BLOCK / VRAM_MAP_BLOCK,
    MAP_ROW_BYTES = 64,
    MAP_ROW_PAIRS = MAP_ROW_BYTES / 2,
    MAP_PAIRS = VRAM_MAP_BLOCK / 2,
};

_Static_assert((FIRST_MAP_BLOCK + 2 * AFFINE_LAYERS) * VRAM_MAP_BLOCK <= VRAM_SECOND_PAGE,
               "the maps end before the second bitmap page");

typedef struct {
    volatile uint16_t *maps; // one layer's, then the other's
    uint32_t scale;
    Characters *characters;
    const LookGrid *grid;
    const Pack *pack;
} Placing;

static uint32_t map_block(uint32_t buffer, uint32_t layer) {
    return FIRST_MAP_BLOCK + buffer * AFFINE_LAYERS + layer;
}

static uint16_t *map_of(uint32_t buffer, uint32_t layer) {
    return VRAM + map_block(buffer, layer) * MAP_PAIRS;
}

static bool place_cell(void *context, uint32_t column, uint32_t row, Look look) {
    const Placing *placing = context;
    if (look >= LOOK_CAPACITY) {
        return false;
    }
    uint32_t first = placing->characters->first[look];
    if (first == NO_CHARACTER) {
        first = characters_load(placing->characters, placing->grid, placing->pack, look);
    }
    uint32_t layer = first / LAYER_CHARACTERS;
    uint32_t entry = first % LAYER_CHARACTERS;
    volatile uint16_t *own = placing->maps + layer * MAP_PAIRS;
    volatile uint16_t *other = placing->maps + (1 - layer) * MAP_PAIRS;
    if (placing->scale == 1) {
        uint32_t at = row * MAP_ROW_PAIRS + column / 2;
        uint32_t shift = column % 2 * 8;
        own[at] = (uint16_t)((own[at] & 0xFF00U >> shift) | entry << shift);
        other[at] &= (uint16_t)(0xFF00U >> shift);
    } else {
        uint32_t at = 2 * row * MAP_ROW_PAIRS + column;
        own[at] = (uint16_t)(entry | (entry + 1) << 8);
        own[at + MAP_ROW_PAIRS] = (uint16_t)((entry + 2) | (entry + 3) << 8);
        other[at] = NO_CHARACTER;
        other[at + MAP_ROW_PAIRS] = NO_CHARACTER;
    }
    return first != NO_CHARACTER;
}

bool tile_map_draw(uint32_t buffer, Surface *surface, const LookGrid *grid, Characters *characters,
                   const Pack *pack) {
    characters_follow(characters, grid);
    Placing placing = {map_of(buffer, 0), grid->view.scale, characters, grid, pack};
    return surface_paint(surface, grid, place_cell, &placing);
}

void tile_map_pin(uint32_t buffer, const View *view, Characters *characters) {
    uint32_t width = view->columns * view->scale;
    uint32_t height = view->rows * view->scale;
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        const uint8_t *entries = (const uint8_t *)map_of(buffer, layer);
        bool *pinned = &characters->pinned[layer * LAYER_CHARACTERS];
        for (uint32_t y = 0; y < height; y++, entries += MAP_ROW_BYTES) {
            for (uint32_t x = 0; x < width; x++) {
                pinned[entries[x]] = true;
            }
        }
    }
}

LcdSetup tile_map_setup(uint32_t buffer, const View *view) {
    LcdSetup setup = lcd_setup_for(view);
    setup.mode = DISPCNT_AFFINE_TILES | DISPCNT_BG2 | DISPCNT_BG3;
    setup.step = CHARACTER_STEP;
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        setup.backgrounds[layer] =
            (uint16_t)(BGCNT_64_BY_64 | layer << BGCNT_CHARACTER_BLOCK_SHIFT |
                       map_block(buffer, layer) << BGCNT_MAP_BLOCK_SHIFT);
    }
    return setup;
}
