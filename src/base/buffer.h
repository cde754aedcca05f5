// A growing array of bytes, such as a pack or a ROM that is being written. It moves as it grows, so
// places in it are kept as offsets.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A zeroed Buffer is empty and ready for use.
typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} Buffer;

// Appends `size` zero bytes at the next multiple of `alignment`, and returns their offset.
uint32_t buffer_reserve(Buffer *buffer, size_t size, size_t alignment);
// The same, but appends a copy of `data`.
uint32_t buffer_append(Buffer *buffer, const void *data, size_t size, size_t alignment);
// Appends formatted text. A zero follows it, which is not counted in the size.
void buffer_print(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_free(Buffer *buffer);

// The pointer is valid until the buffer next grows.
static inline void *buffer_at(const Buffer *buffer, size_t offset) {
    return buffer->bytes + offset;
}
