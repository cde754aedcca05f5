// Draws boards with tiles: first the cache of characters, and then the two kinds of map that use
// it.
//
// Characters are allocated in rising order. They are freed only all at once, in an eviction.
#include "platform/gba/characters.h"

#include <string.h>

#include "platform/gba/vram.h"

enum {
    LARGEST_CELL = 32, // too few of any larger would fit
};

Stretch characters_stretch(const Pack *pack, const View *view) {
    static const uint8_t units[] = {8, 6, 5};
    if (view->scale <= VIEW_LARGEST_FINE_SCALE && view->cell_size <= LARGEST_CELL) {
        for (uint32_t i = 0; i < sizeof units; i++) {
            if (view->cell_size % (uint32_t)units[i] == 0) {
                return stretch_for(pack, view, units[i], view->cell_size / (uint32_t)units[i]);
            }
        }
    }
    return stretch_for(pack, view, 0, 0);
}

uint32_t characters_capacity(const Stretch *stretch) {
    const uint32_t block = stretch->side * stretch->side;
    return (LAYER_CHARACTERS - 1) / block + (CHARACTER_COUNT - LAYER_CHARACTERS - 1) / block;
}

void characters_unpin_all(Characters *characters) {
    memset(characters->pinned, false, sizeof characters->pinned);
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        characters->pinned[layer * LAYER_CHARACTERS] = true;
    }
}

static void forget_looks(Characters *characters) {
    memset(characters->first, NO_CHARACTER, sizeof characters->first);
}

void characters_reset(Characters *characters) {
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        memset(vram_at(layer * LAYER_CHARACTERS * CHARACTER_BYTES), 0, CHARACTER_BYTES);
    }
    characters_unpin_all(characters);
    forget_looks(characters);
    characters->next = 0;
    characters->has_both_layers = false;
}

void characters_confine(Characters *characters, uint32_t first, uint32_t end) {
    for (uint32_t i = 0; i < CHARACTER_COUNT; i++) {
        characters->pinned[i] = i < first || i >= end;
    }
    forget_looks(characters);
    characters->next = 0;
}

// Compacting never raises an image's id, so this can be done in place.
static void renumber(Characters *characters, const Looks *looks) {
    for (uint32_t look = 0; look < LOOK_CAPACITY; look++) {
        characters->first[look] =
            look < looks->survivor_count ? characters->first[looks->former[look]] : NO_CHARACTER;
    }
}

void characters_follow(Characters *characters, const LookGrid *grid) {
    const Stretch *stretch = &characters->stretch;
    if (stretch->cell_size != grid->view.cell_size || stretch->scale != grid->view.scale) {
        characters->stretch = characters_stretch(grid->looks.wardrobe.pack, &grid->view);
        forget_looks(characters);
    } else if (grid->generation == characters->generation + 1) {
        renumber(characters, &grid->looks);
    } else if (grid->generation != characters->generation) {
        forget_looks(characters);
    }
    characters->generation = grid->generation;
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

uint32_t characters_load(Characters *characters, const Looks *looks, Look look) {
    const Stretch *stretch = &characters->stretch;
    const uint32_t first = allocate(characters, stretch->side * stretch->side);
    if (first != NO_CHARACTER) {
        CellPicture spare;
        stretch_paint(stretch, looks_picture(looks, look, &spare),
                      vram_at(first * CHARACTER_BYTES));
        characters->first[look] = (uint16_t)first;
        characters->has_both_layers |= first >= LAYER_CHARACTERS;
    }
    return first;
}
