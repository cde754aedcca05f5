// A line of text is put together in RAM at one bit a pixel, and then sent to the display in one go.
#pragma once

#include "format/arduino.h"

enum {
    BAND_ROW_BYTES = (ARDUINO_TEXT_WIDTH + 7) / 8,
};

// A zeroed TextBitmap is blank. It is as wide as the space between the screen's margins.
typedef struct {
    uint8_t rows[ARDUINO_TALLEST_LINE][BAND_ROW_BYTES];
} Band;

// The lowest bit is the leftmost pixel. Pixels that fall outside the bitmap are dropped.
void band_mark(Band *band, int16_t x, int16_t y, uint32_t bits);
void band_show(const Band *band, uint8_t y, uint8_t height, uint16_t ink, uint16_t paper);
