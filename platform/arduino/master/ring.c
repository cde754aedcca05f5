#include "platform/arduino/master/ring.h"

#include <stddef.h>

static void refill_cell(Ring *ring, const WorldPlace *hero, uint8_t column, uint8_t row) {
    WorldPlace place = {hero->map, hero->x + ring->across.first + column,
                        hero->y + ring->down.first + row, 0};
    ring->pictures[ring_wrap((uint8_t)(ring->across.origin + column), RING_COLUMNS)]
                  [ring_wrap((uint8_t)(ring->down.origin + row), RING_ROWS)] =
        world_locate(NULL, &place) & WORLD_CELL_PICTURE;
}

static void refill_column(Ring *ring, const WorldPlace *hero, uint8_t column) {
    for (uint8_t row = 0; row < RING_ROWS; row++) {
        refill_cell(ring, hero, column, row);
    }
}

static void refill_row(Ring *ring, const WorldPlace *hero, uint8_t row) {
    for (uint8_t column = 0; column < RING_COLUMNS; column++) {
        refill_cell(ring, hero, column, row);
    }
}

// Scrolls by one cell towards `first`, and returns the row or column that has come into view.
static uint8_t slide(RingAxis *axis, int8_t first, uint8_t size) {
    const bool is_forwards = first > axis->first;
    axis->first = (int8_t)(axis->first + (is_forwards ? 1 : -1));
    axis->origin = ring_wrap((uint8_t)(axis->origin + (is_forwards ? 1 : size - 1)), size);
    return is_forwards ? (uint8_t)(size - 1) : 0;
}

static bool has_other_border(const Ring *ring, uint16_t map) {
    return map != ring->map && world_map(NULL, map).border != world_map(NULL, ring->map).border;
}

void ring_follow(Ring *ring, const Walker *walker, const Lens *lens, uint8_t news) {
    const WorldPlace *hero = &walker->place;
    const int8_t left = (int8_t)(lens->across.first - hero->x);
    const int8_t top = (int8_t)(lens->down.first - hero->y);
    if (news & WALKER_JUMPED || has_other_border(ring, hero->map)) {
        ring->across = (RingAxis){left, 0};
        ring->down = (RingAxis){top, 0};
        for (uint8_t column = 0; column < RING_COLUMNS; column++) {
            refill_column(ring, hero, column);
        }
    } else if (news & WALKER_STEPPED) {
        ring->across.first = (int8_t)(ring->across.first - world_across(hero->facing));
        ring->down.first = (int8_t)(ring->down.first - world_down(hero->facing));
    }
    ring->map = hero->map;
    while (ring->across.first != left) {
        refill_column(ring, hero, slide(&ring->across, left, RING_COLUMNS));
    }
    while (ring->down.first != top) {
        refill_row(ring, hero, slide(&ring->down, top, RING_ROWS));
    }
}
