#include "src/base/list.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8,
};

void *list_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    const uint32_t old_capacity = *capacity;
    *capacity = old_capacity ? old_capacity * 2 : FIRST_CAPACITY;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return old_capacity ? memcpy(grown, items, old_capacity * item_size) : grown;
}
