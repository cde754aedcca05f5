// The picture of each cell in view, in a grid that wraps round. When the view scrolls, the row or
// column that leaves is refilled with the one that enters, so nothing has to be moved.
#pragma once

#include "format/arduino.h"
#include "runtime/world/lens.h"

enum {
    RING_COLUMNS = ARDUINO_WIDTH / ARDUINO_CELL + 1,
    RING_ROWS = ARDUINO_HEIGHT / ARDUINO_CELL + 1,
};

typedef struct {
    int8_t first;   // the first cell in view, counting from the hero's
    uint8_t origin; // the index at which that cell is stored
} RingAxis;

typedef struct {
    RingAxis across;
    RingAxis down;
    uint16_t map;
    uint16_t pictures[RING_COLUMNS][RING_ROWS];
} Ring;

// `events` are those of the hero's last tick. The first call must have HERO_JUMPED.
void ring_follow(Ring *ring, const Walker *walker, const Lens *lens, uint8_t news);

// `index` must be below twice the size.
static inline uint8_t ring_wrap(uint8_t index, uint8_t size) {
    return index < size ? index : (uint8_t)(index - size);
}

// `column` counts from the left of the view. The column's top cell is at index `down.origin`.
static inline const uint16_t *ring_column(const Ring *ring, uint8_t column) {
    return ring->pictures[ring_wrap((uint8_t)(ring->across.origin + column), RING_COLUMNS)];
}
