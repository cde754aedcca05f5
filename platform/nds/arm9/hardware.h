// The registers and memories that only the ARM9 has, named after GBATEK. Engine A draws the upper
// screen, and has the GBA's addresses. Engine B draws the lower.
#pragma once

#include "platform/nds/hardware.h"

// An engine's registers, and the bytes that they span.
#define ENGINE_A ((volatile uint32_t *)0x04000000)
#define ENGINE_B ((volatile uint32_t *)0x04001000)
enum {
    ENGINE_DISPCNT = 0x00 / 4,
    ENGINE_FIRST_SETTING = 0x08 / 4,
    ENGINE_BG3_PA_PB = 0x30 / 4,
    ENGINE_BG3_PC_PD = 0x34 / 4,
    ENGINE_END_OF_SETTINGS = 0x58 / 4,
    ENGINE_BRIGHTNESS = 0x6C / 4,
};
#define LOWER_BGCNT ((volatile uint16_t *)0x04001008)

enum {
    DISPCNT_BG3_IS_BITMAP = 3,
    DISPCNT_SECOND_WINDOW = 1 << 14,
    DISPCNT_SHOWS_LAYERS = 1 << 16,
    DISPCNT_SHOWS_BANK_A = 2 << 16,
    DISPCNT_CHARACTER_BASE_SHIFT = 24,
    DISPCNT_MAP_BASE_SHIFT = 27,
    BGCNT_BITMAP_256_BY_256 = 1 << 14 | BGCNT_256_COLOURS,
};
#define WIN1H REGISTER16(0x042)
#define WIN1V REGISTER16(0x046)

#define AUXSPI_REGISTERS (&REGISTER16(0x1A0))
enum {
    AUXSPI_HOLD = 1 << 6,
    AUXSPI_ROM_ON = 1 << 15,
    AUXSPI_ON_AT_4_MHZ = 1 << 15 | 1 << 13,
};

#define ROMCTRL REGISTER32(0x1A4)
#define CARD_COMMAND ((volatile uint8_t *)0x040001A8)
#define CARD_DATA REGISTER32(0x100010)
// In the copy of the ROM's header that a loader leaves in main RAM.
#define HEADER_CARD_SETTINGS (*(const volatile uint32_t *)0x027FFE60)
#define ROMCTRL_BUSY (1U << 31)
enum {
    CARD_COMMAND_BYTES = 8,
    ROMCTRL_SETTINGS = 0x187F7FFF, // the gaps, the clock and encryption
    ROMCTRL_HAS_WORD = 1 << 23,
    ROMCTRL_512_BYTES = 1 << 24,
    ROMCTRL_NO_RESET = 1 << 29,
};

#define EXMEMCNT REGISTER16(0x204)
enum {
    // Both slots are the ARM9's. The ARM7, which mixes, comes first at main RAM.
    EXMEMCNT_USUAL = 1 << 15 | 1 << 14 | 1 << 13,
};

// A homebrew loader leaves these, if it passes the program any arguments.
#define ARGV_MAGIC (*(const volatile uint32_t *)0x02FFFE70)
#define ARGV_ADDRESS (*(const volatile uint32_t *)0x02FFFE74)

// Main RAM repeats through its span, and start.s has only the first 4 MB cached.
enum {
    MAIN_RAM_ADDRESS = 0x02000000,
    MAIN_RAM_SPAN = 16 << 20,
    UNCACHED_MIRROR_OFFSET = 4 << 20,
    CACHE_LINE_BYTES = 32,
};

#define VRAMCNT ((volatile uint8_t *)0x04000240) // for banks A to G
enum {
    BANK_A,
    BANK_B,
    BANK_C,
    BANK_D,
    BANK_COUNT = 7,
    BANK_PLAIN = 0x80,
    BANK_UPPER_BACKGROUNDS = 0x81,
    BANK_LOWER_BACKGROUNDS = 0x84,
    BANK_OFFSET_SHIFT = 3,
};
#define VRAMCNT_H_AND_I REGISTER16(0x248)

#define POWCNT1 REGISTER16(0x304)
enum {
    POWCNT1_TWO_ENGINES_WITH_A_ABOVE = 1 << 15 | 1 << 9 | 1 << 1 | 1 << 0,
};

#define LOWER_PALETTE ((volatile uint16_t *)0x05000400)
#define LOWER_VRAM ((uint8_t *)0x06200000)
#define PLAIN_BANK_A ((volatile uint16_t *)0x06800000)

// In bytes.
enum {
    VRAM_BANK = 0x20000,
    VRAM_BASE_STEP = 0x10000,
    VRAM_BLOCK = 0x4000, // in which characters and bitmaps are placed
};

#define IN_DTCM __attribute__((section(".dtcm")))
// For a large variable. Unlike others, it does not start as zero.
#define UNCLEARED __attribute__((section(".large")))
