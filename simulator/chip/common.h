// What all the simulator's models share: time, randomness and the log of violations.
//
// There is one clock, which counts cycles of the chips' 16 MHz crystals since the simulator was
// opened.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/list.h"

typedef uint64_t Cycles;

#define CYCLES_PER_SECOND 16000000
#define MICROSECONDS(count) ((Cycles)(count) * (CYCLES_PER_SECOND / 1000000))
#define MILLISECONDS(count) ((Cycles)(count) * (CYCLES_PER_SECOND / 1000))
#define NEVER UINT64_MAX

static inline double seconds_of(Cycles time) {
    return (double)time / CYCLES_PER_SECOND;
}

// ---- Randomness ----

// Everything random in the simulator comes from this generator, so a run can be repeated exactly.

typedef struct {
    uint64_t state;
} RandomGenerator;

static inline uint32_t random_next(RandomGenerator *generator) {
    generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(generator->state >> 32);
}

// Fills a memory with random bytes, as when its power comes on.
static inline void random_fill(RandomGenerator *generator, uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(random_next(generator) >> 24);
    }
}

// A wire that flips a bit in one byte of every `one_in`, or in none if that is 0.
typedef struct {
    RandomGenerator generator;
    uint32_t one_in;
} NoisyWire;

static inline uint8_t wire_transmit(NoisyWire *wire, uint8_t byte) {
    if (wire->one_in == 0 || random_next(&wire->generator) % wire->one_in != 0) {
        return byte;
    }
    return (uint8_t)(byte ^ 1U << random_next(&wire->generator) % 8);
}

// ---- Violations ----

// A violation is something that the firmware did which a real part would not accept.

// A zeroed ViolationLog is empty and ready for use.
typedef struct {
    Arena arena;
    LIST(const char *) formats; // the format strings that have been logged
    const char *text;           // a line for each; null if there are none
} ViolationLog;

// Only the first violation with each format is kept, since a fault in a loop repeats a million
// times.
void report_violation(ViolationLog *violations, Cycles time, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
