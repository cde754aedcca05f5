// The language's random generator: RC4, seeded by text, so that a seed replays everywhere.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CHANCE_ONE (UINT64_C(1) << 56)

typedef struct {
    uint8_t state[256];
    uint8_t i;
    uint8_t j;
    uint32_t draws;
} Chance;

// `seed` is UTF-8, and not empty.
void chance_seed(Chance *chance, const char *seed);
// A number from 0 to CHANCE_ONE - 1.
uint64_t chance_fraction(Chance *chance);
// A number from 0 to count - 1.
uint32_t chance_below(Chance *chance, uint32_t count);
