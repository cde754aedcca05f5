// The types of the rooms that `tesela tiles` writes. Every header that it writes begins with this
// text, so rooms need no other file. The data are in the formats of GBA and DS text backgrounds.
#ifndef TESELA_ROOM_TYPES
#define TESELA_ROOM_TYPES

#include <stdint.h>

typedef struct {
    const char *name;          // in Tiled; flattened layers' names are joined with '+'
    const uint16_t *metatiles; // the room's columns * rows metatile numbers, in rows from the top
    uint8_t is_over;           // it belongs in front of sprites
} TeselaLayer;

typedef struct {
    uint32_t end_ms;            // from the start of the animation; the last frame's is its period
    const uint32_t *characters; // the pixels of all the animation's characters
} TeselaFrame;

// A run of characters whose pixels are replaced as time passes. No screen entry ever changes.
typedef struct {
    uint16_t first_character;
    uint16_t character_count;
    uint16_t frame_count;
    const TeselaFrame *frames;
} TeselaAnimation;

// An object of the map. Its box is in pixels from the room's top left.
typedef struct {
    const char *name;
    const char *class_name;
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} TeselaObject;

// Pixel 0 is transparent. So are character 0 and metatile 0, all over.
typedef struct {
    const char *name; // the map's file, without folder or extension
    uint32_t width;   // in pixels
    uint32_t height;
    uint16_t columns; // of metatiles
    uint16_t rows;
    uint8_t metatile_columns; // of 8x8 characters
    uint8_t metatile_rows;
    uint8_t bits_per_pixel; // 4 or 8, so a character is 8 or 16 words
    uint8_t layer_count;    // 4 at most
    uint16_t colour_count;  // even
    uint16_t character_count;
    uint16_t metatile_count;
    uint16_t animation_count;
    uint32_t object_count;
    const uint16_t *palette; // 0bbbbbgggggrrrrr, from entry 0, which is the map's background colour
    const uint32_t *characters;
    // For each metatile, metatile_columns * metatile_rows screen entries, in rows from the top.
    // Bits 0-9 are the character, 10 and 11 flip it in x and y, and 12-15 are its sub-palette.
    const uint16_t *metatiles;
    const TeselaLayer *layers; // from the bottom up
    const TeselaAnimation *animations;
    const TeselaObject *objects;
    // A bit for each of the map's tiles, in rows from the top, from the low bit of the first byte.
    // It is set where the map blocks the way.
    const uint8_t *solid;
    uint16_t tile_width; // in pixels
    uint16_t tile_height;
} TeselaRoom;

#endif
