// The inner loops that write to VRAM, which run from IWRAM.
#include <string.h>

#include "platform/gba/tiles.h"
#include "platform/gba/vram.h"

enum {
    BOTH_AFFINE_LAYERS = DISPCNT_AFFINE_TILES | DISPCNT_BG3,
};

// This is not inlined, so that IWRAM holds one copy. If a blank has already begun it may be nearly
// over, so the wait is for the next.
__attribute__((noinline)) void burst_begin(void) {
    IME = 0;
    const uint32_t line = VCOUNT;
    if ((DISPCNT & BOTH_AFFINE_LAYERS) == BOTH_AFFINE_LAYERS &&
        (line < LCD_HEIGHT || line == LCD_LINES - 1)) {
        while (DISPSTAT & DISPSTAT_IN_HBLANK) {
        }
        while (!(DISPSTAT & DISPSTAT_IN_HBLANK)) {
        }
    }
}

void burst_copy(void *to, const void *from, uint32_t bytes) {
    for (uint32_t at = 0; at < bytes; at += BURST_BYTES) {
        burst_begin();
        memcpy((uint8_t *)to + at, (const uint8_t *)from + at, BURST_BYTES);
        burst_end();
    }
}

// ---- Writing cells into the tile maps ----

// Map entries are bytes, but VRAM can be written only in pairs. For the usual cells, of 2x2
// entries, the pairs are worked out while a line is drawn, and written in batches during horizontal
// blanks.

enum {
    ROW_PAIRS = MAP_COLUMNS / 2,
    MAP_PAIRS = MAP_ROWS * ROW_PAIRS,
};

// This is not inlined, so that IWRAM holds one copy.
__attribute__((noinline)) void tile_place_batch(Placing *placing) {
    const Placement *cell = placing->batch;
    const Placement *end = cell + placing->count;
    if (cell == end) {
        return;
    }
    placing->count = 0;
    burst_begin();
    for (; cell != end; cell++) {
        const Placement copy = *cell;
        copy.own[0] = (uint16_t)copy.top;
        copy.own[ROW_PAIRS] = (uint16_t)copy.bottom;
        copy.other[0] = NO_CHARACTER;
        copy.other[ROW_PAIRS] = NO_CHARACTER;
    }
    burst_end();
}

static void place_cell(Placing *placing, uint32_t start, uint32_t first) {
    const uint32_t side = placing->side;
    const uint32_t layer = first / LAYER_CHARACTERS;
    uint32_t entry = first % LAYER_CHARACTERS;
    volatile uint16_t *own = placing->maps + layer * MAP_PAIRS;
    volatile uint16_t *other = placing->maps + (1 - layer) * MAP_PAIRS;
    if (side == 2) {
        const uint32_t top = entry | (entry + 1) << 8;
        placing->batch[placing->count++] =
            (Placement){own + start / 2, other + start / 2, top, top + 0x0202};
        return;
    }
    for (uint32_t left = side; left > 0; left--, start += MAP_COLUMNS) {
        for (uint32_t at = start; at < start + side; at++, entry++) {
            const uint32_t shift = at % 2 * 8;
            own[at / 2] = (uint16_t)((own[at / 2] & 0xFF00U >> shift) | entry << shift);
            other[at / 2] &= (uint16_t)(0xFF00U >> shift);
        }
    }
}

bool tile_place(void *context, uint32_t column, uint32_t row, Look look) {
    Placing *placing = context;
    if (look >= LOOK_CAPACITY) {
        return false;
    }
    uint32_t first = placing->first[look];
    if (first == NO_CHARACTER) {
        first = characters_load(placing->characters, placing->looks, look);
    }
    place_cell(placing, (row * MAP_COLUMNS + column) * placing->side, first);
    if (placing->count == PLACING_BATCH) {
        tile_place_batch(placing);
    }
    return first != NO_CHARACTER;
}
