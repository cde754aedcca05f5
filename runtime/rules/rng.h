// The random number generator. It is RC4 seeded by text, as in PuzzleScript, so that a seed gives
// the same game on every target.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define RNG_FRACTION_ONE (UINT64_C(1) << 56)

typedef struct {
    uint8_t state[256];
    uint8_t i;
    uint8_t j;
    uint32_t draws; // counts the numbers drawn; seeding does not reset it
} Rng;

// `seed` is UTF-8, and must not be empty.
void rng_seed(Rng *rng, const char *seed);
// A number from 0 to RNG_FRACTION_ONE - 1.
uint64_t rng_fraction(Rng *rng);
// A number from 0 to count - 1.
uint32_t rng_below(Rng *rng, uint32_t count);
