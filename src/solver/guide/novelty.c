#include "src/solver/guide/novelty.h"

enum {
    FIRST_SIZE_BITS = 14,
    // Keeps a move that changes very much from costing the square of it.
    MOST_WORDS_A_MOVE = 256,
};

Sightings sightings_new(size_t most_bytes, Arena *arena) {
    return (Sightings){arena, ARENA_NEW(arena, uint64_t, 1U << FIRST_SIZE_BITS), FIRST_SIZE_BITS, 0,
                       most_bytes};
}

// A crowded table is swapped for an empty one, four times the size. Forgetting does no harm.
static void make_room(Sightings *sightings) {
    if (sightings->words_used >> (sightings->size_bits - 1) &&
        4 * sightings_bytes(sightings) <= sightings->most_bytes) {
        sightings->size_bits += 2;
        sightings->words = ARENA_NEW(sightings->arena, uint64_t, (size_t)1 << sightings->size_bits);
        sightings->words_used = 0;
    }
}

// Returns the bits that are new.
HOT uint64_t sight(Sightings *sightings, uint64_t index, uint64_t bits) {
    uint64_t *word = &sightings->words[index & (((uint64_t)1 << sightings->size_bits) - 1)];
    const uint64_t before = *word;
    *word = before | bits;
    sightings->words_used += !before && bits;
    return bits & ~before;
}

// Each fact that the move has made true owns a row of words: one for itself, and then a copy of
// the state's layout, for the facts that it has been seen with.
Novelty novelty_of(Sightings *sightings, const Stepper *stepper, uint32_t group) {
    const uint32_t state_words = (stepper->facts.count + 63) / 64;
    uint64_t new_fact = 0;
    uint64_t new_pair = 0;
    uint32_t budget = MOST_WORDS_A_MOVE;
    const Word *planes = engine_position(stepper->game.engine)->planes;
    make_room(sightings);
    for (uint32_t i = 0; i < stepper->toggled.count; i++) {
        const Fact *fact = &stepper->facts.items[stepper->toggled.items[i]];
        if (!bit_at(planes + fact->slot * stepper->slot_words, fact->position)) {
            continue;
        }
        const uint64_t row = ((fact->hash + group) * 0x9E3779B97F4A7C15U) >> 32;
        new_fact |= sight(sightings, row, (uint64_t)1 << (fact->hash % 64));
        for (uint32_t word = 0; word < state_words && budget; word++, budget--) {
            const uint32_t *chunks = &stepper->chunks[2 * word];
            new_pair |= sight(sightings, row + 1 + word, chunks[0] | (uint64_t)chunks[1] << 32);
        }
    }
    return new_fact ? NOVEL_FACT : new_pair ? NOVEL_PAIR : NOVEL_NOTHING;
}
