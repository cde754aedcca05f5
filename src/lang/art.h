// A checked game's art: its sprites, which object wears which, and how the board is framed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SPRITE_SIZE = 5, // unless the game says otherwise
    MAX_SPRITE_SIZE = 32,
    MAX_ART_MODES = 2,
    MAX_SPRITES = 60000, // different ones, in one mode
    MAX_FRAMES = 256,    // in one pose
    FACING_COUNT = 4,    // numbered as motions are
};

// 0xAARRGGBB. Alpha is 0x00, and then the rest is zero too, or 0xFF.
typedef uint32_t Colour;

// Never empty.
typedef struct {
    const uint16_t *sprites; // indexes into ArtMode.sprites
    uint32_t count;
} Frames;

// An object's looks in one art mode, with every gap filled in.
typedef struct {
    Frames idle[FACING_COUNT];
    Frames walking[FACING_COUNT];
} Costume;

// Zero where the option is not given.
typedef struct {
    uint16_t width;
    uint16_t height;
} ScreenSize;

typedef struct {
    ScreenSize size;
    ScreenSize box;
    double speed; // the part of the way that the camera goes in a frame
    bool flicks;
} SmoothScreen;

typedef struct {
    const char *name; // "" in a game with one mode
    uint32_t sprite_size;
    const Colour *const *sprites; // distinct; each is rows from the top
    uint32_t sprite_count;
    ScreenSize flickscreen; // the first of these three that is given counts
    ScreenSize zoomscreen;
    SmoothScreen smoothscreen;
} ArtMode;

typedef struct {
    ArtMode modes[MAX_ART_MODES];
    uint32_t mode_count;
    uint32_t tween_ms; // 0 if nothing slides
    uint32_t animate_ms;
} Art;
