// The ST7735, on its side: 160x128, at 12 bits a pixel. Two pixels are three bytes: RG BR GB.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "platform/arduino/master/chips/spi.h"

// Resets the display, which then needs a quarter of a second. Call it before any use of the SPI
// bus.
void display_start(void);
// Advances the display's start-up without waiting. Nothing below works until this returns true.
bool display_is_awake(void);

// Chooses the rectangle that the next pixels fill, in rows from the top. The width is even.
void display_open(uint8_t x, uint8_t y, uint8_t width, uint8_t height);
// Colours are 0xRGB.
void display_fill(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint16_t colour);
// Ends a picture. The first one also switches the display on.
void display_show(void);

// Send pixels between these two calls. After a pause, the rectangle carries on from where it was.
SPI_INLINE void display_resume(void) {
    spi_finish();
    PORTB &= (uint8_t)~_BV(PORTB_DISPLAY_SELECT);
}

SPI_INLINE void display_pause(void) {
    spi_finish();
    PORTB |= _BV(PORTB_DISPLAY_SELECT);
}

SPI_INLINE void display_send_pair(uint16_t left, uint16_t right) {
    spi_send((uint8_t)(left >> 4));
    spi_send((uint8_t)((uint8_t)(left << 4) | (uint8_t)(right >> 8)));
    spi_send((uint8_t)right);
}
