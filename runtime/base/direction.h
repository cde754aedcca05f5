// The four directions are numbered alike in moves, motions, facings and worlds.
#pragma once

#include "format/world_data.h"

// How many columns to the right a direction leads.
static inline int32_t direction_dx(uint32_t direction) {
    return (direction == WORLD_RIGHT) - (direction == WORLD_LEFT);
}

// How many rows down a direction leads.
static inline int32_t direction_dy(uint32_t direction) {
    return (direction == WORLD_DOWN) - (direction == WORLD_UP);
}
