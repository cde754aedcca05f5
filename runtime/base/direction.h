// The four directions are numbered alike in moves, motions, facings and worlds.
// These functions use narrow types, because 32 bits would cost the Arduino flash.
#pragma once

#include "format/world_data.h"

// How many columns to the right a direction leads.
static inline int8_t direction_dx(unsigned direction) {
    return (int8_t)((direction == WORLD_RIGHT) - (direction == WORLD_LEFT));
}

// How many rows down a direction leads.
static inline int8_t direction_dy(unsigned direction) {
    return (int8_t)((direction == WORLD_DOWN) - (direction == WORLD_UP));
}
