// The sending half of a chip's serial port.
#pragma once

#include "simulator/chip/chip.h"

// Eight bits, with no parity and one stop bit.
typedef struct {
    Cycles starts;
    uint32_t bit_cycles;
    uint8_t value;
} SerialByte;

enum {
    SERIAL_FRAME_BITS = 10,
};

typedef struct {
    void *context;
    void (*receive)(void *context, SerialByte byte);
} SerialLine;

typedef struct {
    Chip *chip;
    SerialLine line;
    Cycles buffer_empties;
    Cycles line_rests;
} Uart;

// Call this after each reset of the chip.
void uart_attach(Uart *uart, Chip *chip, SerialLine line);
