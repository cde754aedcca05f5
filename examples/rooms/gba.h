// The little of the GBA that this example uses. libtonc and libgba have all of it.
#pragma once

#include <stdint.h>

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
};

#define DISPCNT (*(volatile uint16_t *)0x04000000)
enum {
    DISPCNT_SPRITES_IN_ONE_DIMENSION = 1 << 6,
    DISPCNT_BG0 = 1 << 8,
    DISPCNT_SPRITES = 1 << 12,
};

#define VCOUNT (*(volatile uint16_t *)0x04000006)

#define BGCNT ((volatile uint16_t *)0x04000008)
enum {
    BGCNT_SCREEN_BLOCK_SHIFT = 8,
};

typedef struct {
    uint16_t x;
    uint16_t y;
} Scroll;
#define BG_SCROLL ((volatile Scroll *)0x04000010)

#define KEYINPUT (*(volatile uint16_t *)0x04000130) // a bit is 0 while its key is down
enum {
    KEY_RIGHT = 1 << 4,
    KEY_LEFT = 1 << 5,
    KEY_UP = 1 << 6,
    KEY_DOWN = 1 << 7,
};

#define BG_PALETTE ((volatile uint16_t *)0x05000000)
#define SPRITE_PALETTE ((volatile uint16_t *)0x05000200)
#define BG_CHARACTERS ((volatile uint32_t *)0x06000000)
#define SCREEN_BLOCK(n) ((volatile uint16_t *)0x06000000 + (n)*0x400)
#define SPRITE_CHARACTERS ((volatile uint32_t *)0x06010000)

typedef struct {
    uint16_t y;         // and shape
    uint16_t x;         // and flips and size
    uint16_t character; // and priority and sub-palette
    uint16_t unused;
} Sprite;
#define OAM ((volatile Sprite *)0x07000000)
enum {
    SPRITE_COUNT = 128,
    SPRITE_Y_HIDDEN = 1 << 9,
    SPRITE_X_FLIPPED = 1 << 12,
    SPRITE_X_16_BY_16 = 1 << 14,
    SPRITE_PRIORITY_1 = 1 << 10,
};
