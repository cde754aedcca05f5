// The innermost step of tile_map.c, in a file of its own so that it alone is in IWRAM.
#pragma once

#include "platform/gba/characters.h"

enum {
    MAP_COLUMNS = 64, // of a byte
    MAP_ROWS = 36,
};

typedef struct {
    volatile uint16_t *maps; // one layer's, then the other's
    const uint16_t *first;   // that of `characters`
    uint32_t side;
    Characters *characters;
    const Looks *looks;
} Placing;

// A CellPainter, whose context is a Placing.
bool tile_place(void *context, uint32_t column, uint32_t row, Look look);
