// The random number generator. It is RC4 seeded by text, as in PuzzleScript, so that a seed gives
// the same game on every target.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CHANCE_ONE (UINT64_C(1) << 56)

typedef struct {
    uint8_t state[256];
    uint8_t i;
    uint8_t j;
    uint32_t draws; // counts the numbers drawn; seeding does not reset it
} Chance;

// `seed` is UTF-8, and must not be empty.
void chance_seed(Chance *rng, const char *seed);
// A number from 0 to CHANCE_ONE - 1.
uint64_t chance_fraction(Chance *rng);
// A number from 0 to count - 1.
uint32_t chance_below(Chance *rng, uint32_t count);
