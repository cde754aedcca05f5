// Captures the sound of `tesela audio` or of an emulated console, and measures its pitch, loudness
// and timing.
#pragma once

#include "tests/emulated/crate_game.h"
#include "tests/emulated/session.h"

enum {
    RATE = 32768,
    FRAMES_A_SECOND = 60,
};

typedef struct {
    const int16_t *samples;
    size_t count;
} AudioSamples;

// The file must compile with no diagnostics.
AudioSamples render_audio_file(const char *path);
AudioSamples render_song(const char *text);

typedef struct {
    Emulator *emulator;
    Buffer sound;
} AudioCapture;

// Builds the game's ROM and switches it on, at the title or else in level 1.
AudioCapture *audio_capture_open(CrateGameSpec spec, bool at_title);
AudioCapture *audio_capture_open_game(const char *game, bool at_title, bool has_screen);
// Holds `keys` for a frame, waits, and returns what was heard meanwhile.
AudioSamples audio_capture_press(AudioCapture *capture, uint32_t keys, uint32_t frames);
// Returns all the sound since power-on.
AudioSamples audio_capture_close(AudioCapture *capture);

double seconds_of(AudioSamples audio);
AudioSamples part_of(AudioSamples audio, double from_seconds, double to_seconds);
AudioSamples from_first_sound(AudioSamples audio);
// These are fractions of full scale.
double peak_of(AudioSamples audio);
double loudness_of(AudioSamples audio); // root mean square
double largest_step_of(AudioSamples audio);
double amplitude_at(AudioSamples audio, double hertz);

double hertz_of_key(double key);
// How far the pitch of a single steady tone is above a key's.
double cents_from(AudioSamples audio, double key);
// When sound starts after a silence, for the `index`th time from 0.
double onset_of(AudioSamples audio, uint32_t index);

#define assert_near(value, wanted, tolerance) assert_float_equal((value), (wanted), (tolerance))
