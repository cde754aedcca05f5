// The picture's registers and the beat of frames. The registers change all together, and only
// during the vertical blank, so a frame never shows parts of two pictures.
#pragma once

#include "platform/gba/hardware.h"
#include "runtime/draw/view.h"
#include "src/pack/format.h"

// Where a picture lies in VRAM, and how it gets to the screen. Around it is the background colour.
typedef struct {
    uint16_t mode; // DISPCNT_ bits
    uint16_t backgrounds[AFFINE_LAYERS];
    uint16_t x; // of the picture on screen
    uint16_t y;
    uint16_t width;
    uint16_t height;
    uint16_t step;  // stored pixels for each screen pixel, in 256ths
    uint16_t phase; // where in the first stored pixel the first screen pixel falls, likewise
} LcdSetup;

// A setup that has only its place and size on screen filled in.
LcdSetup lcd_setup_for(const View *view);

// Loads the palette. The screen is blank until lcd_show().
void lcd_start(const Pack *pack);
// Starts the interrupt that calls lcd_on_vblank(), and lets the speaker's through.
void lcd_start_frames(void);
void lcd_on_vblank(void);

// Takes effect at the start of the next frame.
void lcd_show(const LcdSetup *setup);
// After this, the picture before the last lcd_show() is off screen and may be drawn over.
void lcd_wait_until_shown(void);

uint32_t lcd_frame(void);
// Sleeps for as long as lcd_frame() is `frame`.
void lcd_sleep_through(uint32_t frame);
