// The inner loops that write to VRAM, which run from IWRAM.
#include <string.h>

#include "platform/gba/tiles.h"
#include "platform/gba/vram.h"

enum {
    BOTH_AFFINE_LAYERS = DISPCNT_AFFINE_TILES | DISPCNT_BG3,
};

// This is not inlined, so that IWRAM holds one copy. If a blank has already begun it may be nearly
// over, so the wait is for the next.
__attribute__((noinline)) void vram_access_begin(void) {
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

void vram_copy(void *to, const void *from, uint32_t bytes) {
    for (uint32_t at = 0; at < bytes; at += HBLANK_COPY_BYTES) {
        vram_access_begin();
        memcpy((uint8_t *)to + at, (const uint8_t *)from + at, HBLANK_COPY_BYTES);
        vram_access_end();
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
__attribute__((noinline)) void tile_writer_flush(TileWriter *writer) {
    const PendingCell *cell = writer->batch;
    const PendingCell *end = cell + writer->count;
    if (cell == end) {
        return;
    }
    writer->count = 0;
    vram_access_begin();
    for (; cell != end; cell++) {
        const PendingCell copy = *cell;
        copy.own[0] = (uint16_t)copy.top;
        copy.own[ROW_PAIRS] = (uint16_t)copy.bottom;
        copy.other[0] = NO_CHARACTER;
        copy.other[ROW_PAIRS] = NO_CHARACTER;
    }
    vram_access_end();
}

static void write_cell_entries(TileWriter *writer, uint32_t start, uint32_t first) {
    const uint32_t side = writer->side;
    const uint32_t layer = first / LAYER_CHARACTERS;
    uint32_t entry = first % LAYER_CHARACTERS;
    volatile uint16_t *own = writer->maps + layer * MAP_PAIRS;
    volatile uint16_t *other = writer->maps + (1 - layer) * MAP_PAIRS;
    if (side == 2) {
        const uint32_t top = entry | (entry + 1) << 8;
        writer->batch[writer->count++] =
            (PendingCell){own + start / 2, other + start / 2, top, top + 0x0202};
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

bool tile_writer_put(void *context, uint32_t column, uint32_t row, CellImageId image) {
    TileWriter *writer = context;
    if (image >= IMAGE_CACHE_CAPACITY) {
        return false;
    }
    uint32_t first = writer->first[image];
    if (first == NO_CHARACTER) {
        first = character_cache_load(writer->characters, writer->images, image);
    }
    write_cell_entries(writer, (row * MAP_COLUMNS + column) * writer->side, first);
    if (writer->count == TILE_BATCH_SIZE) {
        tile_writer_flush(writer);
    }
    return first != NO_CHARACTER;
}
