// SONGS.DAT: every song, as the events of format/events.h in linked blocks of 32 bytes.
// Each block is checked by itself, so the slave never plays a damaged byte and needs no room for a
// whole song.
//
//     block 0        SongFileHeader
//     block 1 + N    the first block of song N
//
// A song's last block leads back to its loop, so SONG_LOOP only adds its fraction of a tick. The
// events are already what the VS1053 takes: notes, controllers, programs and bends, each timed to
// leave when the MIDI line has room for it.
#pragma once

#include "format/arduino_card.h"

#define SONG_FILE_MAGIC "Tesela songs 1"

enum {
    SONG_BLOCK_EVENT_BYTES = 27,
    SONG_NO_BLOCK = 0,
    SONG_FILE_MAX_SONGS = 255, // on the link, the next number means silence
};

// Both kinds of block are little-endian, and end with their CRC.
typedef struct {
    uint16_t next; // or SONG_NO_BLOCK
    uint8_t count;
    uint8_t events[SONG_BLOCK_EVENT_BYTES];
    uint16_t crc;
} SongBlock;

typedef struct {
    char magic[26];
    uint16_t song_count;
    uint16_t block_count; // including this one
    uint16_t crc;
} SongFileHeader;

_Static_assert(sizeof(SongBlock) == CARD_CHUNK_BYTES && sizeof(SongFileHeader) == CARD_CHUNK_BYTES,
               "the slave reads every file in chunks");

// The CRC starts from the block's number, so a block in the wrong place fails the check too.
static inline uint16_t song_block_crc(uint16_t number, const void *block) {
    return card_crc((uint16_t)~number, block, CARD_CHUNK_BYTES - CARD_CRC_BYTES);
}
