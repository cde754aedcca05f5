// An instruction, three bytes of address, then data for as long as the mode allows.
#include "simulator/parts/sram.h"

enum {
    WRITE_MODE = 0x01,
    WRITE = 0x02,
    READ = 0x03,
    READ_MODE = 0x05,
    LEAVE_QUAD = 0xFF,
    BYTE_MODE = 0x00,
    SEQUENTIAL_MODE = 0x40,
    PAGE_MODE = 0x80,
    PAGE_BYTES = 32,
    HEAD_BYTES = 4,
    UNDRIVEN = 0xFF,
};

void sram_power_on(Sram *sram, RandomGenerator *generator) {
    sram->mode = SEQUENTIAL_MODE;
    sram->count = 0;
    random_fill(generator, sram->bytes, SRAM_SIZE);
}

void sram_deselect(Sram *sram) {
    sram->count = 0;
}

bool sram_is_streaming(const Sram *sram) {
    return sram->instruction == READ && sram->count >= HEAD_BYTES;
}

static uint8_t transfer(Sram *sram, SpiByte byte) {
    if (sram->mode == BYTE_MODE && sram->count > HEAD_BYTES + 1) {
        report_violation(sram->violations, byte.time,
                         "the SRAM was asked for a second byte in byte mode");
        return UNDRIVEN;
    }
    uint8_t *cell = &sram->bytes[sram->address];
    const uint32_t counting = (sram->mode == PAGE_MODE ? PAGE_BYTES : SRAM_SIZE) - 1;
    sram->address = (sram->address & ~counting) | ((sram->address + 1) & counting);
    if (sram->instruction == READ) {
        return *cell;
    }
    *cell = byte.value;
    return UNDRIVEN;
}

static uint8_t use_mode(Sram *sram, SpiByte byte) {
    if (sram->instruction == READ_MODE) {
        return sram->mode;
    }
    if (sram->instruction == WRITE_MODE && sram->count == 2 &&
        (byte.value == BYTE_MODE || byte.value == SEQUENTIAL_MODE || byte.value == PAGE_MODE)) {
        sram->mode = byte.value;
    } else if (sram->instruction != LEAVE_QUAD) {
        report_violation(sram->violations, byte.time,
                         "the SRAM cannot obey 0x%02X followed by 0x%02X", sram->instruction,
                         byte.value);
    }
    return UNDRIVEN;
}

uint8_t sram_exchange(Sram *sram, SpiByte byte) {
    if (++sram->count == 1) {
        sram->instruction = byte.value;
    } else if (sram->instruction != READ && sram->instruction != WRITE) {
        return use_mode(sram, byte);
    } else if (sram->count > HEAD_BYTES) {
        return transfer(sram, byte);
    } else {
        sram->address = (sram->address << 8 | byte.value) % SRAM_SIZE;
    }
    return UNDRIVEN;
}
