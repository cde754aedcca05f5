#include "tests/nds/chip_model.h"

#include <string.h>

#include "tests/support/command.h"

enum {
    WRITE = 0x02,
    READ = 0x03,
    FORBID_WRITE = 0x04,
    STATUS = 0x05,
    ALLOW_WRITE = 0x06,
    REWRITE = 0x0A,
    UPPER_HALF = 0x08,
    POLLS_PER_WRITE = 2,
    FLOATING = 0xFF,
};

ChipModel *chip_model_new(ChipKind kind, uint8_t fill) {
    ChipModel *chip = ARENA_NEW(test_arena(), ChipModel, 1);
    chip->kind = kind;
    chip->bytes = memset(ARENA_NEW(test_arena(), uint8_t, kind.size), fill, kind.size);
    return chip;
}

static bool is_writing(const ChipModel *chip) {
    return chip->may_write &&
           (chip->command == WRITE || (chip->command == REWRITE && chip->kind.is_flash));
}

static void begin_command(ChipModel *chip, uint32_t command) {
    assert_true(command == STATUS || chip->busy_polls == 0);
    const bool is_smallest = chip->kind.address_bytes == 1;
    chip->address = is_smallest && command & UPPER_HALF;
    chip->command = is_smallest ? command & ~(uint32_t)UPPER_HALF : command;
    chip->may_write = command == ALLOW_WRITE || (chip->may_write && command != FORBID_WRITE);
}

static uint8_t read_status(ChipModel *chip) {
    const bool is_busy = chip->busy_polls > 0;
    chip->busy_polls -= is_busy && chip->fault != CHIP_STAYS_BUSY;
    return (uint8_t)((chip->kind.address_bytes == 1 ? 0xF0 : 0) | chip->may_write << 1 | is_busy);
}

static uint8_t *page_of_address(const ChipModel *chip) {
    return chip->bytes + (chip->address % chip->kind.size & ~(chip->kind.page_bytes - 1));
}

static void write_byte(ChipModel *chip, uint32_t index, uint32_t byte) {
    uint8_t *place = page_of_address(chip) + (chip->address + index) % chip->kind.page_bytes;
    byte &= chip->kind.is_flash && chip->command == WRITE ? *place : UINT8_MAX;
    if (chip->fault != CHIP_IGNORES_WRITES) {
        *place = (uint8_t)(chip->fault == CHIP_DROPS_A_BIT ? byte & ~1U : byte);
    }
}

static void end_write(ChipModel *chip) {
    chip->may_write = false;
    chip->busy_polls = POLLS_PER_WRITE;
    if (++chip->writes == chip->cut_write) {
        memset(page_of_address(chip), (int)chip->writes, chip->kind.page_bytes);
        chip->fault = CHIP_IS_OFF;
        chip->busy_polls = 0;
    }
}

static uint8_t exchange(void *context, uint32_t byte, bool is_last) {
    ChipModel *chip = context;
    const uint32_t position = chip->position;
    chip->position = is_last ? 0 : position + 1;
    if (chip->fault == CHIP_IS_OFF) {
        return FLOATING;
    }
    const uint32_t index = position - chip->kind.address_bytes - 1;
    if (position == 0) {
        begin_command(chip, byte);
    } else if (chip->command == STATUS) {
        return read_status(chip);
    } else if (position <= chip->kind.address_bytes) {
        chip->address = chip->address << 8 | byte;
    } else if (chip->command == READ) {
        return chip->bytes[(chip->address + index) % chip->kind.size];
    } else if (is_writing(chip)) {
        write_byte(chip, index, byte);
        if (is_last) {
            end_write(chip);
        }
    }
    return FLOATING;
}

static bool is_our_card(void *context) {
    const ChipModel *chip = context;
    return !chip->is_another_games;
}

ChipBus chip_model_bus(ChipModel *chip) {
    return (ChipBus){chip, exchange, is_our_card};
}
