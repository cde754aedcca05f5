// The tables that generator/make_font_tables.c writes when Tesela is built. They are constant and
// hold no pointers, so starting the program costs nothing and only the pages read are loaded.
#pragma once

#include <stdint.h>
#include <stdlib.h>

typedef enum {
    FONT_6X10,
    FONT_8X13,
    FONT_6X13,
    FONT_10X20,
    FONT_12X13_JAPANESE,
    FONT_18X18_JAPANESE,
    FONT_18X18_KOREAN,
    FONT_UNIFONT,
    FONT_UNIFONT_EMOJI,
    FONT_COUNT,
} Font;

// The header of a glyph in font_records. The bitmap of its ink follows: `height` rows from the top,
// each padded to whole bytes, with the leftmost pixel in the lowest bit.
typedef struct {
    int8_t left; // from the pen
    int8_t top;  // from the baseline, downwards
    uint8_t width;
    uint8_t height;
    uint8_t advance;
} FontRecord;

typedef struct {
    uint64_t key;
    uint32_t value;
} LookupEntry;

static inline uint64_t lookup_key(uint32_t major, uint32_t minor) {
    return (uint64_t)major << 32 | minor;
}

static inline int lookup_compare(const void *first, const void *second) {
    const uint64_t a = ((const LookupEntry *)first)->key;
    const uint64_t b = ((const LookupEntry *)second)->key;
    return (a > b) - (a < b);
}

// Null if the key is not there.
static inline const LookupEntry *lookup_find(const LookupEntry *table, uint32_t count,
                                             uint64_t key) {
    return bsearch(&(LookupEntry){.key = key}, table, count, sizeof *table, lookup_compare);
}

extern const uint8_t font_records[];
// Both tables are sorted by key. This one maps a font and a character to an offset in font_records.
extern const LookupEntry font_index[];
extern const uint32_t font_index_count;
// This one maps a character and a combining mark to the single character that they compose.
extern const LookupEntry compositions[];
extern const uint32_t compositions_count;

// A CharacterKind for each character below CHARACTER_KINDS_COUNT.
extern const uint8_t character_kinds[];

enum {
    CHARACTER_KINDS_COUNT = 0x20000,
};
