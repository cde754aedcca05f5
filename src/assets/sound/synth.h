// The parameters of the synthesizer behind PuzzleScript's sounds. seed.c chooses them from a seed,
// and synth.c turns them into a clip.
#pragma once

#include <stdint.h>

typedef enum {
    SQUARE,
    SAW,
    SINE,
    NOISE,
    TRIANGLE,
    BREAKER,
    SHAPE_COUNT,
} SynthWaveform;

// Most range from 0 or -1 to 1. A sweep changes the parameter before it over time.
typedef enum {
    PARAM_SHAPE,
    PARAM_ATTACK,
    PARAM_SUSTAIN,
    PARAM_PUNCH,
    PARAM_DECAY,
    PARAM_PITCH,
    PARAM_LOWEST_PITCH,
    PARAM_SLIDE,
    PARAM_SLIDE_SWEEP,
    PARAM_VIBRATO,
    PARAM_VIBRATO_SPEED,
    PARAM_LEAP, // one sudden change of pitch
    PARAM_LEAP_SPEED,
    PARAM_DUTY,
    PARAM_DUTY_SWEEP,
    PARAM_REPEAT_SPEED,
    PARAM_ECHO, // the sound is added to itself, up to 3 ms late
    PARAM_ECHO_SWEEP,
    PARAM_LOW_PASS,
    PARAM_LOW_PASS_SWEEP,
    PARAM_RESONANCE,
    PARAM_HIGH_PASS,
    PARAM_HIGH_PASS_SWEEP,
    PARAM_UNUSED, // receives the random numbers that decide nothing
    PARAM_COUNT,
} SynthParam;

// Sets the parameters that the seed decides. The caller zeroes the others.
void synth_params_from_seed(uint64_t seed, double params[PARAM_COUNT]);
