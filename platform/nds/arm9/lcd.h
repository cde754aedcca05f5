// The registers of both screens. They change all together, and only during the vertical blank, so a
// frame never shows parts of two pictures.
//
//     bank A, bank B   the upper screen's two boards
//     bank D           its two pages
//     bank C           the lower screen's two pages
#pragma once

#include "format/pack.h"
#include "platform/nds/arm9/hardware.h"

enum {
    UPPER_PAGES_OFFSET = 2 * VRAM_BANK,
};

typedef struct {
    uint32_t mode; // DISPCNT_ bits
    uint16_t backgrounds[BACKGROUNDS];
    uint32_t scrolls[BACKGROUNDS];
    uint16_t x; // of the window, around which is the background colour
    uint16_t y;
    uint16_t width;
    uint16_t height;
} UpperSetup;

typedef struct {
    UpperSetup upper;
    uint16_t lower_bitmap; // its BGCNT
} LcdSetup;

// Powers the screens, which stay white until lcd_show().
void lcd_reset(void);
// Maps the VRAM banks, loads the palettes, and enables the two interrupts whose handlers follow.
void lcd_start(const Pack *pack);
void lcd_on_vblank(void);
void lcd_on_first_line(void);

// Takes effect at the start of the next frame.
void lcd_show(const LcdSetup *setup);
// After this, the picture before the last lcd_show() is off screen and may be drawn over.
void lcd_wait_until_shown(void);
