// The settings of the synthesizer behind PuzzleScript's sounds, and how a seed chooses them.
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
} Shape;

// Most run from 0 or -1 to 1. A sweep changes the knob before it over time.
typedef enum {
    KNOB_SHAPE,
    KNOB_ATTACK,
    KNOB_SUSTAIN,
    KNOB_PUNCH,
    KNOB_DECAY,
    KNOB_PITCH,
    KNOB_LOWEST_PITCH,
    KNOB_SLIDE,
    KNOB_SLIDE_SWEEP,
    KNOB_VIBRATO,
    KNOB_VIBRATO_SPEED,
    KNOB_LEAP, // one sudden change of pitch
    KNOB_LEAP_SPEED,
    KNOB_DUTY,
    KNOB_DUTY_SWEEP,
    KNOB_REPEAT_SPEED,
    KNOB_ECHO, // the sound is added to itself, up to 3 ms late
    KNOB_ECHO_SWEEP,
    KNOB_LOW_PASS,
    KNOB_LOW_PASS_SWEEP,
    KNOB_RESONANCE,
    KNOB_HIGH_PASS,
    KNOB_HIGH_PASS_SWEEP,
    KNOB_UNUSED, // takes the draws that decide nothing
    KNOB_COUNT,
} Knob;

typedef struct {
    double of[KNOB_COUNT];
} Knobs;

Knobs knobs_from_seed(uint64_t seed);
