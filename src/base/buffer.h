// A growing run of bytes, addressed by offset: the shape of a pack or a ROM while it is written.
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
// Appends a copy of `data` likewise.
uint32_t buffer_append(Buffer *buffer, const void *data, size_t size, size_t alignment);
void buffer_free(Buffer *buffer);

// Good until the buffer next grows.
static inline void *buffer_at(const Buffer *buffer, size_t offset) {
    return buffer->bytes + offset;
}
