// The built-in instruments: plain waveforms, and imitations of General MIDI's programs and drums.
#pragma once

#include "src/assets/music/song.h"

// The keys of General MIDI's drum kit.
enum {
    FIRST_DRUM = 35,
    LAST_DRUM = 81,
};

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
} Waveform;

// An instrument that holds its volume and pitch, and fades quickly once released.
Instrument waveform_instrument(Waveform wave, Arena *arena);
// The same, but it plays a clip, which has its own speed at the key `root`.
Instrument clip_instrument(AudioClip clip, uint8_t root, Arena *arena);
Instrument program_instrument(uint8_t program, Arena *arena);

// `key` is from FIRST_DRUM to LAST_DRUM.
Instrument drum_instrument(uint8_t key, Arena *arena);
