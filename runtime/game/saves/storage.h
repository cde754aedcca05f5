// Where a platform keeps saves, and a cursor for reading and writing part of it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Bytes that outlive the power. They are written one at a time, in order. Size 0 saves nothing.
typedef struct {
    void *context;
    uint32_t size;
    void (*read)(void *context, uint32_t offset, uint8_t *bytes, uint32_t count);
    void (*write)(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count);
} Storage;

// Storage in RAM, for a platform that writes it out afterwards.
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    bool is_changed; // set by each write
} MemoryStorage;

// The MemoryStorage is not to be moved or resized while the storage is in use.
Storage memory_storage(MemoryStorage *memory);

// Past its end a stream writes nothing, reads zeros, and sets `failed`.
typedef struct {
    const Storage *storage;
    uint32_t at;
    uint32_t end;
    bool failed;
} SaveStream;

// Little-endian.
void stream_put(SaveStream *stream, uint32_t word);
uint32_t stream_get(SaveStream *stream);
// Steps over `size` bytes, and returns a stream of just those.
SaveStream stream_take(SaveStream *stream, uint32_t size);
// The CRC-32 of all that is left.
uint32_t stream_checksum(SaveStream stream);
