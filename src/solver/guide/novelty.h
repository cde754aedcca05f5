// How much of a state is new, among the states that seem equally far from winning. Trying what is
// new first finds the detours that no estimate of distance would suggest.
#pragma once

#include "src/solver/model/stepper.h"

typedef enum {
    NOVEL_FACT, // the move has put an object where it has not been
    NOVEL_PAIR, // or has brought two facts together for the first time
    NOVEL_NOTHING,
} Novelty;

// Sets of facts, found by hash. A collision only makes a state seem less new.
typedef struct {
    Arena *arena;
    uint64_t *words;
    uint32_t size_bits; // there are 1 << size_bits words
    uint32_t words_used;
    size_t most_bytes;
} Sightings;

Sightings sightings_new(size_t most_bytes, Arena *arena);
// Of the move that the stepper has just made. Notes it as seen in `group`.
Novelty novelty_of(Sightings *sightings, const Stepper *stepper, uint32_t group);

// With the smaller tables that it has outgrown.
static inline size_t sightings_bytes(const Sightings *sightings) {
    return (sizeof(uint64_t) << sightings->size_bits) / 3 * 4;
}
