#include "src/base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1 << 18,
    ALIGNMENT = 8,
};

// A block of this size or more gets a chunk to itself. When fuzzing, every block does, because a
// sanitizer cannot see an overrun within a chunk.
#ifdef TESELA_FUZZ
#define MIN_UNSHARED_BYTES 1
#else
#define MIN_UNSHARED_BYTES (CHUNK_BYTES / 4)
#endif

struct ArenaChunk {
    ArenaChunk *older;
    uint64_t data[];
};

void *check_allocation(void *memory) {
    if (!memory) {
        fputs("tesela: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = check_allocation(calloc(1, sizeof(ArenaChunk) + size));
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    return chunk->data;
}

void *arena_alloc(Arena *arena, size_t size) {
    arena->size += size;
    if (size >= MIN_UNSHARED_BYTES) {
        return add_chunk(arena, size);
    }
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size >= arena->bytes_left) {
        arena->next = add_chunk(arena, CHUNK_BYTES);
        arena->bytes_left = CHUNK_BYTES;
    }
    void *block = arena->next;
    arena->next += size;
    arena->bytes_left -= size;
    return block;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool arena_has_room(const Arena *arena, uint64_t size) {
    return arena->size + size <= (uint64_t)ARENA_BUDGET_MEGABYTES << 20;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *older = arena->chunks->older;
        free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (Arena){0};
}
