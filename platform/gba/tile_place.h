// The inner loop of tile_map_draw(), which is in vram_hot.c.
#pragma once

#include "platform/gba/characters.h"

enum {
    MAP_COLUMNS = 64, // an entry is one byte
    MAP_ROWS = 36,
    PLACING_BATCH = 6, // cells of 2x2 entries: as many as one horizontal blank has time for
};

// A cell of 2x2 entries, ready to be written.
typedef struct {
    volatile uint16_t *own; // its first two entries, in the layer that shows it and in the other
    volatile uint16_t *other;
    uint32_t top;
    uint32_t bottom;
} Placement;

typedef struct {
    volatile uint16_t *maps; // one layer's, then the other's
    const uint16_t *first;   // the cache's array of the same name
    uint32_t side;
    Characters *characters;
    const Looks *looks;
    uint32_t count;
    Placement batch[PLACING_BATCH];
} Placing;

// A CellPainter whose context is a TileWriter. Call tile_writer_flush() after the last cell.
bool tile_place(void *context, uint32_t column, uint32_t row, Look look);
void tile_place_batch(Placing *placing);
