// The models of a chip's ADC, EEPROM, SPI and UART, which replace libsimavr's own.
#pragma once

#include "simulator/chip/chip.h"

// ---- The ADC ----

// A chip's ADC, making single conversions against the supply.

typedef struct {
    void *context;
    uint32_t (*millivolts)(void *context, uint32_t channel, Cycles time);
} AnalogueInputs;

typedef struct {
    Chip *chip;
    AnalogueInputs inputs;
    bool has_converted; // the first conversion takes longer
    bool is_converting;
    Cycles done_at;
    uint16_t sample; // that is being converted
    uint16_t result;
} Adc;

// Call this after each reset of the chip.
void adc_attach(Adc *adc, Chip *chip, AnalogueInputs inputs);

// ---- The EEPROM ----

// A chip's EEPROM. A write takes time, and a power cut during it corrupts its byte.

typedef struct {
    Chip *chip;
    uint8_t bytes[ARDUINO_EEPROM_BYTES];
    uint32_t writes; // since the simulator was opened
    Cycles armed_until;
    Cycles busy_until;
    uint16_t written_address;
} Eeprom;

// Call this after each reset of the chip. The contents are kept.
void eeprom_attach(Eeprom *eeprom, Chip *chip);

// ---- SPI ----

// A chip's SPI port as the master of a bus.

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
void spi_track_line(const Spi *spi, PinLevel *kept, PinLevel level, const char *name);

// ---- The UART ----

// The sending half of a chip's serial port.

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
    Cycles buffer_empty_at;
    Cycles line_idle_at;
} Uart;

// Call this after each reset of the chip.
void uart_attach(Uart *uart, Chip *chip, SerialLine line);
