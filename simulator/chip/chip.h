// An ATmega328P on an Uno. libsimavr supplies the core and the timers. Its other peripherals do not
// keep accurate time, so the files beside this one replace their registers.
#pragma once

#include <sim_avr.h>

#include "platform/arduino/pins.h"
#include "simulator/chip/common.h"

enum {
    SUPPLY_MILLIVOLTS = 5000,
};

// The address of each one's PIN register, which its DDR and its PORT follow.
typedef enum {
    PORT_B = 0x23,
    PORT_C = 0x26,
    PORT_D = 0x29,
} Port;

typedef enum {
    PIN_LOW,
    PIN_HIGH,
    PIN_PULLED_UP,
    PIN_FLOATING,
} PinLevel;

typedef struct {
    void *context;
    void (*pins_changed)(void *context);
    void (*was_reset)(void *context); // libsimavr has then dropped all its timers
} BoardCallbacks;

typedef struct {
    const char *name;
    avr_t *avr;
    ViolationLog *violations;
    BoardCallbacks board;
    bool is_on;
    Cycles starts_at;
    uint32_t flash_used;
    uint32_t min_spare_ram; // the least unused RAM in earlier runs
    RandomGenerator generator;
    uint8_t initial_ram[ARDUINO_RAM_BYTES];
} Chip;

// Returns null, or what is wrong with the Intel HEX file. The chip starts off, and must not be
// moved.
const char *chip_open(Chip *chip, const char *name, const char *hex_path, BoardCallbacks board,
                      ViolationLog *violations);
void chip_close(Chip *chip);
void chip_set_power(Chip *chip, bool is_on);
// It may overrun `until` by the rest of an instruction.
void chip_run(Chip *chip, Cycles until);

PinLevel chip_pin(const Chip *chip, Port port, uint32_t bit);
// Returns the bytes between the variables and the deepest that the stack has been.
uint32_t chip_spare_ram(const Chip *chip);

// Replaces a register's handlers. With no `read` it gives what avr->data holds, and with no `write`
// it stores there.
void chip_hook_register(Chip *chip, uint16_t address, avr_io_read_t read, avr_io_write_t write,
                        void *context);
// Raises or withdraws a level-triggered interrupt.
void chip_set_interrupt(Chip *chip, uint8_t vector, bool is_wanted);

// Reports a violation by the chip's firmware, at the chip's own time.
#define CHIP_VIOLATION(chip, ...) report_violation((chip)->violations, chip_now(chip), __VA_ARGS__)

static inline Cycles chip_now(const Chip *chip) {
    return chip->avr->cycle;
}
