// Characters are given out in rising order, and come free only all at once, in an eviction.
#include "platform/gba/characters.h"

#include <string.h>

enum {
    CHARACTER_SIDE = 8,
    CHARACTER_BYTES = CHARACTER_SIDE * CHARACTER_SIDE,
    LARGEST_CELL = CELL_SIZE * LARGEST_TILED_SCALE,
};

static uint16_t *character_data(uint32_t character) {
    return VRAM + character * CHARACTER_BYTES / sizeof *VRAM;
}

void characters_unpin_all(Characters *characters) {
    memset(characters->pinned, false, sizeof characters->pinned);
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        characters->pinned[layer * LAYER_CHARACTERS] = true;
    }
}

void characters_reset(Characters *characters) {
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        memset(character_data(layer * LAYER_CHARACTERS), 0, CHARACTER_BYTES);
    }
    characters_unpin_all(characters);
    characters->scale = 0;
    characters->next = 0;
}

void characters_follow(Characters *characters, const LookGrid *grid) {
    if (characters->scale != grid->view.scale || characters->generation != grid->generation) {
        characters->scale = grid->view.scale;
        characters->generation = grid->generation;
        memset(characters->first, NO_CHARACTER, sizeof characters->first);
    }
}

void characters_evict(Characters *characters) {
    for (uint32_t look = 0; look < LOOK_CAPACITY; look++) {
        if (!characters->pinned[characters->first[look]]) {
            characters->first[look] = NO_CHARACTER;
        }
    }
    characters->next = 0;
}

// Finds a run of free characters. It cannot span two layers, whose first characters are pinned.
static uint32_t allocate(Characters *characters, uint32_t count) {
    uint32_t run = 0;
    while (run < count && characters->next < CHARACTER_COUNT) {
        run = characters->pinned[characters->next++] ? 0 : run + 1;
    }
    return run == count ? characters->next - count : NO_CHARACTER;
}

// Rows and columns are both stored in the order 0 1 1 2 3 3 4 4.
static void stretch(volatile uint16_t *out, const uint8_t *pixels) {
    static const uint8_t stored_rows[CHARACTER_SIDE] = {0, 1, 1, 2, 3, 3, 4, 4};
    for (uint32_t y = 0; y < CHARACTER_SIDE; y++, out += CHARACTER_SIDE / 2) {
        const uint8_t *row = pixels + stored_rows[y] * LARGEST_CELL;
        out[0] = (uint16_t)(row[0] | row[1] << 8);
        out[1] = (uint16_t)(row[1] | row[2] << 8);
        out[2] = (uint16_t)(row[3] | row[3] << 8);
        out[3] = (uint16_t)(row[4] | row[4] << 8);
    }
}

uint32_t characters_load(Characters *characters, const LookGrid *grid, const Pack *pack,
                         Look look) {
    uint32_t scale = characters->scale;
    uint32_t first = allocate(characters, scale * scale);
    if (first == NO_CHARACTER) {
        return NO_CHARACTER;
    }
    uint16_t cell[LARGEST_CELL * LARGEST_CELL / 2];
    CellGrid layout = {{cell, LARGEST_CELL, LARGEST_CELL}, 0, 0, CELL_SIZE, scale,
                       cell_lit_lines(pack, scale)};
    cell_paint(&layout, 0, 0, &grid->looks.pictures[look * CELL_SIZE * CELL_SIZE]);
    for (uint32_t y = 0; y < scale; y++) {
        for (uint32_t x = 0; x < scale; x++) {
            stretch(character_data(first + y * scale + x),
                    (const uint8_t *)cell + (y * LARGEST_CELL + x) * CELL_SIZE);
        }
    }
    characters->first[look] = (uint16_t)first;
    return first;
}
