// The Arduino's card: the files in its root folder, and the chunks in which they are read and
// checked.
#pragma once

#include <stdint.h>

// The files, as the I2C link numbers them.
enum {
    CARD_WORLD, // what the master loads into its SRAM
    CARD_SONGS, // what the slave plays; it is there even if the game has no music
    CARD_FILE_COUNT,
};

// These are 8.3 names, so that any PC stores them unchanged.
#define CARD_WORLD_NAME "WORLD.DAT"
#define CARD_SONGS_NAME "SONGS.DAT"

enum {
    CARD_CHUNK_BYTES = 32,
    CARD_CRC_BYTES = 2,
};

// CRC-16/MCRF4XX, which avr-libc calls CCITT, a byte at a time.
static inline uint16_t card_crc_add(uint16_t crc, uint8_t byte) {
    uint8_t mixed = (uint8_t)(byte ^ crc);
    mixed = (uint8_t)(mixed ^ mixed << 4);
    return (uint16_t)(((uint16_t)mixed << 8 | crc >> 8) ^ (uint8_t)(mixed >> 4) ^
                      (uint16_t)mixed << 3);
}

static inline uint16_t card_crc(uint16_t crc, const uint8_t *bytes, uint8_t count) {
    for (uint8_t i = 0; i < count; i++) {
        crc = card_crc_add(crc, bytes[i]);
    }
    return crc;
}
