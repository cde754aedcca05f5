// Everything in a save is a 32-bit word, and every access is checked against the stream's end.
#include "runtime/game/saves/storage.h"

#include <string.h>

enum {
    CHECKSUM_BATCH = 64,
};

static void read_memory(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    const MemoryStorage *memory = context;
    memcpy(bytes, memory->bytes + offset, (size_t)count);
}

static void write_memory(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    MemoryStorage *memory = context;
    memcpy(memory->bytes + offset, bytes, (size_t)count);
    memory->is_changed = true;
}

Storage memory_storage(MemoryStorage *memory) {
    return (Storage){memory, memory->size, read_memory, write_memory};
}

SaveStream stream_take(SaveStream *stream, uint32_t size) {
    const uint32_t start = stream->at;
    stream->failed |= size > stream->end - start;
    stream->at += stream->failed ? 0 : size;
    return (SaveStream){stream->storage, start, stream->at, stream->failed};
}

// The machines that Tesela runs on are all little-endian, as a save is.
void stream_put(SaveStream *stream, uint32_t word) {
    stream->failed |= stream->end - stream->at < sizeof word;
    if (!stream->failed) {
        stream->storage->write(stream->storage->context, stream->at, (uint8_t *)&word, sizeof word);
        stream->at += (uint32_t)sizeof word;
    }
}

uint32_t stream_get(SaveStream *stream) {
    uint32_t word = 0;
    stream->failed |= stream->end - stream->at < sizeof word;
    if (!stream->failed) {
        stream->storage->read(stream->storage->context, stream->at, (uint8_t *)&word, sizeof word);
        stream->at += (uint32_t)sizeof word;
    }
    return word;
}

static uint32_t checksum_byte(uint32_t sum, uint8_t byte) {
    static const uint32_t nibbles[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
        0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
        0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    sum ^= byte;
    sum = sum >> 4 ^ nibbles[sum & 15];
    return sum >> 4 ^ nibbles[sum & 15];
}

uint32_t stream_checksum(SaveStream stream) {
    uint32_t sum = UINT32_MAX;
    while (stream.at < stream.end) {
        uint8_t bytes[CHECKSUM_BATCH];
        const uint32_t left = stream.end - stream.at;
        const uint32_t count = left < CHECKSUM_BATCH ? left : CHECKSUM_BATCH;
        stream.storage->read(stream.storage->context, stream.at, bytes, count);
        stream.at += count;
        for (uint32_t i = 0; i < count; i++) {
            sum = checksum_byte(sum, bytes[i]);
        }
    }
    return ~sum;
}
