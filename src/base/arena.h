// Memory for one compilation: many small blocks that are freed together.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready for use.
typedef struct {
    ArenaChunk *chunks;
    uint8_t *next;
    size_t bytes_left; // in the newest shared chunk
    size_t size;       // the total of all blocks
} Arena;

// Zeroed memory, aligned to 8 bytes. Never null: running out of memory ends the process.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// A copy of `length` bytes with a terminator added.
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);

// A compilation's arena also limits its memory. Code that reads or unpacks an author's file asks
// here first, so that many small files meet the same limit as one large one.
bool arena_has_room(const Arena *arena, uint64_t size);

#define ARENA_BUDGET_MEGABYTES 192
#define ARENA_IS_FULL "with all else that the game has unpacked, it passes the limit of 192 MB"

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

// Ends the process with a message if an allocation has failed; otherwise returns it.
void *check_allocation(void *memory);
