// The pack's pictures. A game has one art mode or two, each with its own sprites and camera. They
// share the palette.
#pragma once

#include "format/pack.h"

// The first entries of the palette. Index 0 in a sprite is transparent.
enum {
    PACK_COLOUR_BACKGROUND,
    PACK_COLOUR_TEXT,
    PACK_COLOUR_DIM_TEXT, // between the two colours above
    PACK_FIRST_ART_COLOUR,
    // These two take the place of art's first colours, in a game with a move limit or a quiz.
    PACK_COLOUR_GOOD = PACK_FIRST_ART_COLOUR,
    PACK_COLOUR_BAD,
};

enum {
    PACK_MAX_COLOURS = 256,
    PACK_MAX_SPRITE_SIZE = 32,
    PACK_MAX_ART_MODES = 2,
    PACK_FACINGS = 4,             // numbered as motions are
    PACK_CAMERA_FULL_SPEED = 256, // the PackCamera.speed that arrives in one frame
};

// How much of its cell a sprite hides.
typedef enum {
    PACK_COVERS_NOTHING,
    PACK_COVERS_PART,
    PACK_COVERS_ALL,
} PackCoverage;

// An object's draw flags. Each is set if it holds in any art mode.
enum {
    PACK_DRAW_VISIBLE = 1 << 0,
    PACK_DRAW_ANIMATED = 1 << 1,    // has more than one idle frame
    PACK_DRAW_DIRECTIONAL = 1 << 2, // its idle frames depend on its facing
    PACK_DRAW_TWEENED = 1 << 3,
    PACK_DRAW_PLAYER = 1 << 4,
};

// An object's animations. For each facing there is a list of uint16_t sprite numbers, which is
// never empty.
typedef struct {
    PackList idle[PACK_FACINGS];
    PackList walking[PACK_FACINGS];
} PackPoses;

// The sprites of one object in one art mode.
typedef struct {
    uint32_t sprite;  // its first idle frame, facing down
    PackOffset poses; // PackPoses, or 0 if it has only that sprite
} PackObjectSprites;

typedef enum {
    PACK_CAMERA_LEVEL,
    PACK_CAMERA_FLICK,
    PACK_CAMERA_ZOOM,
    PACK_CAMERA_SMOOTH,
    PACK_CAMERA_SMOOTH_FLICK,
    PACK_CAMERA_CENTRED, // keeps the hero in the middle, even at the edge of his map
} PackCameraKind;

// Sizes are in cells.
typedef struct {
    uint16_t kind;  // a PackCameraKind
    uint16_t speed; // the fraction of the distance to its target that it covers each frame
    uint16_t width;
    uint16_t height;
    uint16_t box_width; // where the player can go without moving a smooth camera
    uint16_t box_height;
} PackCamera;

typedef struct {
    uint32_t sprite_size;
    PackList sprites;          // distinct; each is its palette indexes in rows from the top
    PackOffset covers;         // for each sprite, a PackCoverage in a byte
    PackOffset object_sprites; // a PackObjectSprites for each object
    PackCamera camera;
} PackArtMode;

typedef struct {
    PackList palette; // uint32_t 0xRRGGBB
    uint16_t mode_count;
    uint16_t first_mode; // the mode in use until the player chooses another
    PackArtMode modes[PACK_MAX_ART_MODES];
    PackOffset draw_flags;   // for each object, its PACK_DRAW_ flags in a byte
    uint32_t all_draw_flags; // the union of every object's flags
    uint32_t tween_ms;       // 0 if nothing slides
    uint32_t idle_frame_ms;  // how long each idle frame is shown
} PackArt;

static inline const PackArt *pack_art(const Pack *pack) {
    return pack_at(pack, pack->art);
}

static inline const PackArtMode *pack_art_mode(const Pack *pack, uint32_t mode) {
    return &pack_art(pack)->modes[mode];
}

static inline const uint8_t *pack_draw_flags(const Pack *pack) {
    return pack_at(pack, pack_art(pack)->draw_flags);
}

static inline const PackObjectSprites *
pack_object_sprites(const Pack *pack, const PackArtMode *mode, uint32_t object) {
    return (const PackObjectSprites *)pack_at(pack, mode->object_sprites) + object;
}

static inline const uint8_t *pack_sprite(const Pack *pack, const PackArtMode *mode,
                                         uint32_t sprite) {
    return (const uint8_t *)pack_at(pack, mode->sprites.at) +
           sprite * mode->sprite_size * mode->sprite_size;
}

// A PackCoverage for each sprite.
static inline const uint8_t *pack_sprite_coverage(const Pack *pack, const PackArtMode *mode) {
    return pack_at(pack, mode->covers);
}
