// A picture made of palette indexes, one byte for each pixel. It is written two pixels at a time,
// with the left one in the low byte, because console video memory ignores writes of single bytes.
#pragma once

#include <stdint.h>

typedef struct {
    uint16_t *pixel_pairs;
    uint16_t width; // even; also the bytes from one row to the next
    uint16_t height;
} Canvas;

// These change one pixel of a pair. Without `volatile` the compiler would store a single byte.
static inline void canvas_set_left(volatile uint16_t *pair, uint32_t colour) {
    *pair = (uint16_t)((*pair & 0xFF00U) | colour);
}

static inline void canvas_set_right(volatile uint16_t *pair, uint32_t colour) {
    *pair = (uint16_t)((*pair & 0x00FFU) | colour << 8);
}

// Fills the pixels of a line from `start` to before `end`, of which there is at least one.
static inline void canvas_fill_span(volatile uint16_t *line, uint32_t start, uint32_t end,
                                    uint32_t colour) {
    if (start % 2) {
        canvas_set_right(&line[start / 2], colour);
    }
    for (uint32_t pair = (start + 1) / 2; pair < end / 2; pair++) {
        line[pair] = (uint16_t)(colour | colour << 8);
    }
    if (end % 2) {
        canvas_set_left(&line[end / 2], colour);
    }
}
