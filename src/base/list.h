// Growable arrays in an arena. A zeroed list is empty.
#pragma once

#include "src/base/arena.h"

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

// Appends an item. Pointers into the list are stale afterwards.
#define LIST_PUSH(arena, list, ...)                                                                \
    do {                                                                                           \
        if ((list)->count == (list)->capacity) {                                                   \
            (list)->items = list_grow(arena, (list)->items, &(list)->capacity,                     \
                                      sizeof(__typeof__((list)->items[0])));                       \
        }                                                                                          \
        (list)->items[(list)->count] = __VA_ARGS__;                                                \
        (list)->count++;                                                                           \
    } while (0)

void *list_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);
