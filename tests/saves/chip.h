// Reads, replaces and records writes to an emulated console's save chip, which the emulator keeps
// in a file. gba_chip.c and nds_chip.c implement this.
#pragma once

#include "src/base/list.h"
#include "tests/emulated/session.h"

enum {
    LONGEST_WRITE = 128,
};

// One write to the chip, which is a byte or a page. A power cut may spoil any part of it.
typedef struct {
    uint32_t offset;
    uint32_t size;
    uint8_t bytes[LONGEST_WRITE];
} ChipWrite;

typedef LIST(ChipWrite) ChipWrites;

typedef struct {
    const char *fixture; // the name of its files
    uint32_t size;
    uint32_t cuts_per_boot; // the ROM itself is started after one power cut in so many
} SaveChip;

extern const SaveChip CHIP;

// The file begins with the chip's bytes, and lasts until the test program ends.
Buffer chip_file(const Session *session);
// Gives the console this file as its save chip, from the next power cycle on.
void chip_insert(const Session *session, Buffer file);
// Runs one frame, and adds what the program wrote in it, in order.
void chip_record_frame(Session *session, uint32_t keys, ChipWrites *writes);
