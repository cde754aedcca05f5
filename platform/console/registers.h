// The registers and memories that the GBA and the DS have alike, named after GBATEK.
#pragma once

#include <stdint.h>

#define REGISTER16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define REGISTER32(offset) (*(volatile uint32_t *)(0x04000000 + (offset)))

enum {
    DISPCNT_TEXT_TILES = 0,
    DISPCNT_BG0 = 1 << 8,
    DISPCNT_BG3 = 1 << 11,
    DISPCNT_WINDOW = 1 << 13,
};

#define DISPSTAT REGISTER16(0x004)
enum {
    DISPSTAT_IN_HBLANK = 1 << 1,
    DISPSTAT_VBLANK_INTERRUPT = 1 << 3,
};
#define VCOUNT REGISTER16(0x006)

#define BGCNT ((volatile uint16_t *)0x04000008)
#define BG_SCROLL ((volatile uint32_t *)0x04000010) // x in the low half, y in the high
enum {
    BACKGROUNDS = 4,
    BGCNT_CHARACTER_BLOCK_SHIFT = 2, // below it is the priority
    BGCNT_256_COLOURS = 1 << 7,
    BGCNT_MAP_BLOCK_SHIFT = 8,
    BGCNT_64_BY_32 = 1 << 14, // entries of a text background
};
enum {
    PRIORITY_BEFORE_SPRITES,
    PRIORITY_OF_SPRITES,
    PRIORITY_BEHIND_SPRITES,
};

static inline uint32_t lcd_scroll(int32_t x, int32_t y) {
    return (uint16_t)x | (uint32_t)(uint16_t)y << 16;
}

#define WIN0H REGISTER16(0x040)
#define WIN0V REGISTER16(0x044)
#define WININ REGISTER16(0x048)
#define WINOUT REGISTER16(0x04A)
enum {
    WINDOW_BACKGROUNDS = 15,
    WINDOW_SPRITES = 1 << 4,
    WINOUT_SPRITE_WINDOW_SHIFT = 8,
};

#define TIMER_COUNT(timer) REGISTER16(0x100 + 4 * (timer))
#define TIMER_CONTROL(timer) REGISTER16(0x102 + 4 * (timer))
enum {
    TIMER_CASCADE = 1 << 2,
    TIMER_INTERRUPT = 1 << 6,
    TIMER_ON = 1 << 7,
};

#define KEYINPUT REGISTER16(0x130) // a bit is 0 while its key is down
enum {
    KEY_A = 1 << 0,
    KEY_B = 1 << 1,
    KEY_SELECT = 1 << 2,
    KEY_START = 1 << 3,
    KEY_RIGHT = 1 << 4,
    KEY_LEFT = 1 << 5,
    KEY_UP = 1 << 6,
    KEY_DOWN = 1 << 7,
    KEY_R = 1 << 8,
};

#define IME REGISTER16(0x208)
enum {
    INTERRUPT_VBLANK = 1 << 0,
    INTERRUPT_TIMER_1 = 1 << 4,
};

#define PALETTE ((volatile uint16_t *)0x05000000)
#define VRAM ((uint8_t *)0x06000000)
enum {
    CHARACTER_SIDE = 8, // a character is the hardware's tile
    CHARACTER_BYTES = CHARACTER_SIDE * CHARACTER_SIDE,
    VRAM_MAP_BLOCK = 0x800, // bytes
};
