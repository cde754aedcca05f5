// What all the simulator's models share: time, randomness and the log of violations.
//
// There is one clock, which counts cycles of the chips' 16 MHz crystals since the simulator was
// opened.
#pragma once

#include <stdint.h>

typedef uint64_t Cycles;

#define CYCLES_A_SECOND 16000000
#define MICROSECONDS(count) ((Cycles)(count) * (CYCLES_A_SECOND / 1000000))
#define MILLISECONDS(count) ((Cycles)(count) * (CYCLES_A_SECOND / 1000))
#define NEVER UINT64_MAX

static inline double seconds_of(Cycles time) {
    return (double)time / CYCLES_A_SECOND;
}
