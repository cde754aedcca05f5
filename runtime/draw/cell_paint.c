// Enlarges a cell's picture onto a canvas. A cell may start or end in the middle of a pixel pair,
// whose other half belongs to a neighbour and is kept.
#include "runtime/draw/cell.h"

enum {
    USUAL_SIZE = 5,
};

static void paint_line(volatile uint16_t *out, bool mid_pair, const uint8_t *pixels, uint32_t size,
                       uint32_t scale) {
    uint32_t left = *out & 0xFFU; // the colour that waits for the right half of its pair
    for (uint32_t i = 0; i < size; i++) {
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

// The usual sprites at scale 1, at which the consoles paint most boards, leaving it to their
// hardware to enlarge them. A line is two pairs and a lone pixel.
static void copy_lines(volatile uint16_t *out, uint32_t stride, bool mid_pair,
                       const uint8_t *pixels) {
    for (uint32_t line = 0; line < USUAL_SIZE; line++, out += stride, pixels += USUAL_SIZE) {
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

void cell_paint(const CellGrid *grid, uint32_t column, uint32_t row, const uint8_t *pixels) {
    static const uint8_t blank[PACK_MAX_SPRITE_SIZE] = {PACK_COLOUR_BACKGROUND};
    uint32_t size = grid->sprite_size;
    uint32_t scale = grid->scale;
    uint32_t x = grid->x + column * size * scale;
    uint32_t y = grid->y + row * size * scale;
    uint32_t stride = grid->canvas.width / 2U;
    uint32_t at = y * stride + x / 2;
    if (scale == 1 && size == USUAL_SIZE) {
        copy_lines(&grid->canvas.pixel_pairs[at], stride, x & 1, pixels);
        return;
    }
    for (uint32_t left = size; left > 0; left--, pixels += size) {
        for (uint32_t line = 0; line < scale; line++, at += stride) {
            paint_line(&grid->canvas.pixel_pairs[at], x & 1,
                       line < grid->lit_lines ? pixels : blank, size, scale);
        }
    }
}
