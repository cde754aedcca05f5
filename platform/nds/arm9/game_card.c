#include "platform/nds/arm9/game_card.h"

#include "format/nds.h"
#include "platform/nds/arm9/hardware.h"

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
static bool card_has_pack(void *context) {
    const Pack *pack = context;
    const uintptr_t start = (uintptr_t)pack;
    const uintptr_t end = start + sizeof *pack;
    uint32_t count = 0;
    for (uintptr_t block = start - start % BLOCK_BYTES; block < end; block += BLOCK_BYTES) {
        count += count_same_words(block, start, end);
    }
    return count == sizeof *pack / sizeof(uint32_t);
}

static uint8_t exchange(void *context, uint32_t byte, bool is_last) {
    static const SpiChip chip = {AUXSPI_REGISTERS, AUXSPI_ON_AT_4_MHZ, AUXSPI_HOLD};
    (void)context;
    return spi_exchange(&chip, byte, is_last);
}

ChipBus game_card_bus(const Pack *pack) {
    return (ChipBus){(void *)pack, exchange, card_has_pack};
}
