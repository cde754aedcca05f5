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

// Scale 1, at which the consoles paint most boards, leaving it to their hardware to enlarge them.
static void copy_lines(volatile uint16_t *out, uint32_t stride, bool mid_pair,
                       const uint8_t *pixels) {
    _Static_assert(CELL_SIZE == 5, "a line is two pairs and a lone pixel");
    for (uint32_t line = 0; line < CELL_SIZE; line++, out += stride, pixels += CELL_SIZE) {
        if (mid_pair) {
            canvas_set_right(out, pixels[0]);
            out[1] = (uint16_t)(pixels[1] | pixels[2] << 8);
            out[2] = (uint16_t)(pixels[3] | pixels[4] << 8);
        } else {
            out[0] = (uint16_t)(pixels[0] | pixels[1] << 8);
            out[1] = (uint16_t)(pixels[2] | pixels[3] << 8);
            canvas_set_left(out + 2, pixels[4]);
        }
    }
}

void cell_paint(const CellGrid *grid, uint32_t column, uint32_t row, const CellPicture *picture) {
    static const uint8_t blank[CELL_SIZE] = {PACK_COLOUR_BACKGROUND};
    uint32_t scale = grid->scale;
    uint32_t x = grid->x + column * CELL_SIZE * scale;
    uint32_t y = grid->y + row * CELL_SIZE * scale;
    uint32_t stride = grid->canvas.width / 2U;
    uint32_t at = y * stride + x / 2;
    if (scale == 1) {
        copy_lines(&grid->canvas.pixel_pairs[at], stride, x & 1, picture->pixels);
        return;
    }
    for (uint32_t first = 0; first < sizeof picture->pixels; first += CELL_SIZE) {
        for (uint32_t line = 0; line < scale; line++, at += stride) {
            const uint8_t *pixels = line < grid->lit_lines ? &picture->pixels[first] : blank;
            paint_line(&grid->canvas.pixel_pairs[at], x & 1, pixels, scale);
        }
    }
}
