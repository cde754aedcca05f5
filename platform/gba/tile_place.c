// While a line is drawn, two affine backgrounds leave the processor no turn at VRAM. So entries are
// worked out meanwhile, and written in bursts. They are bytes, which VRAM takes only in pairs.
#include "platform/gba/tile_place.h"

enum {
    ROW_PAIRS = MAP_COLUMNS / 2,
    MAP_PAIRS = MAP_ROWS * ROW_PAIRS,
};

static void write_cell(volatile uint16_t *maps, uint32_t side, Placement cell) {
    const uint32_t layer = cell.first / LAYER_CHARACTERS;
    uint32_t entry = cell.first % LAYER_CHARACTERS;
    volatile uint16_t *own = maps + layer * MAP_PAIRS;
    volatile uint16_t *other = maps + (1 - layer) * MAP_PAIRS;
    if (side == 2) {
        const uint32_t pair = cell.at / 2;
        own[pair] = (uint16_t)(entry | (entry + 1) << 8);
        own[pair + ROW_PAIRS] = (uint16_t)((entry + 2) | (entry + 3) << 8);
        other[pair] = NO_CHARACTER;
        other[pair + ROW_PAIRS] = NO_CHARACTER;
        return;
    }
    for (uint32_t start = cell.at, left = side; left > 0; left--, start += MAP_COLUMNS) {
        for (uint32_t at = start; at < start + side; at++, entry++) {
            const uint32_t shift = at % 2 * 8;
            own[at / 2] = (uint16_t)((own[at / 2] & 0xFF00U >> shift) | entry << shift);
            other[at / 2] &= (uint16_t)(0xFF00U >> shift);
        }
    }
}

// Not inlined, so that it is in IWRAM once.
__attribute__((noinline)) void tile_place_batch(Placing *placing) {
    for (uint32_t i = placing->count; i-- > 0;) {
        write_cell(placing->maps, placing->side, placing->batch[i]);
    }
    placing->count = 0;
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
    placing->batch[placing->count++] =
        (Placement){(row * MAP_COLUMNS + column) * placing->side, first};
    if (placing->count == PLACING_BATCH) {
        tile_place_batch(placing);
    }
    return first != NO_CHARACTER;
}
