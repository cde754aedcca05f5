// Mono sound in floating point, on its way to becoming a clip.
#pragma once

#include "src/assets/sound/clip.h"

typedef struct {
    float *values; // full scale is 1
    uint32_t count;
    uint32_t rate;
} Signal;

// Silence.
Signal signal_new(uint32_t count, uint32_t rate, Arena *arena);
// The nearest sample at CLIP_RATE to a position in the signal.
uint32_t signal_clip_position(Signal signal, uint32_t position);
// At CLIP_RATE, neither delayed nor cut short, and at least one sample long.
Signal signal_resample(Signal signal, Arena *arena);
double signal_peak(Signal signal);
const int16_t *signal_round(Signal signal, double gain, Arena *arena);
