// An object's art as it is written: a list of drawings, each of one frame or more.
//
//     sections/objects.c   reads names and colours, and tells the kinds of line apart
//     rows.c               reads typed pixels
//     words.c              reads `frame:`, `copy:` and the like
//     sheets.c             cuts frames out of PNG files
//     outfits.c            at the end of OBJECTS, follows copies and gathers frames into poses
//     dress.c              fills in the poses that are left out, and numbers the sprites
//     frames.c             turns, mirrors, resizes and recolours one frame
#pragma once

#include "src/assets/image/image.h"
#include "src/lang/game.h"
#include "src/lang/names/table.h"

enum {
    MAX_INKS = 36,
    DIGIT_INKS = 10,
    NO_INK = UINT8_MAX,
};

// A line of colours.
typedef struct {
    Colour colours[MAX_INKS];
    uint32_t count;
} Inks;

// Both are rows from the top.
typedef struct {
    const Colour *pixels;
    const uint8_t *inks; // the colours' numbers, or NO_INK; null for a frame from a sheet
} Frame;

typedef LIST(Frame) FrameList;

typedef enum {
    POSE_PLAIN,
    POSE_FACING, // and one for each further facing
    POSE_WALKING = POSE_FACING + FACING_COUNT,
    POSE_WALKING_ANY_WAY = POSE_WALKING + FACING_COUNT,
    POSE_COUNT,
} Pose;

typedef enum {
    TRANSFORM_FLIP,
    TRANSFORM_TURN,
    TRANSFORM_SHIFT,
} TransformKind;

typedef struct {
    TransformKind kind;
    Motion direction; // of a flip or a shift
    int32_t amount;   // quarter turns clockwise, or pixels
} Transform;

typedef enum {
    DRAWING_EMPTY,
    DRAWING_SOLID,
    DRAWING_PIXELS,
    DRAWING_COPY,
} DrawingKind;

typedef struct {
    DrawingKind kind;
    Token place; // the word that starts it; for a copy, the name that it copies
    uint32_t mode;
    uint32_t pose;    // a Pose
    const Inks *inks; // the latest line of colours, or null
    FrameList frames;
    LIST(Transform) transforms;
} Drawing;

typedef LIST(Drawing) Drawings;

typedef struct {
    Image image; // with no pixels if it could not be decoded
    bool has_been_warned_of;
} Sheet;

// The compiler's state for all of this.
typedef struct {
    ImageDecoder *decode_image; // may be null
    Table sheet_names;
    LIST(Sheet) sheets;
    Table sprites[MAX_ART_MODES];
} Studio;

// Gives every declared object its costumes, and the game its sprites.
void dress_objects(Compiler *compiler);
