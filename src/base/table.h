// A hash table that numbers its keys (interning). Equal strings of bytes get the same number, and
// numbers count up from 0.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "src/base/list.h"

typedef struct {
    const void *key; // a copy, aligned to 8 bytes and followed by a zero
    uint32_t size;
    uint32_t hash;
} TableEntry;

// A zeroed Table is empty.
typedef struct {
    LIST(TableEntry) entries;
    uint32_t *slots; // an entry's number plus one, or zero
    uint32_t slot_count;
} Table;

typedef struct {
    uint32_t number;
    bool is_new;
} Interned;

// Returns the key's number, after adding the key if it is new.
Interned table_intern(Arena *arena, Table *table, const void *key, size_t size);

static inline const void *table_key(const Table *table, uint32_t number) {
    return table->entries.items[number].key;
}
