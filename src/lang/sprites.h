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
    MAX_SPRITE_COLOURS = 36,
    DIGIT_COLOURS = 10,
    NO_COLOUR_INDEX = UINT8_MAX,
};

// A line of colours.
typedef struct {
    Colour items[MAX_SPRITE_COLOURS];
    uint32_t count;
} ColourList;

// Both are rows from the top.
typedef struct {
    const Colour *pixels;
    const uint8_t
        *colour_indexes; // the colours' numbers, or NO_COLOUR_INDEX; null for a frame from a sheet
} Frame;

typedef LIST(Frame) FrameList;

typedef enum {
    POSE_PLAIN,
    POSE_FACING, // and one for each further facing
    POSE_WALKING = POSE_FACING + FACING_COUNT,
    POSE_WALKING_ANY_DIRECTION = POSE_WALKING + FACING_COUNT,
    POSE_COUNT,
} Pose;

typedef enum {
    TRANSFORM_FLIP,
    TRANSFORM_ROTATE,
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
    uint32_t pose;             // a Pose
    const ColourList *colours; // the latest line of colours, or null
    FrameList frames;
    LIST(Transform) transforms;
} Drawing;

typedef LIST(Drawing) DrawingList;

typedef struct {
    Image image; // with no pixels if it could not be decoded
    bool warned_of_alpha;
} SpriteSheet;

// The compiler's state for all of this.
typedef struct {
    ImageDecoder *decode_image; // may be null
    Table sheet_names;
    LIST(SpriteSheet) sheets;
    Table sprites[MAX_ART_MODES];
} SpriteTables;

// Gives every declared object its costumes, and the game its sprites.
void build_object_sprites(Compiler *compiler);
// Gives the player a whole walk where he has one stride, and the game a tween if it has none.
void add_world_walk_cycles(Compiler *compiler);
void warn_of_unused_walk(Compiler *compiler);

enum {
    ROW_BUFFER_SIDE = MAX_SPRITE_SIZE + 1,
};

typedef enum {
    EXPECT_NAMES,
    EXPECT_COLOURS,
    EXPECT_COLOURS_OR_PIXELS,
    EXPECT_PIXELS,
} ExpectedLine;

typedef struct {
    ExpectedLine expected;
    Token name; // empty before the first object
    Symbol *symbol;
    bool has_error;
    bool has_odd_size;             // which has been reported
    uint32_t poses[MAX_ART_MODES]; // a bit for each that has been started
    DrawingList drawings;

    // The drawing in hand.
    Drawing drawing;
    bool has_own_colours;
    uint32_t row_count;
    uint8_t rows[ROW_BUFFER_SIDE][ROW_BUFFER_SIDE]; // inks
} ObjectParser;

// ---- rows.c ----

// Turns the rows into the drawing's frame. With no rows, it is all the first colour.
void finish_rows(Compiler *compiler, ObjectParser *parser);

// ---- words.c ----

// Whether the text at the lexer's place starts with a word such as `flip:`.
bool is_art_word(const Compiler *compiler);
// Likewise for a line, where in an extended source a misspelt word counts too.
bool is_art_line(const Compiler *compiler);
// Returns whether such a word is anywhere in `text`, even in a comment.
bool mentions_art_word(const char *text);
// Reads such words to the end of the line.
void parse_art_words(Compiler *compiler, ObjectParser *parser);
// Adds the drawing in hand to the list. Returns false if it has nothing in it.
bool finish_drawing(Compiler *compiler, ObjectParser *parser);
void report_empty_drawing(Compiler *compiler, ObjectParser *parser);

// Takes the colours of `size` by `size` inks, which are kept and not copied.
Frame frame_from_indexes(Compiler *compiler, const uint8_t *colour_indexes, uint32_t size,
                         const ColourList *colours);

// Which of `count` pixels is seen at `at` when they are stretched over `size`.
static inline uint32_t stretched_from(uint32_t at, uint32_t size, uint32_t count) {
    return (2 * at + 1) * count / (2 * size);
}
