// Reloads a whole map stream in a fraction of a frame, when the view has jumped. The result is that
// of map_stream_move(), but the metatiles must be aligned to 4 bytes, and square with a side of up
// to 4.
//
// It goes down the screen a whole metatile at a time, two entries wide where they pair up. That
// writes a little more than is visible, but never so much as to wrap round onto the visible part.
// Each size of metatile has its own copy of the loop, which makes it quick even as Thumb code in
// ROM.
#include "platform/console/map_jump.h"

enum {
    ENTRY_PIXELS = 8,
    BLOCK_SIDE = 32,
};

typedef uint32_t __attribute__((may_alias)) EntryPair;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void write_strip(const MapStream *stream, uint32_t x, uint32_t side) {
    const MapSource *source = &stream->source;
    const uint32_t columns = (uint32_t)source->columns;
    const uint32_t top = (uint32_t)stream->top / side;
    const uint32_t second_block = stream->columns > BLOCK_SIDE ? (x & BLOCK_SIDE) * BLOCK_SIDE : 0;
    volatile uint16_t *strip = stream->hardware_map + x % BLOCK_SIDE + second_block;
    const uint16_t *entries = source->metatiles + x % side;
    const uint16_t *number = source->numbers + top * columns + x / side;
    const uint32_t end = (uint32_t)(stream->top + stream->rows);
    for (uint32_t y = top * side; y < end; y += side, number += columns) {
        const uint16_t *from = entries + *number * side * side;
#pragma GCC unroll 4
        for (uint32_t line = 0; line < side; line++) {
            // Where the side divides a block's, a metatile never wraps round.
            const uint32_t row =
                BLOCK_SIDE % side ? (y + line) % BLOCK_SIDE : y % BLOCK_SIDE + line;
            if (side % 2) {
                strip[row * BLOCK_SIDE] = from[line * side];
            } else {
                *(volatile EntryPair *)&strip[row * BLOCK_SIDE] =
                    *(const EntryPair *)&from[line * side];
            }
        }
    }
}

ALWAYS_INLINE void write_screen(const MapStream *stream, uint32_t side) {
    const uint32_t step = side % 2 ? 1 : 2;
    const uint32_t end = (uint32_t)(stream->left + stream->columns);
    for (uint32_t x = (uint32_t)stream->left / step * step; x < end; x += step) {
        write_strip(stream, x, side);
    }
}

void map_jump(MapStream *stream, int32_t x, int32_t y) {
    const MapSource *source = &stream->source;
    const int32_t side = source->metatile_columns;
    if (x < 0 || y < 0 || x / ENTRY_PIXELS + stream->columns > source->columns * side ||
        y / ENTRY_PIXELS + stream->rows > source->rows * side) {
        map_stream_move(stream, x, y);
        return;
    }
    stream->left = x / ENTRY_PIXELS;
    stream->top = y / ENTRY_PIXELS;
    stream->is_loaded = true;
    if (side == 1) {
        write_screen(stream, 1);
    } else if (side == 2) {
        write_screen(stream, 2);
    } else if (side == 3) {
        write_screen(stream, 3);
    } else {
        write_screen(stream, 4);
    }
}
