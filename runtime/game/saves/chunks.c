#include "runtime/game/saves/chunks.h"

static const uint32_t TAGS[CHUNK_COUNT] = {
    [CHUNK_MUTED] = 0x4554554D,            // "MUTE"
    [CHUNK_ART] = 0x4D545241,              // "ARTM"
    [CHUNK_TICKS] = 0x4B434954,            // "TICK"
    [CHUNK_LEVEL] = 0x4C56454C,            // "LEVL"
    [CHUNK_POSITION] = 0x4E534F50,         // "POSN"
    [CHUNK_WORLD] = 0x534F5057,            // "WPOS"
    [CHUNK_FIRST_TICKS] = 0x534E4957,      // "WINS"
    [CHUNK_FIRST_STEPS] = 0x50455453,      // "STEP"
    [CHUNK_FIRST_CHECKPOINT] = 0x54504B43, // "CKPT"
    [CHUNK_FIRST_WORLD] = 0x444C5257,      // "WRLD"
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

static Chunk chunk_of_tag(uint32_t tag) {
    Chunk chunk = 0;
    while (chunk < CHUNK_COUNT && TAGS[chunk] != tag) {
        chunk++;
    }
    return chunk;
}

uint32_t chunks_present(const SaveSlots *slots) {
    SaveStream in = slots_read(slots);
    uint32_t present = 0;
    while (in.at < in.end && !in.failed) {
        present |= 1U << chunk_of_tag(stream_get(&in));
        stream_take(&in, stream_get(&in));
    }
    return present;
}

// One pass over the save, because reading it is slow on a console.
void chunks_copy(const SaveSlots *from, uint32_t wanted, SaveStream *out) {
    SaveStream in = slots_read(from);
    while (in.at < in.end && !in.failed) {
        const Chunk chunk = chunk_of_tag(stream_get(&in));
        SaveStream contents = stream_take(&in, stream_get(&in));
        if (chunk == CHUNK_COUNT || !(wanted >> chunk & 1) || contents.failed) {
            continue;
        }
        wanted &= ~(1U << chunk);
        const SaveStream length = chunk_open(out, chunk);
        for (uint32_t word = stream_get(&contents); !contents.failed;
             word = stream_get(&contents)) {
            stream_put(out, word);
        }
        chunk_close(out, length);
    }
}

SaveStream chunks_begin(const SaveSlots *slots, uint32_t replaced) {
    SaveStream out = slots_begin(slots);
    chunks_copy(slots, ~replaced, &out);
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
