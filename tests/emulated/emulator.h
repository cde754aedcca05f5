// The interface that tests use to drive an emulated console. Each console's own header defines its
// sizes, includes this one, and adds the functions that only it has. A program links one console,
// whose header is EMULATOR_HEADER.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/buffer.h"

// The bits of the console's key register.
enum {
    PAD_A = 1 << 0,
    PAD_B = 1 << 1,
    PAD_SELECT = 1 << 2,
    PAD_START = 1 << 3,
    PAD_RIGHT = 1 << 4,
    PAD_LEFT = 1 << 5,
    PAD_UP = 1 << 6,
    PAD_DOWN = 1 << 7,
    PAD_R = 1 << 8,
};

// The pen, on a console that has one, is held like a key.
enum {
    PAD_PEN = 1 << 15,
    PAD_PEN_X_SHIFT = 16,
    PAD_PEN_Y_SHIFT = 24,
};

static inline uint32_t pad_pen_at(uint32_t x, uint32_t y) {
    return PAD_PEN | x << PAD_PEN_X_SHIFT | y << PAD_PEN_Y_SHIFT;
}

// Red, green and blue in 5 bits each, from the low end.
typedef struct {
    uint16_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH];
} Picture;

static inline uint16_t picture_colour(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint16_t)(red >> 3 | green >> 3 << 5 | blue >> 3 << 10);
}

typedef struct Emulator Emulator;

// Switches on with a copy of the ROM and blank save memory. It runs faster without a screen.
Emulator *emulator_open(const void *rom, size_t size, bool has_screen);
void emulator_close(Emulator *emulator);
// Switches off and on. Only the save memory survives.
void emulator_power_cycle(Emulator *emulator);

// Runs frames with the PAD_ bits of `keys` held down.
void emulator_run(Emulator *emulator, uint32_t keys, uint32_t frames);

// From now on, appends what the speaker plays to `sound`: int16_t, SOUND_RATE a second.
void emulator_capture_audio(Emulator *emulator, Buffer *sound);

// The last frame.
void emulator_picture(const Emulator *emulator, Picture *picture);
// The first thing that the program did wrong since the emulator was opened, or null.
const char *emulator_fault(const Emulator *emulator);
