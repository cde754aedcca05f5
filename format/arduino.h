// WORLD.DAT, the file that the Arduino's master loads. It is little-endian and has no padding, and
// this header also suits a machine whose int has 16 bits.
//
// The file has a header, then a compressed image of the master's SRAM, then any credit that a font
// asks for. The image starts with ArduinoContents, and the bytes of world_data.h follow that.
#pragma once

#include <stdint.h>

#include "format/world_data.h"

#define ARDUINO_MAGIC 0x574C5354UL // "TSLW"
#define ARDUINO_SRAM_BYTES 0x20000UL

enum {
    ARDUINO_VERSION = 1,
    ARDUINO_WIDTH = 160,
    ARDUINO_HEIGHT = 128,
    ARDUINO_CELL_SIZE = 16, // pixels; art of any other size is scaled
    ARDUINO_TILE_COLOURS = 16,
};

// The header is exactly one chunk of the I2C link.
typedef struct {
    uint32_t magic;
    uint16_t crc; // card_crc(), started at 0, from the next field to the end of the last chunk
    uint16_t version;
    uint32_t image_bytes;
    uint16_t chunk_count; // after the header
    uint8_t unused[18];
} ArduinoHeader;

// The compressed image is a series of these control bytes, each followed by what is on its right:
//
//     0nnnnnnn   n + 1 bytes, as they are
//     10nnnnnn   d          n + 3 bytes that repeat those d + 1 back
//     11nnnnnn   d, d       the same, with 16 bits of d
enum {
    ARDUINO_LZ_MATCH = 0x80,
    ARDUINO_LZ_FAR = 0x40,
    ARDUINO_LZ_MIN_MATCH = 3,
    ARDUINO_LZ_MAX_MATCH = ARDUINO_LZ_FAR - 1 + ARDUINO_LZ_MIN_MATCH,
    ARDUINO_LZ_MAX_LITERALS = ARDUINO_LZ_MATCH,
};

typedef uint32_t ArduinoAddress;

// Says where everything is in the SRAM image. Colours are 0xRGB.
typedef struct {
    uint32_t game_id;
    ArduinoAddress tiles;    // ArduinoTile: one for each picture of the world, then the hero's
    ArduinoAddress covers;   // ArduinoCoverMask
    ArduinoAddress poses;    // for each facing and each pose of the hero, the uint16_t tile
    ArduinoAddress glyphs;   // ArduinoGlyph
    ArduinoAddress messages; // for each message up to the last sign's, the address of its pages
    ArduinoAddress opening;  // pages, or 0
    ArduinoAddress ending;   // pages
    uint16_t ending_song;
    uint16_t paper; // the background colour of pages
    uint16_t ink;   // the colour of text
    // Saves are identified by `game_id` XORed with this. It is 0 only in an untitled game, whose
    // `game_id` changes with every edit of its world.
    uint16_t world_name_hash;
} ArduinoContents;

// The picture of a cell, with all its layers flattened. Each colour is stored as two bytes that
// overlap in green, so the display's three bytes for two pixels can be made without shifts. In the
// hero's tiles, pixel 0 is transparent.
typedef struct {
    uint8_t red_green[ARDUINO_TILE_COLOURS];
    uint8_t green_blue[ARDUINO_TILE_COLOURS];
    uint16_t cover; // a mask's index; 0 is empty
    uint8_t pixels[ARDUINO_CELL_SIZE * ARDUINO_CELL_SIZE /
                   2]; // in rows; the left pixel is the low half
} ArduinoTile;

// The pixels of a tile that are in front of the hero. A row's lowest bit is its leftmost.
typedef struct {
    uint16_t rows[ARDUINO_CELL_SIZE];
} ArduinoCoverMask;

static inline uint8_t arduino_pixel(const ArduinoTile *tile, uint8_t x, uint8_t y) {
    const uint8_t pair = tile->pixels[(uint8_t)(y * (ARDUINO_CELL_SIZE / 2) + x / 2)];
    return x % 2 ? pair >> 4 : pair & 0xF;
}

static inline uint16_t arduino_colour(const ArduinoTile *tile, uint8_t pixel) {
    return (uint16_t)(tile->red_green[pixel] << 4 | tile->green_blue[pixel]);
}

// A page of text is a box with a border. It is as wide as the screen and reaches its bottom edge.
// The text lies inside its margin.
enum {
    ARDUINO_PAGE_BORDER = 2,
    ARDUINO_PAGE_MARGIN = 6,
    ARDUINO_TEXT_WIDTH = ARDUINO_WIDTH - 2 * ARDUINO_PAGE_MARGIN,
    ARDUINO_MAX_LINE_HEIGHT = 22,
    // A page that is not the last has an arrow that points down.
    ARDUINO_ARROW_ROWS = 3,
    ARDUINO_ARROW_X = ARDUINO_WIDTH - ARDUINO_PAGE_MARGIN - 2 * ARDUINO_ARROW_ROWS,
    ARDUINO_ARROW_Y = ARDUINO_HEIGHT - ARDUINO_PAGE_BORDER - 1 - ARDUINO_ARROW_ROWS,
};

// The header of a page. Its lines follow it, and then the next page.
typedef struct {
    uint8_t top;
    uint8_t line_count;
    uint8_t is_last;
} ArduinoPage;

// The header of a line. A uint16_t glyph number for each letter follows it.
typedef struct {
    uint8_t x; // from the margin
    uint8_t y;
    uint8_t height;
    uint8_t baseline; // from y
    uint8_t letter_count;
} ArduinoLine;

typedef struct {
    ArduinoAddress rows; // a uint32_t each, whose lowest bit is the leftmost pixel
    int8_t left;         // of the ink, from the pen
    int8_t top;          // of the ink, from the baseline, downwards
    uint8_t height;
    uint8_t advance;
} ArduinoGlyph;
