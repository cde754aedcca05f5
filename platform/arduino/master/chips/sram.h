// The 23LC1024: 128 KB on the SPI bus.
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
