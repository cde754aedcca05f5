// A Word is the machine's word, used as a run of cells: 32 on the consoles, and 64 on a desktop.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// WORD_BUILTIN picks the builtin that is as wide as a Word. On 64-bit Windows, `long` is not.
#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t Word;
#define WORD_SHIFT 6U
#define WORD_BUILTIN(name) __builtin_##name##ll
#else
typedef uint32_t Word;
#define WORD_SHIFT 5U
#define WORD_BUILTIN(name) __builtin_##name##l
#endif

#define WORD_BITS (1U << WORD_SHIFT)
#define ALL_BITS (~(Word)0)

// For the few small functions that the engine's speed rests on.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// The bit that stands for a cell within its word.
ALWAYS_INLINE Word word_bit(uint32_t cell_index) {
    return (Word)1 << (cell_index % WORD_BITS);
}

ALWAYS_INLINE bool bit_at(const Word *words, uint32_t cell_index) {
    return (words[cell_index / WORD_BITS] >> (cell_index % WORD_BITS)) & 1;
}

// The word that starts `shift` bits into `low` and goes on into `high`.
ALWAYS_INLINE Word funnel_shift(Word low, Word high, uint32_t shift) {
    return (low >> shift) | ((high << 1) << (WORD_BITS - 1 - shift));
}

// `word` must not be zero, here or in highest_bit().
ALWAYS_INLINE uint32_t lowest_bit(Word word) {
#if defined(__arm__) && !defined(__ARM_FEATURE_CLZ)
    // The GBA has no instruction for this. A de Bruijn sequence maps each single bit to an index.
    static const uint8_t indexes[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                        15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                        16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return indexes[((word & -word) * 0x077CB531U) >> 27];
#else
    return (uint32_t)WORD_BUILTIN(ctz)(word);
#endif
}

ALWAYS_INLINE uint32_t highest_bit(Word word) {
    return WORD_BITS - 1 - (uint32_t)WORD_BUILTIN(clz)(word);
}

ALWAYS_INLINE uint32_t bit_count(Word word) {
    return (uint32_t)WORD_BUILTIN(popcount)(word);
}
