// The I2C link between the master and the slave, at 400 kHz.
//
// The master writes a command, which always has four bytes. The slave ignores one whose check is
// wrong.
//
//     what | argument, low | argument, high | check
//
// The master reads a report at any time. It may stop after the head, and does unless the state is
// LINK_READY.
//
//     state | song | check     32 bytes of the open file | CRC, low | CRC, high
//     \------ head ------/
//
// Once the last byte of a chunk's CRC has been sent, the slave moves on to the next chunk. The CRC
// is seeded with the chunk's number, so a lost or repeated chunk fails just as a corrupted one
// does, and the master asks for it again. A file's last chunk is padded with zeros.
//
// The slave answers from power-on, and never holds the clock for longer than LINK_STRETCH_MS. While
// it has no usable card it keeps trying for one, and while it has one it keeps checking that it is
// still there. Losing the card closes the file and stops the song.
#pragma once

#include "format/arduino_card.h"

#define LINK_HZ 400000UL

enum {
    LINK_ADDRESS = 0x2A,
    LINK_STRETCH_MS = 10,
    LINK_COMMAND_BYTES = 4,
    LINK_HEAD_BYTES = 3,
    LINK_NO_SONG = 0xFF, // in place of a song's number, which counts from 0
};

// Commands.
enum {
    LINK_PLAY = 0x10, // the song that the argument names, from its start, over and over
    // Add a file of arduino_card.h to this. It opens that file at the chunk that the argument
    // names.
    LINK_READ = 0x20,
};

// The slave's states. A report that follows a command already reflects it.
enum {
    LINK_STARTING, // the first attempt to find a card has not ended; commands are ignored
    LINK_IDLE,     // there is a card, and no file has been opened since it was found
    LINK_BUSY,     // the chunk is on its way from the card
    LINK_READY,    // the chunk follows
    LINK_ENDED,    // the file has no such chunk
    // Faults. Each lasts until a card has been found afresh, and then the state is LINK_IDLE.
    LINK_NO_CARD,
    LINK_BAD_FORMAT, // not FAT16 or FAT32
    LINK_NO_WORLD,   // that file is missing
    LINK_NO_SONGS,
    LINK_BAD_SONGS,  // that file is damaged
    LINK_BAD_TABLES, // the file system is damaged
    LINK_STATE_COUNT,
};

static inline uint16_t link_chunk_crc(uint16_t chunk, const uint8_t *bytes) {
    return card_crc((uint16_t)~chunk, bytes, CARD_CHUNK_BYTES);
}

// Returns the check byte of a command or a head, from the `count` bytes before it.
static inline uint8_t link_check(const uint8_t *bytes, uint8_t count) {
    return (uint8_t)card_crc(UINT16_MAX, bytes, count);
}
