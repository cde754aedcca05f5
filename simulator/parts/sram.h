// The 23LC1024: 128 KB of static RAM on SPI.
#pragma once

#include "simulator/chip/peripherals.h"

enum {
    SRAM_SIZE = 128 << 10,
};

typedef struct {
    ViolationLog *violations;
    uint8_t mode;
    uint8_t instruction;
    uint32_t count; // of bytes since it was selected
    uint32_t address;
    uint8_t bytes[SRAM_SIZE];
} Sram;

void sram_power_on(Sram *sram, RandomGenerator *generator);
uint8_t sram_exchange(Sram *sram, SpiByte byte);
// Returns whether it is sending a read's data, and so ignores what it is sent.
bool sram_is_streaming(const Sram *sram);
// Its select line has risen, which ends an instruction.
void sram_deselect(Sram *sram);
