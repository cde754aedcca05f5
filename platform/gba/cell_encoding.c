// Builds one line across the whole block, and stores it in every row that shows that line of art.
// Characters are built on the stack and copied whole, since VRAM may be writable only in horizontal
// blanks.
#include "platform/gba/cell_encoding.h"

#include <string.h>

#include "platform/gba/vram.h"

enum {
    MAX_LINE_PIXELS = ENCODING_MAX_SIDE * CHARACTER_SIDE,
    ROW_WORDS = CHARACTER_SIDE / 4,
    CHARACTER_WORDS = CHARACTER_BYTES / 4,
    MAX_BUFFERED_SIDE = 4, // characters; the stack has no room for more
    NO_ROW = MAX_LINE_PIXELS,
};

typedef union {
    uint8_t pixels[MAX_LINE_PIXELS];
    uint32_t words[MAX_LINE_PIXELS / 4];
} Line;

CellEncoding cell_encoding_for(const Pack *pack, const View *view, uint32_t unit, uint32_t side) {
    const bool has_scanlines = pack->flags & PACK_SCANLINE && view->scale == 2;
    return (CellEncoding){view->cell_size, view->scale, has_scanlines, unit, side};
}

// Finds which screen pixel each stored pixel shows. Returns how many stored pixels lie within the
// cell.
static uint32_t find_sources(const CellEncoding *encoding, uint8_t *sources) {
    static const uint8_t stored[CHARACTER_SIDE + 1][CHARACTER_SIDE] = {
        [5] = {0, 1, 1, 2, 3, 3, 4, 4},
        [6] = {0, 1, 2, 2, 3, 4, 5, 5},
        [8] = {0, 1, 2, 3, 4, 5, 6, 7},
    };
    const uint8_t *order = stored[encoding->unit];
    uint32_t count = 0;
    for (uint32_t first = 0; first < encoding->cell_size; first += encoding->unit) {
        for (uint32_t i = 0; i < CHARACTER_SIDE && first + order[i] < encoding->cell_size; i++) {
            sources[count++] = (uint8_t)(first + order[i]);
        }
    }
    return count;
}

static void store_row(const Line *line, uint32_t side, uint32_t *out) {
    for (const uint32_t *words = line->words; side > 0; side--) {
        out[0] = *words++;
        out[1] = *words++;
        out += CHARACTER_WORDS;
    }
}

static void gather(Line *line, const uint8_t *row, const uint8_t *sources, uint32_t count,
                   uint32_t shift) {
    if (shift == 0 && sources[count - 1] == count - 1) {
        memcpy(line->pixels, row, count); // nothing is stretched
        return;
    }
    while (count-- > 0) {
        line->pixels[count] = row[sources[count] >> shift];
    }
}

static void encode_any_unit(const CellEncoding *encoding, const uint8_t *pixels, uint32_t *block) {
    static const Line blank;
    const uint32_t shift = encoding->scale - 1;
    const uint32_t side = encoding->side;
    uint8_t sources[MAX_LINE_PIXELS] = {0};
    const uint32_t count = find_sources(encoding, sources);
    uint32_t buffer[MAX_BUFFERED_SIDE * CHARACTER_WORDS];
    Line line = blank;
    uint32_t gathered = NO_ROW;
    for (uint32_t y = 0; y < side * CHARACTER_SIDE; y++) {
        const bool is_lit = y < count && !(encoding->has_scanlines && sources[y] % 2);
        if (is_lit && gathered != (uint32_t)sources[y] >> shift) {
            gathered = (uint32_t)sources[y] >> shift;
            gather(&line, pixels + gathered * (encoding->cell_size >> shift), sources, count,
                   shift);
        }
        uint32_t *band = side <= MAX_BUFFERED_SIDE ? buffer : block;
        store_row(is_lit ? &line : &blank, side, band + y % CHARACTER_SIDE * ROW_WORDS);
        if (y % CHARACTER_SIDE == CHARACTER_SIDE - 1) {
            vram_copy(block, buffer, band == buffer ? side * CHARACTER_BYTES : 0);
            block += side * CHARACTER_WORDS;
        }
    }
}

static uint32_t stretch_three_pixels(const uint8_t *pixels) {
    return pixels[0] | (uint32_t)pixels[1] << 8 | pixels[2] * 0x01010000U;
}

// Art of 12x12 tends to have the most images to load, so a unit of 6 has a fast path.
static void encode_unit_6(uint32_t size, const uint8_t *pixels, uint32_t *block) {
    for (const uint8_t *end = pixels + size * size; pixels < end; pixels += 6 * size) {
        for (uint32_t x = 0; x < size; x += 6, block += CHARACTER_WORDS) {
            uint32_t character[CHARACTER_WORDS];
            const uint8_t *row = pixels + x;
            for (uint32_t *half = character; half < character + CHARACTER_WORDS; half += 8) {
                half[0] = stretch_three_pixels(row);
                half[1] = stretch_three_pixels(row + 3);
                row += size;
                half[2] = stretch_three_pixels(row);
                half[3] = stretch_three_pixels(row + 3);
                row += size;
                half[4] = half[6] = stretch_three_pixels(row);
                half[5] = half[7] = stretch_three_pixels(row + 3);
                row += size;
            }
            vram_copy(block, character, sizeof character);
        }
    }
}

void cell_encode(const CellEncoding *encoding, const uint8_t *pixels, uint32_t *block) {
    if (encoding->unit == 6 && encoding->scale == 1) {
        encode_unit_6(encoding->cell_size, pixels, block);
    } else {
        encode_any_unit(encoding, pixels, block);
    }
}

// The result is rounded up. Multiplying the scroll by the rounded step instead would drift too far.
uint32_t stored_distance(uint32_t unit, uint32_t scroll) {
    return (scroll * CHARACTER_SIDE * 256 + unit - 1) / unit;
}
