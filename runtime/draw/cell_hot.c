// The inner loops that compose cells and enlarge them, which the GBA keeps in fast memory.
#include "runtime/draw/cell.h"

_Static_assert(PACK_COLOUR_BACKGROUND == 0, "a pixel is transparent if it has no bit set");

void cell_overlay_words(FourPixels *pixels, const FourPixels *above, uint32_t count) {
    const uint32_t low_bits = 0x7F7F7F7F;
    while (count-- > 0) {
        const uint32_t four = above[count];
        if (four != 0) {
            // The addition carries into the top bit of each pixel whose lower bits are not all 0.
            const uint32_t tops = (((four & low_bits) + low_bits) | four) & ~low_bits;
            pixels[count] = (pixels[count] & ~((tops << 1) - (tops >> 7))) | four;
        }
    }
}

// ---- Enlarging ----

// A cell may start or end in the middle of a pixel pair. The other half of that pair belongs to a
// neighbouring cell, and must be left as it is.

static void paint_line(volatile uint16_t *out, bool mid_pair, const uint8_t *pixels, uint32_t size,
                       uint32_t scale) {
    uint32_t left = *out & 0xFFU; // the left half of a pair that is not yet written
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

// The fast path for scale 1. The consoles paint most boards so, and their hardware enlarges them.
static void copy_line(volatile uint16_t *out, bool mid_pair, const uint8_t *pixels, uint32_t size) {
    const uint8_t *last = pixels + size - 1;
    if (mid_pair) {
        canvas_set_right(out++, *pixels++);
    }
    for (; pixels < last; pixels += 2) {
        *out++ = (uint16_t)(pixels[0] | pixels[1] << 8);
    }
    if (pixels == last) {
        canvas_set_left(out, *pixels);
    }
}

void cell_paint_patch(const CellLayout *grid, const CellPatch *patch, const uint8_t *pixels) {
    static const uint8_t blank[PACK_MAX_SPRITE_SIZE] = {PACK_COLOUR_BACKGROUND};
    const uint32_t stride = grid->canvas.width / 2U;
    const uint32_t size = grid->sprite_size;
    const uint32_t width = patch->width;
    const bool mid_pair = patch->x & 1;
    uint32_t at = patch->y * stride + patch->x / 2;
    uint16_t *const pairs = grid->canvas.pixel_pairs;
    if (grid->scale == 1) {
        for (uint32_t left = patch->height; left > 0; left--, pixels += size, at += stride) {
            copy_line(&pairs[at], mid_pair, pixels, width);
        }
        return;
    }
    for (uint32_t left = patch->height; left > 0; left--, pixels += size) {
        for (uint32_t line = 0; line < grid->scale; line++, at += stride) {
            paint_line(&pairs[at], mid_pair, line < grid->visible_lines ? pixels : blank, width,
                       grid->scale);
        }
    }
}
