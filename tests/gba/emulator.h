// A Game Boy Advance for tests, made of libmgba. It is harsher than the emulator that players use:
// memory starts full of rubbish, as on a real console, and a stray access is a fault.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/buffer.h"

enum {
    GBA_WIDTH = 240,
    GBA_HEIGHT = 160,
};

// The bits of the console's key register.
enum {
    PAD_A = 1 << 0,
    PAD_B = 1 << 1,
    PAD_START = 1 << 3,
    PAD_RIGHT = 1 << 4,
    PAD_LEFT = 1 << 5,
    PAD_UP = 1 << 6,
    PAD_DOWN = 1 << 7,
    PAD_R = 1 << 8,
};

// Red, green and blue in 5 bits each, from the low end.
typedef struct {
    uint16_t pixels[GBA_HEIGHT][GBA_WIDTH];
} Picture;

typedef struct Emulator Emulator;

// Switches on with a copy of the ROM and a blank battery. It runs faster without a screen.
Emulator *emulator_open(const void *rom, size_t size, bool has_screen);
void emulator_close(Emulator *emulator);
// Switches off and on. Only SRAM survives.
void emulator_power_cycle(Emulator *emulator);

// Runs frames with the PAD_ bits of `keys` held down.
void emulator_run(Emulator *emulator, uint32_t keys, uint32_t frames);

// From now on, appends what the speaker plays to `sound`: int16_t, 32,768 a second.
void emulator_listen(Emulator *emulator, Buffer *sound);

// The last frame.
void emulator_picture(const Emulator *emulator, Picture *picture);
// The display's mode: 0 for text backgrounds, 2 for affine ones, 4 for a bitmap.
uint32_t emulator_mode(const Emulator *emulator);
// Whether the picture comes from the affine tile backgrounds, and not from a bitmap.
bool emulator_shows_tiles(const Emulator *emulator);
// All 32 KB, to read or change.
uint8_t *emulator_sram(Emulator *emulator);
// The first thing that the program did wrong since the emulator was opened, or null.
const char *emulator_fault(const Emulator *emulator);

uint16_t picture_colour(uint8_t red, uint8_t green, uint8_t blue);
