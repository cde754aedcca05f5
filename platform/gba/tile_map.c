// A hardware map has 64 rows and must start at a block boundary. But the window hides all except
// MAP_ROWS of them, so the four maps are packed more closely, and each is scrolled down to its own
// first row.
#include "platform/gba/tile_map.h"

#include <string.h>

#include "platform/gba/burst.h"
#include "platform/gba/tile_place.h"
#include "platform/gba/vram.h"

enum {
    MAPS_AT = CHARACTER_COUNT * CHARACTER_BYTES,
    MAP_BYTES = MAP_ROWS * MAP_COLUMNS,
    ROW_HEIGHT = CHARACTER_SIDE << 8,
};

_Static_assert(MAPS_AT + 2 * AFFINE_LAYERS * MAP_BYTES <= VRAM_SECOND_PAGE,
               "the maps end before the second bitmap page");

static uint32_t map_place(uint32_t buffer, uint32_t layer) {
    return MAPS_AT + (buffer * AFFINE_LAYERS + layer) * MAP_BYTES;
}

bool tile_map_holds(const View *view, const Stretch *stretch) {
    return stretch->side != 0 && view->columns * stretch->side <= MAP_COLUMNS &&
           view->rows * stretch->side <= MAP_ROWS;
}

bool tile_map_draw(uint32_t buffer, Surface *surface, const LookGrid *grid,
                   Characters *characters) {
    Placing placing;
    placing.maps = vram_at(map_place(buffer, 0));
    placing.first = characters->first;
    placing.side = characters->stretch.side;
    placing.characters = characters;
    placing.looks = &grid->looks;
    placing.count = 0;
    const bool is_drawn = surface_paint(surface, grid, tile_place, &placing);
    tile_place_batch(&placing);
    return is_drawn;
}

// An image's characters are consecutive, so only its first entry is read. Each row is copied out of
// VRAM whole.
static void pin_layer(const uint8_t *entries, const View *view, uint32_t side, bool *pinned) {
    _Alignas(4) uint8_t line[MAP_COLUMNS];
    const uint8_t *end = line + view->columns * side;
    for (uint32_t row = 0; row < view->rows; row++, entries += side * MAP_COLUMNS) {
        burst_copy(line, entries, sizeof line);
        for (const uint8_t *entry = line; entry < end; entry += side) {
            if (!pinned[*entry]) {
                memset(&pinned[*entry], true, side * side);
            }
        }
    }
}

void tile_map_spoil_evicted(Surface *surface, const Characters *characters) {
    for (uint32_t column = 0; column < surface->view.columns; column++) {
        for (uint32_t row = 0, rows = surface->view.rows; row < rows; row++) {
            const Look look = surface->shown[column][row];
            if (look < LOOK_CAPACITY && characters->first[look] == NO_CHARACTER) {
                surface_spoil(surface, column, row);
            }
        }
    }
}

void tile_map_pin(uint32_t buffer, const View *view, const Pack *pack, Characters *characters) {
    const uint32_t side = characters_stretch(pack, view).side;
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        pin_layer(vram_at(map_place(buffer, layer)), view, side,
                  &characters->pinned[layer * LAYER_CHARACTERS]);
    }
}

LcdSetup tile_map_setup(uint32_t buffer, const View *view, const Characters *characters) {
    const Stretch *stretch = &characters->stretch;
    LcdSetup setup = lcd_setup_for(view);
    setup.mode =
        DISPCNT_AFFINE_TILES | DISPCNT_BG2 | (characters->has_both_layers ? DISPCNT_BG3 : 0);
    setup.step = stretch_step(stretch->unit);
    setup.start_x = stretch_start(stretch->unit, view->scroll_x);
    const uint32_t start_y = stretch_start(stretch->unit, view->scroll_y);
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        const uint32_t place = map_place(buffer, layer);
        setup.start_y[layer] = start_y + place % VRAM_MAP_BLOCK / MAP_COLUMNS * ROW_HEIGHT;
        setup.backgrounds[FIRST_AFFINE_BACKGROUND + layer] =
            (uint16_t)(BGCNT_64_BY_64 | layer << BGCNT_CHARACTER_BLOCK_SHIFT |
                       place / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT | PRIORITY_BEHIND_SPRITES);
    }
    return setup;
}
