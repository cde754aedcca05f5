// A chip's SPI port as the master of a bus.
#pragma once

#include "simulator/chip/chip.h"

// A byte as it starts across the bus.
typedef struct {
    Cycles time;
    uint32_t bit_cycles;
    uint8_t value;
} SpiByte;

typedef struct {
    void *context;
    uint8_t (*exchange)(void *context, SpiByte byte); // returns what comes back
} SpiBus;

typedef struct {
    Chip *chip;
    SpiBus bus;
    Cycles last_bit_ends;
    bool is_unread; // the flag shows once the byte is across
    uint8_t received;
    uint8_t received_before;
} Spi;

// Call this after each reset of the chip.
void spi_attach(Spi *spi, Chip *chip, SpiBus bus);
// Records in `kept` the level of a line that parts sample along with the data. It is a violation
// for that to change in the middle of a byte.
void spi_follow_line(const Spi *spi, PinLevel *kept, PinLevel level, const char *name);
