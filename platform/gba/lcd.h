// The display's registers, and the count of frames. Registers and sprites are changed all together,
// and only during the vertical blank, so a frame never shows parts of two pictures.
#pragma once

#include <stdbool.h>

#include "format/pack.h"
#include "platform/gba/hardware.h"
#include "runtime/draw/view.h"

// The sprites are in order from front to back.
typedef struct {
    uint32_t count;
    HardwareSprite items[OAM_SPRITES];
} SpriteList;

// The register values that show a picture.
typedef struct {
    uint16_t mode; // DISPCNT_ bits
    uint16_t backgrounds[BACKGROUNDS];
    uint16_t x; // of the window, around which is the background colour
    uint16_t y;
    uint16_t width;
    uint16_t height;
    uint32_t scrolls[BACKGROUNDS]; // of text backgrounds
    // These are for affine backgrounds, in 256ths of a stored pixel: the distance from one screen
    // pixel to the next, and where the window's first pixel is sampled.
    uint32_t step;
    uint32_t start_x;
    uint32_t start_y[AFFINE_LAYERS];
    bool must_wait;            // for the next vertical blank, even if it is ready during one
    const SpriteList *sprites; // may be null
    // If this is not null, it runs in the same vertical blank, and `must_wait` must be set.
    void (*vblank_callback)(void *context);
    void *vblank_context;
} LcdSetup;

// Returns a setup that has only its window filled in.
LcdSetup lcd_setup_for(const View *view);

// Loads the palette. The screen is blank until lcd_show().
void lcd_start(const Pack *pack);
// Enables the interrupt that calls lcd_on_vblank(), and the speaker's too.
void lcd_start_frames(void);
// The urgent part of that interrupt. If it returns true, call lcd_change_picture() next.
bool lcd_on_vblank(void);
// May take most of the vertical blank, so it runs with interrupts on again.
void lcd_change_picture(void);

// Takes effect at the start of the next frame.
void lcd_show(const LcdSetup *setup);
// After this, the picture before the last lcd_show() is off screen and may be drawn over.
void lcd_wait_until_shown(void);

uint32_t lcd_frame(void);
// Sleeps for as long as lcd_frame() is `frame`.
void lcd_wait_for_next_frame(uint32_t frame);
