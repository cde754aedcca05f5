// Turns square pictures of any size and any colours into the Arduino's tiles.
#pragma once

#include <stdbool.h>

#include "format/arduino.h"
#include "src/base/arena.h"

enum {
    ARDUINO_COLOURS = 1 << 12,
};

// Set the first three fields and zero the rest.
typedef struct {
    Arena *arena;
    const uint32_t *palette; // the pack's
    uint32_t size;           // the width and height of a picture
    uint32_t merged_count;   // how many tiles had too many colours
    // Similar tiles compress well only if a colour has the same index in each of them.
    uint8_t preferred_indexes[ARDUINO_COLOURS]; // each colour's first index, plus one
    ArduinoTile last;
} TileEncoder;

// 0xRRGGBB to the nearest 0xRGB, and back.
uint16_t arduino_colour_from_rgb(uint32_t colour);
uint32_t arduino_colour_to_rgb(uint16_t colour);
// Gives each 0xRGB colour the index of the nearest in a palette of at most 256.
void arduino_match_colours(const uint32_t *palette, uint32_t count, uint8_t *indexes);

// Pixels are indexes into the palette. In a sprite and a cover, 0 is transparent.
ArduinoTile arduino_make_tile(TileEncoder *encoder, const uint8_t *pixels, bool is_sprite);
ArduinoCoverMask arduino_make_cover(const TileEncoder *encoder, const uint8_t *pixels);
