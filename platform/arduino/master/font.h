// The firmware's own font: capitals of 5x7 pixels, and the few other characters that its notices
// use.
#pragma once

#include <stdint.h>

enum {
    FONT_GLYPH_HEIGHT = 7,
    FONT_GLYPH_ADVANCE = 6,
};

// Returns one row of a character, with the leftmost pixel in the lowest bit. Unknown characters are
// blank.
uint8_t font_glyph_row(char character, uint8_t row);
