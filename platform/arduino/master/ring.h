// The pictures of the cells in view. As the view slides, the row or column that leaves it is
// refilled with the one that enters, and nothing else moves.
#pragma once

#include "format/arduino.h"
#include "runtime/world/lens.h"

enum {
    RING_COLUMNS = ARDUINO_WIDTH / ARDUINO_CELL + 1,
    RING_ROWS = ARDUINO_HEIGHT / ARDUINO_CELL + 1,
};

typedef struct {
    int8_t first;   // the first cell in view, counting from the hero's
    uint8_t origin; // where that is kept
} RingAxis;

typedef struct {
    RingAxis across;
    RingAxis down;
    uint16_t map;
    uint16_t pictures[RING_COLUMNS][RING_ROWS];
} Ring;

// `news` is that of the walker's last tick. The first must have WALKER_JUMPED.
void ring_follow(Ring *ring, const Walker *walker, const Lens *lens, uint8_t news);

// `index` is below twice the size.
static inline uint8_t ring_wrap(uint8_t index, uint8_t size) {
    return index < size ? index : (uint8_t)(index - size);
}

// Counting from the left of the view. Its top cell is at `down.origin`.
static inline const uint16_t *ring_column(const Ring *ring, uint8_t column) {
    return ring->pictures[ring_wrap((uint8_t)(ring->across.origin + column), RING_COLUMNS)];
}
