// The synthesizer behind PuzzleScript's sounds.
#pragma once

#include "src/assets/sound/knobs.h"
#include "src/base/arena.h"

enum {
    SYNTH_TICK_RATE = 44100,
    SYNTH_TICKS_A_LEVEL = 8,
};

// What it puts out: 5,512.5 levels a second, each held until the next.
typedef struct {
    const double *values; // and two zeros after them
    uint32_t count;
} Levels;

Levels synthesize(const Knobs *settings, Arena *arena);
