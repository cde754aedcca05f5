// A save is a run of chunks, each a tag, a length and that many bytes. Readers pass over tags that
// they do not know, and over words added to the end of a chunk.
#pragma once

#include "runtime/game/saves/slots.h"

typedef enum {
    CHUNK_MUTED,
    CHUNK_ART,
    CHUNK_TICKS,
    CHUNK_LEVEL,
    CHUNK_POSITION,
    CHUNK_WORLD,
    // The first release wrote these in place of the ticks and the position.
    CHUNK_FIRST_TICKS,
    CHUNK_FIRST_STEPS,
    CHUNK_FIRST_CHECKPOINT,
    CHUNK_FIRST_WORLD,
    CHUNK_COUNT,
} Chunk;

enum {
    CHUNK_HEADER_BYTES = 8,
};

// The stream has failed if the save has no such chunk.
SaveStream chunk_find(const SaveSlots *slots, Chunk chunk);
// Returns a bit for each chunk that the save has.
uint32_t chunks_present(const SaveSlots *slots);
// Starts a new save as a copy of the old, without the chunks whose bits are in `replaced`.
SaveStream chunks_begin(const SaveSlots *slots, uint32_t replaced);
// Copies the chunks whose bits are in `wanted`.
void chunks_copy(const SaveSlots *from, uint32_t wanted, SaveStream *out);
// A chunk's contents are written between these two. The first returns what the second needs.
SaveStream chunk_open(SaveStream *out, Chunk chunk);
void chunk_close(const SaveStream *out, SaveStream length);
void chunk_put_word(SaveStream *out, Chunk chunk, uint32_t word);
// 0 if there is none.
uint32_t chunk_get_word(const SaveSlots *slots, Chunk chunk);
