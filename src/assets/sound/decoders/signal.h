// Mono sound in floating point, which a decoder resamples and then rounds to a clip.
#pragma once

#include "src/assets/sound/clip.h"

typedef struct {
    float *values; // full scale is 1
    uint32_t count;
    uint32_t rate;
} Signal;

// The new signal is silent.
Signal signal_new(uint32_t count, uint32_t rate, Arena *arena);
// The nearest sample at CLIP_RATE to a position in the signal.
uint32_t signal_clip_position(Signal signal, uint32_t position);
// Resamples to CLIP_RATE. The result is neither delayed nor cut short, and has at least one sample.
Signal signal_resample(Signal signal, Arena *arena);
double signal_peak(Signal signal);
const int16_t *signal_round(Signal signal, double gain, Arena *arena);
