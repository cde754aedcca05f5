// The chips are those of GBATEK's "DS Cartridge Backup":
//
//     Chip      Size              Address   Page           Write command
//     EEPROM    512 bytes         1 byte    16             02, with the ninth address bit in bit 3
//     EEPROM    8 KB, 64 KB       2 bytes   32, 128        02
//     FRAM      8 KB, 32 KB       2 bytes   any            02
//     EEPROM    128 KB            3 bytes   128 or more    02
//     Flash     256 KB and more   3 bytes   256            0A; its 02 can only clear bits
//
// Emulators do not answer the command that names a chip, and nor does any EEPROM. So the width of
// an address is found from what reads return, and the size from where the addresses wrap round.
//
// The probe must never harm a save. If the first slot holds one, reading is enough. If it does not,
// the probe may write to that slot's first bytes, which are at address 0 in every kind of chip.
#include "platform/nds/saves/save_chip.h"

#include <string.h>

#include "format/nds.h"
#include "runtime/game/saves/slots.h"

enum {
    COMMAND_WRITE = 0x02,
    COMMAND_READ = 0x03,
    COMMAND_FORBID_WRITE = 0x04,
    COMMAND_STATUS = 0x05,
    COMMAND_ALLOW_WRITE = 0x06,
    COMMAND_REWRITE_FLASH = 0x0A,
    COMMAND_UPPER_HALF = 0x08, // of the smallest EEPROM
    STATUS_WRITING = 1 << 0,
    STATUS_MAY_WRITE = 1 << 1,
    MAX_WRITE_POLLS = 5000, // over 25 ms

    MAX_ADDRESS_BYTES = 3,
    SMALLEST_SIZE = 512,
    SAMPLE_BYTES = SLOT_HEADER_BYTES,
    MARK_ADDRESS = 4, // past the slot's magic word, so that no mark can make one
};

typedef struct {
    uint8_t bytes[SAMPLE_BYTES];
} Sample;

// ---- Commands ----

static uint8_t exchange(const SaveChip *chip, uint32_t byte, bool is_last) {
    return chip->bus.exchange(chip->bus.context, byte, is_last);
}

static uint32_t read_status(const SaveChip *chip) {
    exchange(chip, COMMAND_STATUS, false);
    return exchange(chip, 0, true);
}

static bool wait_for_chip(const SaveChip *chip) {
    for (uint32_t poll = 0; poll < MAX_WRITE_POLLS; poll++) {
        if (!(read_status(chip) & STATUS_WRITING)) {
            return true;
        }
    }
    return false;
}

static void begin_command(const SaveChip *chip, uint32_t command, uint32_t address) {
    const bool is_upper_half = chip->address_bytes == 1 && address >= SMALLEST_SIZE / 2;
    exchange(chip, command | (is_upper_half ? COMMAND_UPPER_HALF : 0), false);
    for (uint32_t i = chip->address_bytes; i-- > 0;) {
        exchange(chip, address >> 8 * i & UINT8_MAX, false);
    }
}

static void read_bytes(const SaveChip *chip, uint32_t address, uint8_t *bytes, uint32_t count) {
    begin_command(chip, COMMAND_READ, address);
    while (count-- > 0) {
        *bytes++ = exchange(chip, 0, count == 0);
    }
}

static void write_bytes(const SaveChip *chip, uint32_t address, const uint8_t *bytes,
                        uint32_t count) {
    exchange(chip, COMMAND_ALLOW_WRITE, true);
    begin_command(chip, chip->write_command, address);
    while (count-- > 0) {
        exchange(chip, *bytes++, count == 0);
    }
}

// ---- The probe ----

static Sample read_sample(const SaveChip *chip, uint32_t address) {
    Sample sample;
    read_bytes(chip, address, sample.bytes, SAMPLE_BYTES);
    return sample;
}

static bool reads_as(const SaveChip *chip, uint32_t address, const Sample *expected) {
    return memcmp(read_sample(chip, address).bytes, expected->bytes, SAMPLE_BYTES) == 0;
}

// Where a cart has no chip, the status is all ones or all zeros.
static bool responds(const SaveChip *chip) {
    if (!wait_for_chip(chip)) {
        return false;
    }
    uint8_t byte = 0;
    read_bytes(chip, 0, &byte, 1); // DeSmuME takes the width of an address from the first read
    exchange(chip, COMMAND_ALLOW_WRITE, true);
    const uint32_t status = read_status(chip);
    exchange(chip, COMMAND_FORBID_WRITE, true);
    return status & STATUS_MAY_WRITE;
}

static bool is_uniform(Sample sample) {
    return memcmp(sample.bytes, sample.bytes + 1, SAMPLE_BYTES - 1) == 0;
}

// Makes sure that the chip does not begin with a run of equal bytes, which no save does. A chip
// with shorter addresses takes the spare zeros as data, and the mark still falls where a read
// begins.
static bool mark_if_uniform(SaveChip *chip) {
    static const uint8_t mark[] = {0x5A, 0xA5};
    static const uint8_t commands[] = {COMMAND_WRITE, COMMAND_REWRITE_FLASH};
    for (uint32_t i = 0; is_uniform(read_sample(chip, 0)); i++) {
        if (i == sizeof commands) {
            return false;
        }
        chip->write_command = commands[i];
        write_bytes(chip, 0, mark, sizeof mark);
        if (!wait_for_chip(chip)) {
            return false;
        }
    }
    return true;
}

// A read ignores whatever is sent after its address, so the address ends with the last byte that
// makes a difference.
static bool find_address_bytes(SaveChip *chip) {
    chip->address_bytes = MAX_ADDRESS_BYTES;
    if (!mark_if_uniform(chip)) {
        return false;
    }
    const Sample start = read_sample(chip, 0);
    uint32_t ignored = 0;
    while (ignored < MAX_ADDRESS_BYTES && reads_as(chip, 1U << 8 * ignored, &start)) {
        ignored++;
    }
    chip->address_bytes -= ignored;
    return chip->address_bytes > 0;
}

// Each bit of `sizes` is an address. Returns those that read the same as address 0.
static uint32_t find_mirrors(const SaveChip *chip, uint32_t sizes) {
    const Sample start = read_sample(chip, 0);
    for (uint32_t size = SMALLEST_SIZE; size <= sizes; size *= 2) {
        if (sizes & size && !reads_as(chip, size, &start)) {
            sizes &= ~size;
        }
    }
    return sizes;
}

static bool write_mark(SaveChip *chip, uint32_t command, uint8_t mark) {
    chip->write_command = command;
    write_bytes(chip, MARK_ADDRESS, &mark, 1);
    return wait_for_chip(chip) && read_sample(chip, 0).bytes[MARK_ADDRESS] == mark;
}

// No two saves have the same header, so a second copy of one is a mirror. Other bytes may be equal
// by chance, and are a mirror only if they change together. Returns 0 if they cannot be changed.
static uint32_t find_size(SaveChip *chip) {
    static const uint32_t max_sizes[] = {SMALLEST_SIZE, NDS_EEPROM_SIZE, NDS_MAX_SAVE_SIZE};
    const uint32_t max_size = max_sizes[chip->address_bytes - 1];
    const Sample start = read_sample(chip, 0);
    uint32_t sizes = find_mirrors(chip, max_size - SMALLEST_SIZE);
    if (sizes != 0 && slots_record_bytes(start.bytes) == 0) {
        const uint8_t mark = (uint8_t)(start.bytes[MARK_ADDRESS] + 1);
        const bool may_be_flash = chip->address_bytes == MAX_ADDRESS_BYTES;
        if (!(may_be_flash && write_mark(chip, COMMAND_REWRITE_FLASH, mark)) &&
            !write_mark(chip, COMMAND_WRITE, mark)) {
            return 0;
        }
        sizes = find_mirrors(chip, sizes);
    }
    return 1U << __builtin_ctz(sizes | max_size);
}

// ---- The medium ----

static bool read_page(void *context, uint32_t offset, uint8_t *bytes) {
    const SaveChip *chip = context;
    read_bytes(chip, offset, bytes, chip->page_bytes);
    return true;
}

static void write_page(void *context, uint32_t offset, const uint8_t *bytes) {
    const SaveChip *chip = context;
    write_bytes(chip, offset, bytes, chip->page_bytes);
}

// The chip belongs to whatever card is inserted. That may be a retail game, if this one was loaded
// from elsewhere or the cards have since been changed. The chip's contents cannot show whose it is,
// because an unplayed game's chip is blank. So the card is checked before each page is written.
static MediumState chip_state(void *context) {
    const SaveChip *chip = context;
    if (!chip->bus.is_our_card(chip->bus.context)) {
        return MEDIUM_REPLACED;
    }
    return read_status(chip) & STATUS_WRITING ? MEDIUM_BUSY : MEDIUM_READY;
}

Medium save_chip_open(SaveChip *chip, ChipBus bus, uint32_t wanted_size) {
    *chip = (SaveChip){.bus = bus, .address_bytes = wanted_size > NDS_EEPROM_SIZE ? 3 : 2};
    if (!bus.is_our_card(bus.context) || !responds(chip) || !find_address_bytes(chip)) {
        return (Medium){0};
    }
    const uint32_t size = find_size(chip);
    chip->write_command = size == NDS_MAX_SAVE_SIZE ? COMMAND_REWRITE_FLASH : COMMAND_WRITE;
    chip->page_bytes = size >= NDS_EEPROM_SIZE ? 128 : size > SMALLEST_SIZE ? 32 : 16;
    return (Medium){chip, size, chip->page_bytes, read_page, write_page, chip_state};
}
