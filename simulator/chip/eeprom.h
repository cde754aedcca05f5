// A chip's EEPROM. A write takes time, and a power cut during it corrupts its byte.
#pragma once

#include "simulator/chip/chip.h"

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
