#include "src/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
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
        buffer->bytes = check_allocation(realloc(buffer->bytes, buffer->capacity));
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

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    const uint32_t start = buffer_reserve(buffer, size, 1);
    va_start(arguments, format);
    vsnprintf(buffer_at(buffer, start), size, format, arguments);
    va_end(arguments);
    buffer->size--;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
