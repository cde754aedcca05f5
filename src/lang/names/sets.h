// Sets of objects: worked on as bits, and interned once finished. For use after numbering.
#pragma once

#include "src/lang/game.h"
#include "src/lang/names/table.h"

// Only the first Sets.word_count words are ever looked at.
typedef struct {
    uint64_t words[(MAX_OBJECTS + 63) / 64];
} Bits;

typedef struct {
    uint32_t id;
    const uint64_t *words;
    ObjectSet objects;
    // Where the set stands among the contents of the last level to have it.
    uint32_t level_mark;
    uint16_t content;
} Set;

typedef struct {
    Table table;
    LIST(Set *) list;
    Set *empty; // by far the commonest; null until first met
    uint32_t word_count;
} Sets;

void bits_clear(const Sets *sets, Bits *bits);
void bits_add(Bits *bits, uint32_t object);
void bits_add_set(Bits *bits, const Set *set, const Sets *sets);
void bits_add_layer(Bits *bits, Layer layer);

Set *intern_set(Compiler *compiler, const Bits *bits);
bool set_has(const Set *set, uint32_t object);
bool set_meets(const Set *set, const Bits *bits, const Sets *sets);
bool set_is_within(const Set *set, const Bits *bits, const Sets *sets);
// The set's first object on the layer, or NOT_FOUND.
uint32_t set_object_on(const Set *set, Layer layer);
