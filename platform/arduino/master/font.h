// The firmware's own font: capitals of 5x7 pixels, and the few other characters that its notices
// use.
#pragma once

#include <stdint.h>

enum {
    CAPITAL_HEIGHT = 7,
    CAPITAL_PITCH = 6,
};

// Returns one row of a character, with the leftmost pixel in the lowest bit. Unknown characters are
// blank.
uint8_t capital_row(char character, uint8_t row);
