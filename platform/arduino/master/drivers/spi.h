// The SPI bus at 8 MHz. A byte is left to go out while the caller works out the next, so each
// function waits before it sends. A select line or the display's data pin may change only after
// spi_finish().
#pragma once

#include <avr/io.h>
#include <stdint.h>

#include "platform/arduino/pins.h"

#define SPI_INLINE static inline __attribute__((always_inline))

// Both selects have to be outputs, and high, by now.
static inline void spi_start(void) {
    DDRB |= _BV(PORTB_MOSI) | _BV(PORTB_SCK);
    SPCR = _BV(SPE) | _BV(MSTR);
    SPSR = _BV(SPI2X);
    SPDR = 0; // a dummy byte, so that there is always one to wait for
}

SPI_INLINE void spi_finish(void) {
    loop_until_bit_is_set(SPSR, SPIF);
}

SPI_INLINE void spi_send(uint8_t byte) {
    spi_finish();
    SPDR = byte;
}

// Returns what came in while the byte before this one went out.
SPI_INLINE uint8_t spi_exchange(uint8_t byte) {
    spi_finish();
    const uint8_t received = SPDR;
    SPDR = byte;
    return received;
}
