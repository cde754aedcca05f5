// Decodes a clip and measures its pitch and level. Times are in seconds, and levels are fractions
// of full scale.
#pragma once

#include "src/assets/sound/decoders/decoders.h"
#include "tests/support/command.h"

// Fails the test if the decoder has a problem with the file.
AudioClip decoded(ClipDecoder *decoder, File file);

// Of a plain tone, in Hz.
double pitch_between(AudioClip clip, double from, double to);
double peak_between(AudioClip clip, double from, double to);
// The largest change from one sample to the next.
int32_t largest_step(const int16_t *samples, uint32_t count);

void assert_near(double value, double expected, double tolerance);
void assert_in_tune(double pitch, double expected);
