// A game card's save chip, on the host. It follows GBATEK more closely than the emulators do: a
// write takes time, wraps round within its page, and on flash can only clear bits unless it erases.
#pragma once

#include "platform/nds/saves/save_chip.h"

typedef struct {
    uint32_t size;
    uint32_t address_bytes;
    uint32_t page_bytes;
    bool is_flash;
} ChipKind;

typedef enum {
    CHIP_WORKS,
    CHIP_IGNORES_WRITES,
    CHIP_DROPS_A_BIT, // of every byte that is written
    CHIP_STAYS_BUSY,  // after the next write
    CHIP_IS_OFF,      // and its bus reads as all ones
} ChipFault;

typedef struct {
    ChipKind kind;
    uint8_t *bytes;
    ChipFault fault;
    bool is_another_games;
    uint32_t writes;
    // The power fails in the write that makes `writes` this, which garbles the whole of its page.
    uint32_t cut_write;

    uint32_t position; // in the command
    uint32_t command;
    uint32_t address;
    bool may_write;
    uint32_t busy_polls;
} ChipModel;

ChipModel *chip_model_new(ChipKind kind, uint8_t fill);
ChipBus chip_model_bus(ChipModel *chip);
