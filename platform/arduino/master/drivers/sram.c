// Drives the 23LC1024 in its sequential mode, in which a read or a write can be of any length.
#include "platform/arduino/master/drivers/drivers.h"

#include <string.h>

enum {
    WRITE_MODE = 0x01,
    WRITE = 0x02,
    READ = 0x03,
    SEQUENTIAL = 0x40,
};

void sram_start(void) {
    PORTD |= _BV(PORTD_SRAM_SELECT);
    DDRD |= _BV(PORTD_SRAM_SELECT);
}

SPI_INLINE void begin(uint8_t instruction) {
    spi_finish();
    PORTD &= (uint8_t)~_BV(PORTD_SRAM_SELECT);
    spi_send(instruction);
}

SPI_INLINE void begin_at(uint8_t instruction, uint32_t address) {
    begin(instruction);
    spi_send((uint8_t)(address >> 16));
    spi_send((uint8_t)(address >> 8));
    spi_send((uint8_t)address);
}

SPI_INLINE void end(void) {
    spi_finish();
    PORTD |= _BV(PORTD_SRAM_SELECT);
}

void sram_begin_reading(uint32_t address) {
    begin_at(READ, address);
}

void sram_finish_reading(uint8_t *bytes, uint8_t count) {
    for (; count > 0; count--) {
        *bytes++ = spi_exchange(0);
    }
    end();
}

void sram_read(uint32_t address, void *bytes, uint8_t count) {
    begin_at(READ, address);
    spi_send(0);
    sram_finish_reading(bytes, count);
}

void sram_write(uint32_t address, const uint8_t *bytes, uint8_t count) {
    begin_at(WRITE, address);
    for (; count > 0; count--) {
        spi_send(*bytes++);
    }
    end();
}

bool sram_prepare(void) {
    begin(WRITE_MODE);
    spi_send(SEQUENTIAL);
    end();
    const uint8_t pattern[] = {0xA5, 0x3C};
    uint8_t kept[sizeof pattern];
    sram_write(0, pattern, sizeof pattern);
    sram_read(0, kept, sizeof kept);
    return memcmp(pattern, kept, sizeof pattern) == 0;
}
