// Everything random in the simulator comes from this generator, so a run can be repeated exactly.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Noise;

static inline uint32_t noise_next(Noise *noise) {
    noise->state = noise->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(noise->state >> 32);
}

// Fills a memory with random bytes, as when its power comes on.
static inline void noise_fill(Noise *noise, uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(noise_next(noise) >> 24);
    }
}

// A wire that flips a bit in one byte of every `one_in`, or in none if that is 0.
typedef struct {
    Noise noise;
    uint32_t one_in;
} NoisyWire;

static inline uint8_t wire_carry(NoisyWire *wire, uint8_t byte) {
    if (wire->one_in == 0 || noise_next(&wire->noise) % wire->one_in != 0) {
        return byte;
    }
    return (uint8_t)(byte ^ 1U << noise_next(&wire->noise) % 8);
}
