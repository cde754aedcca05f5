// The innermost steps of tile_map.c, in a file of their own so that they alone are in IWRAM.
#pragma once

#include "platform/gba/characters.h"

enum {
    MAP_COLUMNS = 64, // of a byte
    MAP_ROWS = 36,
    PLACING_BATCH = 6, // cells of 2x2 entries: as many as one horizontal blank has time for
};

// A cell of 2x2 entries, ready to be written.
typedef struct {
    volatile uint16_t *own; // its first pair, in the layer that shows it and in the other
    volatile uint16_t *other;
    uint32_t top;
    uint32_t bottom;
} Placement;

typedef struct {
    volatile uint16_t *maps; // one layer's, then the other's
    const uint16_t *first;   // that of `characters`
    uint32_t side;
    Characters *characters;
    const Looks *looks;
    uint32_t count;
    Placement batch[PLACING_BATCH];
} Placing;

// A CellPainter, whose context is a Placing. The last cells wait for tile_place_batch().
bool tile_place(void *context, uint32_t column, uint32_t row, Look look);
void tile_place_batch(Placing *placing);
