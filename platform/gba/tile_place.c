// Entries are bytes, which VRAM takes only in pairs.
#include "platform/gba/tile_place.h"

enum {
    ROW_PAIRS = MAP_COLUMNS / 2,
    MAP_PAIRS = MAP_ROWS * ROW_PAIRS,
};

bool tile_place(void *context, uint32_t column, uint32_t row, Look look) {
    const Placing *placing = context;
    if (look >= LOOK_CAPACITY) {
        return false;
    }
    uint32_t first = placing->first[look];
    if (first == NO_CHARACTER) {
        first = characters_load(placing->characters, placing->looks, look);
    }
    const uint32_t side = placing->side;
    const uint32_t layer = first / LAYER_CHARACTERS;
    uint32_t entry = first % LAYER_CHARACTERS;
    volatile uint16_t *rows = placing->maps + row * side * ROW_PAIRS;
    volatile uint16_t *own = rows + layer * MAP_PAIRS;
    volatile uint16_t *other = rows + (1 - layer) * MAP_PAIRS;
    if (side == 2) {
        own[column] = (uint16_t)(entry | (entry + 1) << 8);
        own[column + ROW_PAIRS] = (uint16_t)((entry + 2) | (entry + 3) << 8);
        other[column] = NO_CHARACTER;
        other[column + ROW_PAIRS] = NO_CHARACTER;
        return first != NO_CHARACTER;
    }
    for (uint32_t y = 0; y < side; y++, own += ROW_PAIRS, other += ROW_PAIRS) {
        for (uint32_t x = column * side; x < (column + 1) * side; x++, entry++) {
            const uint32_t shift = x % 2 * 8;
            own[x / 2] = (uint16_t)((own[x / 2] & 0xFF00U >> shift) | entry << shift);
            other[x / 2] &= (uint16_t)(0xFF00U >> shift);
        }
    }
    return first != NO_CHARACTER;
}
