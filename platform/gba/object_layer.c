// The two maps are at the top of the VRAM that scenery leaves free. Each picture fills one of them
// afresh, starting from the view's first cell.
#include "platform/gba/object_layer.h"

#include "platform/gba/vram.h"

enum {
    MAP_SIDE = 32,
    BACKGROUND = 0, // in front of scenery's of the same priority
};

static uint32_t map_place(uint32_t buffer, VramGap gap) {
    return gap.end - (2 - buffer) * VRAM_MAP_BLOCK;
}

bool object_layer_suits(const View *view, VramGap gap) {
    return (view->cell_size == CHARACTER_SIDE || view->cell_size == 2 * CHARACTER_SIDE) &&
           gap.start + 2 * VRAM_MAP_BLOCK < gap.end;
}

void object_layer_start(Characters *characters, VramGap gap) {
    characters_confine(characters, (gap.start + CHARACTER_BYTES - 1) / CHARACTER_BYTES,
                       map_place(0, gap) / CHARACTER_BYTES);
}

static bool draw_column(volatile uint16_t *out, const LookGrid *grid, uint32_t column,
                        Characters *characters) {
    const Look *cells = grid->cells[(grid->view.left + column) % GRID_RING_COLUMNS];
    const bool is_double = characters->stretch.side == 2;
    for (uint32_t y = grid->view.top, end = y + grid->view.rows; y < end; y++, out += MAP_SIDE) {
        const Look look = cells[y % GRID_ROWS];
        if (look >= LOOK_CAPACITY ||
            (characters->first[look] == NO_CHARACTER &&
             characters_load(characters, &grid->looks, look) == NO_CHARACTER)) {
            return false;
        }
        const uint32_t first = characters->first[look];
        out[0] = (uint16_t)first;
        if (is_double) {
            out[1] = (uint16_t)(first + 1);
            out += MAP_SIDE;
            out[0] = (uint16_t)(first + 2);
            out[1] = (uint16_t)(first + 3);
        }
    }
    return true;
}

bool object_layer_draw(uint32_t buffer, const LookGrid *grid, Characters *characters, VramGap gap) {
    volatile uint16_t *map = vram_at(map_place(buffer, gap));
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        if (!draw_column(map + column * characters->stretch.side, grid, column, characters)) {
            return false;
        }
    }
    return true;
}

void object_layer_show(uint32_t buffer, const View *view, VramGap gap, LcdSetup *setup) {
    setup->mode |= DISPCNT_BG0 << BACKGROUND;
    setup->backgrounds[BACKGROUND] =
        (uint16_t)(BGCNT_256_COLOURS | PRIORITY_BEHIND_SPRITES |
                   map_place(buffer, gap) / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT);
    setup->scrolls[BACKGROUND] = lcd_scroll(view->scroll_x - view->x, view->scroll_y - view->y);
}
