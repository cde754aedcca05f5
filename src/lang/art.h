// A checked game's art: its sprites, which object uses which, and how the camera frames the board.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    DEFAULT_SPRITE_SIZE = 5, // unless the game says otherwise
    MAX_SPRITE_SIZE = 32,
    MAX_ART_MODES = 2,
    MAX_SPRITES = 60000, // distinct sprites in one art mode
    MAX_FRAMES = 256,    // in one pose
    FACING_COUNT = 4,    // facings are numbered as motions are
};

// 0xAARRGGBB. Alpha is either 0xFF or 0, and a transparent colour is zero in every channel.
typedef uint32_t Colour;

// The frames of one animation. There is at least one.
typedef struct {
    const uint16_t *sprites; // indexes into ArtMode.sprites
    uint32_t count;
} FrameSequence;

// An object's animations in one art mode. Poses that the source leaves out are filled in.
typedef struct {
    FrameSequence idle[FACING_COUNT];
    FrameSequence walking[FACING_COUNT];
} ObjectSprites;

// A size in cells, or zeros if the option is not given.
typedef struct {
    uint16_t width;
    uint16_t height;
} ScreenSize;

typedef struct {
    ScreenSize size;
    ScreenSize box;
    double speed; // the fraction of the remaining distance that the camera covers in a frame
    bool flicks;
} SmoothScreen;

typedef struct {
    const char *name; // "" in a game with one mode
    uint32_t sprite_size;
    const Colour *const *sprites; // distinct; each has its rows from top to bottom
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
