// Builds one line across the whole block, and stores it in as many rows as show that line of art.
#include "platform/gba/stretch.h"

enum {
    LONGEST_LINE = STRETCH_LARGEST_SIDE * CHARACTER_SIDE,
    ROW_WORDS = CHARACTER_SIDE / 4,
    CHARACTER_WORDS = CHARACTER_BYTES / 4,
    NO_ROW = LONGEST_LINE,
};

typedef union {
    uint8_t pixels[LONGEST_LINE];
    uint32_t words[LONGEST_LINE / 4];
} Line;

Stretch stretch_for(const Pack *pack, const View *view, uint32_t unit, uint32_t side) {
    const bool has_scanlines = pack->flags & PACK_SCANLINE && view->scale == 2;
    return (Stretch){view->cell_size, view->scale, has_scanlines, unit, side};
}

// Finds the screen pixel in each stored one, and returns how many of those lie in the cell.
static uint32_t find_sources(const Stretch *stretch, uint8_t *sources) {
    static const uint8_t stored[CHARACTER_SIDE + 1][CHARACTER_SIDE] = {
        [5] = {0, 1, 1, 2, 3, 3, 4, 4},
        [6] = {0, 1, 2, 2, 3, 4, 5, 5},
        [8] = {0, 1, 2, 3, 4, 5, 6, 7},
    };
    const uint8_t *order = stored[stretch->unit];
    uint32_t count = 0;
    for (uint32_t first = 0; first < stretch->cell_size; first += stretch->unit) {
        for (uint32_t i = 0; i < CHARACTER_SIDE && first + order[i] < stretch->cell_size; i++) {
            sources[count++] = (uint8_t)(first + order[i]);
        }
    }
    return count;
}

static void store_row(const Line *line, uint32_t side, volatile uint32_t *out) {
    for (const uint32_t *words = line->words; side > 0; side--) {
        out[0] = *words++;
        out[1] = *words++;
        out += CHARACTER_WORDS;
    }
}

static void gather(Line *line, const uint8_t *row, const uint8_t *sources, uint32_t count,
                   uint32_t shift) {
    while (count-- > 0) {
        line->pixels[count] = row[sources[count] >> shift];
    }
}

void stretch_paint(const Stretch *stretch, const uint8_t *pixels, volatile uint32_t *block) {
    static const Line blank;
    const uint32_t shift = stretch->scale - 1;
    const uint32_t side = stretch->side;
    uint8_t sources[LONGEST_LINE] = {0};
    const uint32_t count = find_sources(stretch, sources);
    Line line = blank;
    uint32_t gathered = NO_ROW;
    for (uint32_t y = 0; y < side * CHARACTER_SIDE; y++) {
        const bool is_lit = y < count && !(stretch->has_scanlines && sources[y] % 2);
        if (is_lit && gathered != (uint32_t)sources[y] >> shift) {
            gathered = (uint32_t)sources[y] >> shift;
            gather(&line, pixels + gathered * (stretch->cell_size >> shift), sources, count, shift);
        }
        store_row(is_lit ? &line : &blank, side,
                  block + y / CHARACTER_SIDE * side * CHARACTER_WORDS +
                      y % CHARACTER_SIDE * ROW_WORDS);
    }
}

// Both are rounded up. A start that was the scroll times the step would drift too far.
uint32_t stretch_start(uint32_t unit, uint32_t scroll) {
    return (scroll * CHARACTER_SIDE * 256 + unit - 1) / unit;
}

uint32_t stretch_step(uint32_t unit) {
    return stretch_start(unit, 1);
}
