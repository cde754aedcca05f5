// Writes saves to the game card in the background, a page at a time. A save slot's pages reach the
// chip in any order, and its checksum tells whether they all have. One slot is finished before the
// other is touched, so a power cut always leaves one whole save.
//
// The chip belongs to whatever card is inserted. That may be a retail game, if this one was loaded
// from elsewhere or the cards have since been changed. The chip's contents cannot show whose it is,
// because an unplayed game's chip is blank. So the card's ROM is checked before each page is
// written.
#include "platform/nds/arm9/backup.h"

#include <string.h>

#include "format/nds.h"
#include "platform/nds/arm9/hardware.h"
#include "runtime/game/saves/slots.h"

// ---- The card's ROM ----

// Reads the ROM of the card in slot 1 as a retail game does, with the data command and the header's
// settings. The console drives the clock, so an empty slot, or a card that was put in after
// power-on, gives nonsense and does not hang.

enum {
    COMMAND_READ_DATA = 0xB7,
    BLOCK_BYTES = 0x200,
    MAX_CARD_POLLS = 50000, // for a DSi, which can switch its slot off
};

static void request_block(uint32_t offset) {
    AUXSPI_REGISTERS[0] = AUXSPI_ROM_ON;
    CARD_COMMAND[0] = COMMAND_READ_DATA;
    for (uint32_t i = 1; i < CARD_COMMAND_BYTES; i++, offset <<= 8) {
        CARD_COMMAND[i] = (uint8_t)(offset >> 24);
    }
    ROMCTRL = (HEADER_CARD_SETTINGS & ROMCTRL_SETTINGS) | ROMCTRL_512_BYTES | ROMCTRL_NO_RESET |
              ROMCTRL_BUSY;
}

// Reads the card's copy of the block at `address`, and counts its words from `start` to `end` that
// match RAM.
static uint32_t count_same_words(uintptr_t address, uintptr_t start, uintptr_t end) {
    uint32_t count = 0;
    request_block(address - NDS_ARM9_ADDRESS + NDS_ARM9_OFFSET);
    for (uint32_t poll = 0; poll < MAX_CARD_POLLS && ROMCTRL & ROMCTRL_BUSY; poll++) {
        if (ROMCTRL & ROMCTRL_HAS_WORD) {
            const uint32_t word = CARD_DATA;
            count += address >= start && address < end && word == *(const uint32_t *)address;
            address += sizeof word;
        }
    }
    return count;
}

// Returns whether the card's ROM holds this pack's header, at the place that it was loaded from.
static bool card_has_pack(const Pack *pack) {
    const uintptr_t start = (uintptr_t)pack;
    const uintptr_t end = start + sizeof *pack;
    uint32_t count = 0;
    for (uintptr_t block = start - start % BLOCK_BYTES; block < end; block += BLOCK_BYTES) {
        count += count_same_words(block, start, end);
    }
    return count == sizeof *pack / sizeof(uint32_t);
}

// ---- The save chip ----

enum {
    COMMAND_WRITE_EEPROM = 0x02,
    COMMAND_WRITE_FLASH = 0x0A, // erases as it goes
    COMMAND_READ = 0x03,
    COMMAND_FORBID_WRITE = 0x04,
    COMMAND_STATUS = 0x05,
    COMMAND_ALLOW_WRITE = 0x06,
    STATUS_WRITING = 1 << 0,
    STATUS_MAY_WRITE = 1 << 1,
    BLANK = 0xFF,
    MAX_WRITE_POLLS = 5000, // over 25 ms
    PAGE_BYTES = 128,
    MAX_READ_AHEAD = 2 << 10, // of each slot
};

typedef enum {
    PAGE_UNREAD,
    PAGE_SAME,
    PAGE_CHANGED,
} PageState;

static const SpiChip chip = {AUXSPI_REGISTERS, AUXSPI_ON_AT_4_MHZ, AUXSPI_HOLD};
static uint8_t copy[NDS_FLASH_SIZE] UNCLEARED;
static uint8_t states[NDS_FLASH_SIZE / PAGE_BYTES];
static const Pack *owner;
static volatile bool has_chip;
static bool is_flash;
static volatile uint32_t changed_pages[SLOT_COUNT];
static uint32_t slot_being_written;

static uint32_t slot_bytes(void) {
    return (is_flash ? NDS_FLASH_SIZE : NDS_EEPROM_SIZE) / SLOT_COUNT;
}

static uint32_t read_status(void) {
    spi_exchange(&chip, COMMAND_STATUS, false);
    return spi_exchange(&chip, 0, true);
}

static bool is_writing(void) {
    return read_status() & STATUS_WRITING;
}

static bool wait_for_chip(void) {
    for (uint32_t poll = 0; poll < MAX_WRITE_POLLS; poll++) {
        if (!is_writing()) {
            return true;
        }
    }
    return false;
}

static void begin_command(uint32_t command, uint32_t address) {
    spi_exchange(&chip, command, false);
    if (is_flash) {
        spi_exchange(&chip, address >> 16, false);
    }
    spi_exchange(&chip, address >> 8, false);
    spi_exchange(&chip, address, false);
}

static void read_chip(uint32_t address, uint32_t count) {
    begin_command(COMMAND_READ, address);
    while (count-- > 0) {
        copy[address++] = spi_exchange(&chip, 0, count == 0);
    }
}

static void read_page(uint32_t page) {
    if (has_chip && wait_for_chip()) {
        read_chip(page * PAGE_BYTES, PAGE_BYTES);
    } else {
        memset(copy + page * PAGE_BYTES, BLANK, PAGE_BYTES);
    }
    states[page] = PAGE_SAME;
}

static void fetch(uint32_t offset, uint32_t count) {
    for (uint32_t page = offset / PAGE_BYTES; page * PAGE_BYTES < offset + count; page++) {
        if (states[page] == PAGE_UNREAD) {
            read_page(page);
        }
    }
}

static void read_copy(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    (void)context;
    fetch(offset, count);
    memcpy(bytes, copy + offset, count);
}

static void write_copy(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    (void)context;
    fetch(offset, count);
    for (; count > 0; count--, offset++, bytes++) {
        if (copy[offset] != *bytes && states[offset / PAGE_BYTES] == PAGE_SAME) {
            if (!backup_has_unwritten_pages()) {
                slot_being_written = offset / slot_bytes(); // the other has the last whole save
            }
            states[offset / PAGE_BYTES] = PAGE_CHANGED;
            changed_pages[offset / slot_bytes()]++;
        }
        copy[offset] = *bytes;
    }
}

// Where a cart has no chip, the status is all ones or all zeros.
static bool chip_responds(void) {
    if (!wait_for_chip()) {
        return false;
    }
    read_chip(0, 1); // emulators learn the width of an address from the length of the first read
    spi_exchange(&chip, COMMAND_ALLOW_WRITE, true);
    const uint32_t status = read_status();
    spi_exchange(&chip, COMMAND_FORBID_WRITE, true);
    return status & STATUS_MAY_WRITE;
}

Storage backup_open(const Pack *pack, uint32_t wanted) {
    owner = pack;
    is_flash = wanted > NDS_EEPROM_SIZE;
    has_chip = card_has_pack(pack) && chip_responds();
    const uint32_t share = wanted / SLOT_COUNT;
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        fetch(slot * slot_bytes(), share < MAX_READ_AHEAD ? share : MAX_READ_AHEAD);
    }
    return (Storage){NULL, SLOT_COUNT * slot_bytes(), read_copy, write_copy};
}

bool backup_has_chip(void) {
    return has_chip;
}

static void write_page(uint32_t page) {
    spi_exchange(&chip, COMMAND_ALLOW_WRITE, true);
    begin_command(is_flash ? COMMAND_WRITE_FLASH : COMMAND_WRITE_EEPROM, page * PAGE_BYTES);
    for (uint32_t i = 0; i < PAGE_BYTES; i++) {
        spi_exchange(&chip, copy[page * PAGE_BYTES + i], i == PAGE_BYTES - 1);
    }
    states[page] = PAGE_SAME;
    changed_pages[slot_being_written]--;
}

void backup_write_next_page(void) {
    if (!backup_has_unwritten_pages()) {
        return;
    }
    has_chip = card_has_pack(owner);
    if (!has_chip || is_writing()) {
        return;
    }
    if (changed_pages[slot_being_written] == 0) {
        slot_being_written = SLOT_COUNT - 1 - slot_being_written;
    }
    uint32_t page = slot_being_written * slot_bytes() / PAGE_BYTES;
    while (states[page] != PAGE_CHANGED) {
        page++;
    }
    write_page(page);
}

bool backup_has_unwritten_pages(void) {
    return has_chip && changed_pages[0] + changed_pages[1] > 0;
}
