#include "src/base/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/arena.h"

enum {
    SPARE_BYTES = 1 << 14,
};

uint32_t buffer_reserve(Buffer *buffer, size_t size, size_t alignment) {
    const size_t offset = (buffer->size + alignment - 1) / alignment * alignment;
    const size_t end = offset + size;
    if (end >= buffer->capacity) {
        buffer->capacity = end * 2 + SPARE_BYTES;
        buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity));
    }
    memset(buffer->bytes + buffer->size, 0, end - buffer->size);
    buffer->size = end;
    return (uint32_t)offset;
}

uint32_t buffer_append(Buffer *buffer, const void *data, size_t size, size_t alignment) {
    const uint32_t offset = buffer_reserve(buffer, size, alignment);
    if (size) {
        memcpy(buffer->bytes + offset, data, size);
    }
    return offset;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
