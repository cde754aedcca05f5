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
#include "src/lang/names.h"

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
// Gives the player a whole walk where he has one stride, and the game a tween if it has none.
void dress_hero_for_worlds(Compiler *compiler);
void warn_of_unseen_walk(Compiler *compiler);

enum {
    DRAFT_SIDE = MAX_SPRITE_SIZE + 1,
};

typedef enum {
    EXPECT_NAMES,
    EXPECT_COLOURS,
    EXPECT_COLOURS_OR_PIXELS,
    EXPECT_PIXELS,
} Expectation;

typedef struct {
    Expectation expected;
    Token name; // empty before the first object
    Meaning *meaning;
    bool has_error;
    bool has_odd_size;             // which has been reported
    uint32_t poses[MAX_ART_MODES]; // a bit for each that has been started
    Drawings drawings;

    // The drawing in hand.
    Drawing drawing;
    bool has_own_colours;
    uint32_t row_count;
    uint8_t rows[DRAFT_SIDE][DRAFT_SIDE]; // inks
} Draft;

// ---- rows.c ----

// Turns the rows into the drawing's frame. With no rows, it is all the first colour.
void finish_rows(Compiler *compiler, Draft *draft);

// ---- words.c ----

// Whether the text at the lexer's place starts with a word such as `flip:`.
bool is_art_word(const Compiler *compiler);
// Likewise for a line, where in an extended source a misspelt word counts too.
bool is_art_line(const Compiler *compiler);
// Returns whether such a word is anywhere in `text`, even in a comment.
bool mentions_art_word(const char *text);
// Reads such words to the end of the line.
void parse_art_words(Compiler *compiler, Draft *draft);
// Adds the drawing in hand to the list. Returns false if it has nothing in it.
bool finish_drawing(Compiler *compiler, Draft *draft);
void report_empty_drawing(Compiler *compiler, Draft *draft);

// Takes the colours of `size` by `size` inks, which are kept and not copied.
Frame frame_of_inks(Compiler *compiler, const uint8_t *inks, uint32_t size, const Inks *colours);

// Which of `count` pixels is seen at `at` when they are stretched over `size`.
static inline uint32_t stretched_from(uint32_t at, uint32_t size, uint32_t count) {
    return (2 * at + 1) * count / (2 * size);
}
