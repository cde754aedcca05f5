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

// A glyph's record in font_records is these bytes, then the box around its ink: `height` rows from
// the top, each padded to whole bytes, with the leftmost pixel in the lowest bit.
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
} TableEntry;

static inline uint64_t table_key(uint32_t major, uint32_t minor) {
    return (uint64_t)major << 32 | minor;
}

static inline int table_compare(const void *first, const void *second) {
    const uint64_t a = ((const TableEntry *)first)->key;
    const uint64_t b = ((const TableEntry *)second)->key;
    return (a > b) - (a < b);
}

// Null if the key is not there.
static inline const TableEntry *table_find(const TableEntry *table, uint32_t count, uint64_t key) {
    return bsearch(&(TableEntry){.key = key}, table, count, sizeof *table, table_compare);
}

extern const uint8_t font_records[];
// Both ascend by key. A font and a character give an offset in font_records.
extern const TableEntry font_index[];
extern const uint32_t font_index_count;
// A character and a combining one give the character that they make together.
extern const TableEntry compositions[];
extern const uint32_t compositions_count;

// A CharacterKind for each character below KNOWN_CHARACTERS.
extern const uint8_t character_kinds[];

enum {
    KNOWN_CHARACTERS = 0x20000,
};
