// FNV-1a. Saves hold these hashes, so they must never change.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START 2166136261U

static inline uint32_t hash_number(uint32_t hash, uint32_t number) {
    return (hash ^ number) * 16777619U;
}

static inline uint32_t hash_text(uint32_t hash, const char *text) {
    for (; *text; text++) {
        hash = hash_number(hash, (uint8_t)*text);
    }
    return hash_number(hash, 0);
}
