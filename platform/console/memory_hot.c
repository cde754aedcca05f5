// The three functions of libc that the runtime uses. They move up to 64 bytes at a time where the
// addresses allow. They never move single bytes when addresses and size are even, so they work on
// VRAM.
#include <stdint.h>
#include <string.h>

typedef uint16_t __attribute__((may_alias)) Half;
typedef uint32_t __attribute__((may_alias)) Word;

// Assigning one of these compiles to the processor's load- and store-multiple instructions.
typedef struct __attribute__((may_alias)) {
    uint32_t words[8];
} Block;

// The most that the compiler copies that way.
typedef struct __attribute__((may_alias)) {
    Block blocks[2];
} TwoBlocks;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.

void *memcpy(void *restrict destination, const void *restrict source, size_t size) {
    uint8_t *to = destination;
    const uint8_t *from = source;
    uintptr_t addresses = (uintptr_t)to | (uintptr_t)from;
    if (addresses % sizeof(Word) == 0) {
        for (; size >= sizeof(TwoBlocks); size -= sizeof(TwoBlocks)) {
            *(TwoBlocks *)to = *(const TwoBlocks *)from;
            to += sizeof(TwoBlocks), from += sizeof(TwoBlocks);
        }
        if (size >= sizeof(Block)) {
            *(Block *)to = *(const Block *)from;
            to += sizeof(Block), from += sizeof(Block), size -= sizeof(Block);
        }
        for (; size >= sizeof(Word); size -= sizeof(Word)) {
            *(Word *)to = *(const Word *)from;
            to += sizeof(Word), from += sizeof(Word);
        }
    }
    if (addresses % sizeof(Half) == 0) {
        for (; size >= sizeof(Half); size -= sizeof(Half)) {
            *(Half *)to = *(const Half *)from;
            to += sizeof(Half), from += sizeof(Half);
        }
    }
    for (; size > 0; size--) {
        *to++ = *from++;
    }
    return destination;
}

// Returns the end of the whole words that it fills.
static uint8_t *fill_words(uint8_t *start, size_t size, uint32_t pattern) {
    Word *to = (Word *)start;
    for (; size >= 8 * sizeof(Word); size -= 8 * sizeof(Word), to += 8) {
        to[0] = to[1] = to[2] = to[3] = to[4] = to[5] = to[6] = to[7] = pattern;
    }
    for (; size >= sizeof(Word); size -= sizeof(Word)) {
        *to++ = pattern;
    }
    return (uint8_t *)to;
}

void *memset(void *destination, int value, size_t size) {
    uint8_t *to = destination;
    uint8_t *end = to + size;
    uint32_t pattern = (uint8_t)value * 0x01010101U;
    if ((uintptr_t)to & 1 && to < end) {
        *to++ = (uint8_t)pattern;
    }
    if ((uintptr_t)to & 2 && end - to >= 2) {
        *(Half *)to = (uint16_t)pattern;
        to += sizeof(Half);
    }
    to = fill_words(to, (size_t)(end - to), pattern);
    if (end - to >= 2) {
        *(Half *)to = (uint16_t)pattern;
        to += sizeof(Half);
    }
    if (to < end) {
        *to = (uint8_t)pattern;
    }
    return destination;
}

int memcmp(const void *left, const void *right, size_t size) {
    const uint8_t *a = left;
    const uint8_t *b = right;
    size_t i = 0;
    if (((uintptr_t)a | (uintptr_t)b) % sizeof(Word) == 0) {
        while (i + sizeof(Word) <= size && *(const Word *)(a + i) == *(const Word *)(b + i)) {
            i += sizeof(Word);
        }
    }
    for (; i < size; i++) {
        if (a[i] != b[i]) {
            return a[i] - b[i];
        }
    }
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
