// The decoders that need more than libc. They are a library of their own, `decoders`.
#pragma once

#include "src/assets/sound/clip.h"

ClipDecoder clip_from_wav;
ClipDecoder clip_from_sample;
ClipDecoder clip_from_module;
double wav_seconds(const File *file);

extern const ClipDecoders CLIP_DECODERS;

// ---- Signals ----
//
// Mono sound in floating point, which a decoder resamples and then rounds to a clip.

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
