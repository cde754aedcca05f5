// The save chip of a game card: EEPROM, FRAM or flash memory, on an SPI bus.
#pragma once

#include "platform/nds/saves/medium.h"

typedef struct {
    void *context;
    // Sends a byte, and returns the one that came back. A command ends with `is_last`.
    uint8_t (*exchange)(void *context, uint32_t byte, bool is_last);
    // Whether the card in the slot is this game's own.
    bool (*is_our_card)(void *context);
} ChipBus;

typedef struct {
    ChipBus bus;
    uint32_t address_bytes;
    uint32_t write_command;
    uint32_t page_bytes;
} SaveChip;

// Finds out what chip there is. The medium has size 0 if there is none that works, or if the card
// is another game's. An emulator that has no chip yet makes one to suit `wanted_size`.
Medium save_chip_open(SaveChip *chip, ChipBus bus, uint32_t wanted_size);
