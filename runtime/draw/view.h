// Which cells of the board are on screen, and where. The rest is the background colour.
#pragma once

#include <stdint.h>

// The cells always lie wholly inside the level, and their picture wholly inside the screen.
typedef struct {
    uint16_t left; // in cells
    uint16_t top;
    uint16_t columns;
    uint16_t rows;
    uint16_t scale; // screen pixels to an art pixel
    uint16_t x;     // of the first cell, in screen pixels
    uint16_t y;
} View;
