// Open addressing with linear probing, never more than half full.
#include "src/base/table.h"

#include <string.h>

enum {
    FIRST_SLOT_COUNT = 64,
};

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint32_t hash_bytes(const uint8_t *bytes, size_t size) {
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | bytes[i];
    }
    return (uint32_t)(mix(mix(hash, word), 0) >> 32);
}

static void grow(Arena *arena, Table *table) {
    table->slot_count = table->slot_count ? table->slot_count * 4 : FIRST_SLOT_COUNT;
    table->slots = ARENA_NEW(arena, uint32_t, table->slot_count);
    const uint32_t mask = table->slot_count - 1;
    for (uint32_t i = 0; i < table->entries.count; i++) {
        uint32_t slot = table->entries.items[i].hash & mask;
        while (table->slots[slot]) {
            slot = (slot + 1) & mask;
        }
        table->slots[slot] = i + 1;
    }
}

Interned table_intern(Arena *arena, Table *table, const void *key, size_t size) {
    if (table->entries.count * 2 >= table->slot_count) {
        grow(arena, table);
    }
    const uint32_t hash = hash_bytes(key, size);
    const uint32_t mask = table->slot_count - 1;
    uint32_t slot = hash & mask;
    for (; table->slots[slot]; slot = (slot + 1) & mask) {
        const TableEntry *entry = &table->entries.items[table->slots[slot] - 1];
        if (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0) {
            return (Interned){table->slots[slot] - 1, false};
        }
    }
    const TableEntry entry = {arena_string(arena, key, size), (uint32_t)size, hash};
    LIST_PUSH(arena, &table->entries, entry);
    table->slots[slot] = table->entries.count;
    return (Interned){table->entries.count - 1, true};
}
