#include "runtime/game/saves/chunks.h"

static const uint32_t TAGS[CHUNK_COUNT] = {
    [CHUNK_MUTED] = 0x4554554D,      // "MUTE"
    [CHUNK_ART] = 0x4D545241,        // "ARTM"
    [CHUNK_WON] = 0x534E4957,        // "WINS"
    [CHUNK_LEVEL] = 0x4C56454C,      // "LEVL"
    [CHUNK_STEPS] = 0x50455453,      // "STEP"
    [CHUNK_CHECKPOINT] = 0x54504B43, // "CKPT"
    [CHUNK_WORLD] = 0x444C5257,      // "WRLD"
};

SaveStream chunk_find(const SaveSlots *slots, Chunk chunk) {
    SaveStream in = slots_read(slots);
    for (;;) {
        const uint32_t tag = stream_get(&in);
        const uint32_t length = stream_get(&in);
        const SaveStream contents = stream_take(&in, length);
        if (tag == TAGS[chunk] || contents.failed) {
            return contents;
        }
    }
}

SaveStream chunk_open(SaveStream *out, Chunk chunk) {
    stream_put(out, TAGS[chunk]);
    return stream_take(out, sizeof(uint32_t));
}

void chunk_close(const SaveStream *out, SaveStream length) {
    stream_put(&length, out->at - length.end);
}

static void copy_chunk(const SaveSlots *slots, Chunk chunk, SaveStream *out) {
    SaveStream in = chunk_find(slots, chunk);
    if (in.failed) {
        return;
    }
    const SaveStream length = chunk_open(out, chunk);
    for (uint32_t word = stream_get(&in); !in.failed; word = stream_get(&in)) {
        stream_put(out, word);
    }
    chunk_close(out, length);
}

SaveStream chunks_begin(const SaveSlots *slots, uint32_t replaced) {
    SaveStream out = slots_begin(slots);
    for (Chunk chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        if (!((replaced >> chunk) & 1)) {
            copy_chunk(slots, chunk, &out);
        }
    }
    return out;
}

void chunk_put_word(SaveStream *out, Chunk chunk, uint32_t word) {
    const SaveStream length = chunk_open(out, chunk);
    stream_put(out, word);
    chunk_close(out, length);
}

uint32_t chunk_get_word(const SaveSlots *slots, Chunk chunk) {
    SaveStream in = chunk_find(slots, chunk);
    return stream_get(&in);
}
