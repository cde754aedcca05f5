// The master's drivers. The clock counts milliseconds with timer 0.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <util/twi.h>

#include "platform/arduino/ladder.h"
#include "platform/arduino/master/drivers/spi.h"

void clock_start(void);
// Wraps round after 65 seconds, so only differences mean anything.
uint16_t clock_ms(void);

static inline uint16_t clock_since(uint16_t ms) {
    return (uint16_t)(clock_ms() - ms);
}

// Sleeps until the next interrupt, which comes within a millisecond.
void clock_sleep(void);
// Sleeps until `duration` has passed since `ms`.
void clock_wait(uint16_t ms, uint16_t duration);

// ---- The display ----

// The ST7735, on its side: 160x128, at 12 bits a pixel. Two pixels are three bytes: RG BR GB.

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

// ---- I2C ----

// Transfers to and from the slave, one at a time and in the background.

void i2c_start(void);
// `direction` is TW_WRITE or TW_READ. The buffer is in use until i2c_finish(). A read is of a
// report of link.h, and stops soon after its head if no chunk follows.
void i2c_begin(uint8_t direction, uint8_t *bytes, uint8_t count);
// Waits for the transfer. Returns false if the slave did not answer, or held the bus for too long.
bool i2c_finish(void);

// ---- The keypad ----

// The keys of ladder.h, read in the background.

void keypad_start(void);
uint8_t keypad_held(void);
// Returns the keys that have gone down since the last call, so that a short tap is not lost.
uint8_t keypad_take_presses(void);

// ---- The SRAM ----

// The 23LC1024: 128 KB on the SPI bus.

// Deselects the chip. Call it before any use of the SPI bus.
void sram_start(void);
// Sets the chip's mode, and tests that it stores data. This overwrites its first bytes.
bool sram_prepare(void);

void sram_read(uint32_t address, void *bytes, uint8_t count);
void sram_write(uint32_t address, const uint8_t *bytes, uint8_t count);

// Between these two calls, each byte sent on the bus reads the next byte from `address` onwards.
// The first spi_exchange() returns a dummy, which arrived while the address went out. The second
// function reads `count` more bytes, and deselects the chip.
void sram_begin_reading(uint32_t address);
void sram_finish_reading(uint8_t *bytes, uint8_t count);
