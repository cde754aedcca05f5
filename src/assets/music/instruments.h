// Waves, and the instruments that stand in for General MIDI's.
#pragma once

#include "src/assets/music/song.h"

typedef enum {
    WAVE_SQUARE_1, // high for a sixteenth of its period; and so on to eight sixteenths
    WAVE_SQUARE_2,
    WAVE_SQUARE_3,
    WAVE_SQUARE_4,
    WAVE_SQUARE_5,
    WAVE_SQUARE_6,
    WAVE_SQUARE_7,
    WAVE_SQUARE_8,
    WAVE_TRIANGLE,
    WAVE_SAW,
    WAVE_SINE,
    WAVE_SOFT_SQUARE,
    WAVE_SOFT_SAW,
    WAVE_SOFT_PULSE,
    WAVE_NOISE,
    WAVE_COUNT,
} Wave;

// It holds its volume and pitch, and fades quickly once released.
Instrument plain_instrument(Wave wave, Arena *arena);
// Likewise, for a clip that plays at its own speed at the key `root`.
Instrument clip_instrument(Clip clip, uint8_t root, Arena *arena);
Instrument program_instrument(uint8_t program, Arena *arena);

// Moves `state` on, and returns a number from -1 to 1. The same on every machine.
double white_noise(uint32_t *state);
