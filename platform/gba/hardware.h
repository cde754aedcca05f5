// The registers and memories that only the GBA has, named after GBATEK.
//
// Only the speaker uses DMA, so nothing can hold the bus and starve it.
#pragma once

#include "platform/console/registers.h"

enum {
    LCD_WIDTH = 240,
    LCD_HEIGHT = 160,
    LCD_LINES = 228, // with those of the vertical blank
    FRAME_MICROSECONDS = 16743,
};

#define DISPCNT REGISTER16(0x000)
enum {
    DISPCNT_AFFINE_TILES = 2,
    DISPCNT_BITMAP = 4,
    DISPCNT_SECOND_PAGE = 1 << 4,
    DISPCNT_SPRITES_IN_ONE_DIMENSION = 1 << 6,
    DISPCNT_BLANK = 1 << 7,
    DISPCNT_BG2 = 1 << 10,
    DISPCNT_SPRITES = 1 << 12,
    DISPCNT_SPRITE_WINDOW = 1 << 15,
};

// BG2 and BG3, the two backgrounds that can be scaled, are layers 0 and 1 here.
enum {
    FIRST_AFFINE_BACKGROUND = 2,
    AFFINE_LAYERS = 2,
    BGCNT_64_BY_64 = 2 << 14, // entries
};

// Fixed point, with 8 bits of fraction.
typedef struct {
    int16_t pa;
    int16_t pb;
    int16_t pc;
    int16_t pd;
    int32_t x;
    int32_t y;
} AffineRegisters;
#define AFFINE ((volatile AffineRegisters *)0x04000020)

#define SOUNDCNT_L REGISTER16(0x080)
#define SOUNDCNT_H REGISTER16(0x082)
#define SOUNDCNT_X REGISTER16(0x084)
#define SOUNDBIAS REGISTER16(0x088)
#define FIFO_A REGISTER32(0x0A0)
enum {
    SOUNDCNT_H_A_FULL_VOLUME = 1 << 2,
    SOUNDCNT_H_A_RIGHT = 1 << 8,
    SOUNDCNT_H_A_LEFT = 1 << 9,
    SOUNDCNT_H_A_RESET = 1 << 11,
    SOUNDCNT_X_ON = 1 << 7,
    SOUNDBIAS_MIDDLE_AT_32768_HZ = 0x200,
};

#define DMA1SAD REGISTER32(0x0BC)
#define DMA1DAD REGISTER32(0x0C0)
#define DMA1CNT REGISTER16(0x0C6)
enum {
    DMA_FIXED_DESTINATION = 2 << 5,
    DMA_REPEAT = 1 << 9,
    DMA_WORDS = 1 << 10,
    DMA_WHEN_FIFO_IS_LOW = 3 << 12,
    DMA_ON = 1 << 15,
};

#define IE REGISTER16(0x200)
#define IF REGISTER16(0x202)

#define SPRITE_PALETTE ((volatile uint16_t *)0x05000200)
#define ROM ((const uint8_t *)0x08000000)
#define SRAM ((volatile uint8_t *)0x0E000000) // takes only single bytes

// In bytes.
enum {
    VRAM_SPRITE_BLOCK = 0x10000,
    SPRITE_CHARACTER_UNIT = 32,
};

// Each field has flags above its number.
typedef struct {
    uint16_t y;
    uint16_t x;
    uint16_t character;
} HardwareSprite;
enum {
    SPRITE_Y_MASK = 0xFF,
    SPRITE_Y_HIDDEN = 1 << 9,
    SPRITE_Y_OPENS_WINDOW = 2 << 10,
    SPRITE_Y_256_COLOURS = 1 << 13,
    SPRITE_Y_WIDE = 1 << 14,
    SPRITE_X_MASK = 0x1FF,
    SPRITE_X_SIZE_SHIFT = 14,
    SPRITE_PRIORITY_SHIFT = 10,
    OAM_SPRITES = 128,
};
typedef struct {
    HardwareSprite sprite;
    uint16_t matrix_part;
} OamEntry;
#define OAM ((volatile OamEntry *)0x07000000)

// For a large variable. Unlike others, it does not start as zero.
#define IN_EWRAM __attribute__((section(".ewram")))
