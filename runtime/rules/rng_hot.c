// Draws random numbers. Each is made of seven bytes of RC4's output, as in PuzzleScript.
#include "runtime/rules/rng.h"
#include "runtime/rules/word.h"

enum {
    BYTES_PER_DRAW = 7,
};

ALWAYS_INLINE uint64_t draw_fraction(Rng *rng) {
    uint8_t *state = rng->state;
    uint8_t i = rng->i;
    uint8_t j = rng->j;
    uint64_t fraction = 0;
    for (uint32_t byte = 0; byte < BYTES_PER_DRAW; byte++) {
        const uint8_t at_i = state[++i];
        j = (uint8_t)(j + at_i);
        const uint8_t at_j = state[j];
        state[i] = at_j;
        state[j] = at_i;
        fraction = fraction << 8 | state[(uint8_t)(at_i + at_j)];
    }
    rng->i = i;
    rng->j = j;
    rng->draws++;
    return fraction;
}

uint64_t rng_fraction(Rng *rng) {
    return draw_fraction(rng);
}

uint32_t rng_below(Rng *rng, uint32_t count) {
    const uint64_t fraction = draw_fraction(rng);
    // fraction * count / 2^56, in two halves.
    const uint64_t low = (fraction & UINT32_MAX) * count;
    return (uint32_t)(((fraction >> 32) * count + (low >> 32)) >> 24);
}
