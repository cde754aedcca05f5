#include "platform/nds/arm9/ring.h"

#include <string.h>

// One line of a character. Assigning it compiles to a load and a store of two registers.
typedef struct __attribute__((may_alias)) {
    uint32_t halves[2];
} Line;

static uint32_t row_start(uint32_t row) {
    return row % RING_ROWS * RING_COLUMNS;
}

static uint32_t next_column(uint32_t column) {
    return column + 1 < RING_COLUMNS ? column + 1 : 0;
}

// The map has 64x32 entries, in two blocks side by side.
void ring_enter(uint8_t *bank, Box box) {
    for (uint32_t y = (uint32_t)box.top; y < (uint32_t)box.bottom; y++) {
        volatile uint16_t *entries = (uint16_t *)(bank + RING_MAP_PLACE) + y % 32 * 32;
        const uint32_t start = row_start(y);
        uint32_t column = (uint32_t)box.left % RING_COLUMNS;
        for (uint32_t x = (uint32_t)box.left; x < (uint32_t)box.right; x++) {
            entries[(x & 32) * 32 + x % 32] = (uint16_t)(start + column);
            column = next_column(column);
        }
    }
}

static const Line *store_run(Line *out, const Line *in, uint32_t count) {
#pragma GCC unroll 4
    for (; count > 0; count--, out += CHARACTER_SIDE) {
        *out = *in++;
    }
    return in;
}

// One row of a rectangle, which may wrap round the layer's right edge.
typedef struct {
    uint32_t column;
    uint32_t before_wrap;
    uint32_t after_wrap;
} Run;

static Run run_of(const Box *box) {
    const uint32_t column = (uint32_t)box->left % RING_COLUMNS;
    const uint32_t count = (uint32_t)(box->right - box->left);
    const uint32_t before_wrap = count < RING_COLUMNS - column ? count : RING_COLUMNS - column;
    return (Run){column, before_wrap, count - before_wrap};
}

void ring_store_line(uint8_t *bank, const Box *box, uint32_t y, const uint8_t *pixels) {
    const Run run = run_of(box);
    Line *out = (Line *)(bank + RING_CHARACTERS_PLACE) +
                row_start(y / CHARACTER_SIDE) * CHARACTER_SIDE + y % CHARACTER_SIDE;
    const Line *rest =
        store_run(out + run.column * CHARACTER_SIDE, (const Line *)pixels, run.before_wrap);
    store_run(out, rest, run.after_wrap);
}

void ring_copy(uint8_t *bank, const uint8_t *from, Box box) {
    const Run run = run_of(&box);
    for (uint32_t y = (uint32_t)box.top; y < (uint32_t)box.bottom; y++) {
        const uint32_t start = RING_CHARACTERS_PLACE + row_start(y) * CHARACTER_BYTES;
        const uint32_t first = start + run.column * CHARACTER_BYTES;
        memcpy(bank + first, from + first, run.before_wrap * CHARACTER_BYTES);
        memcpy(bank + start, from + start, run.after_wrap * CHARACTER_BYTES);
    }
    ring_enter(bank, box);
}
