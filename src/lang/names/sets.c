#include "src/lang/names/sets.h"

#include <string.h>

#include "src/lang/compiler.h"

void bits_clear(const Sets *sets, Bits *bits) {
    memset(bits->words, 0, sets->word_count * sizeof(uint64_t));
}

void bits_add(Bits *bits, uint32_t object) {
    bits->words[object / 64] |= (uint64_t)1 << object % 64;
}

void bits_add_set(Bits *bits, const Set *set, const Sets *sets) {
    for (uint32_t i = 0; i < sets->word_count; i++) {
        bits->words[i] |= set->words[i];
    }
}

// The layer's part of one word, of those from layer.first_object / 64 up to end_word(layer).
static uint64_t layer_word(Layer layer, uint32_t word) {
    const uint32_t end = (uint32_t)layer.first_object + layer.object_count;
    const uint64_t from_first =
        word == layer.first_object / 64U ? UINT64_MAX << layer.first_object % 64 : UINT64_MAX;
    return word == end / 64 ? from_first & ~(UINT64_MAX << end % 64) : from_first;
}

static uint32_t end_word(Layer layer) {
    return ((uint32_t)layer.first_object + layer.object_count + 63) / 64;
}

void bits_add_layer(Bits *bits, Layer layer) {
    for (uint32_t i = layer.first_object / 64U; i < end_word(layer); i++) {
        bits->words[i] |= layer_word(layer, i);
    }
}

static ObjectSet list_objects(Compiler *compiler, const Bits *bits) {
    uint16_t objects[MAX_OBJECTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < compiler->sets.word_count; i++) {
        for (uint64_t word = bits->words[i]; word; word &= word - 1) {
            objects[count++] = (uint16_t)(i * 64 + (uint32_t)__builtin_ctzll(word));
        }
    }
    spend(compiler, count * sizeof *objects + sizeof(Set));
    return (ObjectSet){arena_copy(compiler->arena, objects, count * sizeof *objects), count};
}

static bool is_empty(const Sets *sets, const Bits *bits) {
    uint64_t any = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        any |= bits->words[i];
    }
    return !any;
}

Set *intern_set(Compiler *compiler, const Bits *bits) {
    Sets *sets = &compiler->sets;
    if (sets->empty && is_empty(sets, bits)) {
        return sets->empty;
    }
    const Interned interned =
        intern(compiler, &sets->table, bits->words, sets->word_count * sizeof(uint64_t));
    if (interned.is_new) {
        Set *set = ARENA_NEW(compiler->arena, Set, 1);
        set->id = interned.number;
        set->words = sets->table.entries.items[interned.number].key;
        set->objects = list_objects(compiler, bits);
        LIST_PUSH(compiler->arena, &sets->list, set);
        sets->empty = set->objects.count ? sets->empty : set;
    }
    return sets->list.items[interned.number];
}

bool set_has(const Set *set, uint32_t object) {
    return set->words[object / 64] >> object % 64 & 1;
}

bool set_meets(const Set *set, const Bits *bits, const Sets *sets) {
    uint64_t common = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        common |= set->words[i] & bits->words[i];
    }
    return common;
}

bool set_is_within(const Set *set, const Bits *bits, const Sets *sets) {
    uint64_t outside = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        outside |= set->words[i] & ~bits->words[i];
    }
    return !outside;
}

uint32_t set_object_on(const Set *set, Layer layer) {
    for (uint32_t i = layer.first_object / 64U; i < end_word(layer); i++) {
        const uint64_t word = set->words[i] & layer_word(layer, i);
        if (word) {
            return i * 64 + (uint32_t)__builtin_ctzll(word);
        }
    }
    return NOT_FOUND;
}
