// The picture's registers and the beat of frames. Registers and sprites change all together, and
// only during the vertical blank, so a frame never shows parts of two pictures.
#pragma once

#include <stdbool.h>

#include "format/pack.h"
#include "platform/gba/hardware.h"
#include "runtime/draw/view.h"

// From the front to the back.
typedef struct {
    uint32_t count;
    HardwareSprite items[OAM_SPRITES];
} SpriteList;

// Where a picture lies in VRAM, and how it gets to the screen.
typedef struct {
    uint16_t mode; // DISPCNT_ bits
    uint16_t backgrounds[BACKGROUNDS];
    uint16_t x; // of the window, around which is the background colour
    uint16_t y;
    uint16_t width;
    uint16_t height;
    uint32_t scrolls[BACKGROUNDS]; // of text backgrounds
    // Of affine backgrounds, in 256ths of a stored pixel: how far it is from one screen pixel to
    // the next, and where the window's first falls.
    uint32_t step;
    uint32_t start_x;
    uint32_t start_y[AFFINE_LAYERS];
    bool must_wait;               // for the next vertical blank, even if it is ready during one
    const SpriteList *sprites;    // may be null
    void (*chore)(void *context); // may be null; done in the same vertical blank; needs must_wait
    void *chore_context;
} LcdSetup;

// A setup that has only its window filled in.
LcdSetup lcd_setup_for(const View *view);

// Loads the palette. The screen is blank until lcd_show().
void lcd_start(const Pack *pack);
// Starts the interrupt that calls lcd_on_vblank(), and lets the speaker's through.
void lcd_start_frames(void);
// The urgent part of that interrupt. If it returns true, lcd_change_picture() is to follow.
bool lcd_on_vblank(void);
// May take most of the vertical blank, so it runs with interrupts on again.
void lcd_change_picture(void);

// Takes effect at the start of the next frame.
void lcd_show(const LcdSetup *setup);
// After this, the picture before the last lcd_show() is off screen and may be drawn over.
void lcd_wait_until_shown(void);

uint32_t lcd_frame(void);
// Sleeps for as long as lcd_frame() is `frame`.
void lcd_sleep_through(uint32_t frame);
