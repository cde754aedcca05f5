// Enlarges a cell's picture onto a canvas. A cell may start or end in the middle of a pixel pair,
// whose other half belongs to a neighbour and is kept.
#include "runtime/draw/cell.h"

static void paint_line(volatile uint16_t *out, bool mid_pair, const uint8_t *pixels,
                       uint32_t scale) {
    uint32_t left = *out & 0xFFU; // the colour that waits for the right half of its pair
    for (uint32_t i = 0; i < CELL_SIZE; i++) {
        uint32_t colour = pixels[i];
        uint32_t count = scale;
        if (mid_pair) {
            *out++ = (uint16_t)(left | colour << 8);
            count--;
        }
        for (; count >= 2; count -= 2) {
            *out++ = (uint16_t)(colour | colour << 8);
        }
        mid_pair = count != 0;
        left = colour;
    }
    if (mid_pair) {
        canvas_set_left(out, left);
    }
}

void cell_paint(const CellGrid *grid, uint32_t column, uint32_t row, const CellPicture *picture) {
    static const uint8_t blank[CELL_SIZE] = {PACK_COLOUR_BACKGROUND};
    uint32_t scale = grid->scale;
    uint32_t x = grid->x + column * CELL_SIZE * scale;
    uint32_t y = grid->y + row * CELL_SIZE * scale;
    uint32_t stride = grid->canvas.width / 2U;
    uint32_t at = y * stride + x / 2;
    for (uint32_t first = 0; first < sizeof picture->pixels; first += CELL_SIZE) {
        for (uint32_t line = 0; line < scale; line++, at += stride) {
            const uint8_t *pixels = line < grid->lit_lines ? &picture->pixels[first] : blank;
            paint_line(&grid->canvas.pixel_pairs[at], x & 1, pixels, scale);
        }
    }
}
