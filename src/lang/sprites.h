// An object's art as it is written: a list of drawings, each of one frame or more.
//
//   objects.c     reads names, colours and typed pixels
//   art_words.c   reads `frame:`, `copy:`, `image:` and the like
//   sprites.c     turns the drawings into the game's sprites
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

// One picture. Both arrays have their rows from top to bottom.
typedef struct {
    const Colour *pixels;
    const uint8_t *colour_indexes; // for recolouring; null for a frame from a sheet
} Frame;

typedef LIST(Frame) FrameList;

typedef enum {
    POSE_PLAIN,
    POSE_FACING, // one for each facing starts here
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

// The sheets that have been decoded, and the distinct sprites of each art mode.
typedef struct {
    Table sheet_names;
    LIST(SpriteSheet) sheets;
    Table sprites[MAX_ART_MODES];
} SpriteTables;

enum {
    ROW_BUFFER_SIDE = MAX_SPRITE_SIZE + 1,
};

typedef enum {
    EXPECT_NAMES,
    EXPECT_COLOURS,
    EXPECT_COLOURS_OR_PIXELS,
    EXPECT_PIXELS,
} ExpectedLine;

// The object that is being read.
typedef struct {
    ExpectedLine expected;
    Token name; // empty before the first object
    Symbol *symbol;
    bool has_error;
    bool has_odd_size;             // a warning about its size has been given
    uint32_t poses[MAX_ART_MODES]; // a bit for each pose that has been started
    DrawingList drawings;

    // The current drawing.
    Drawing drawing;
    bool has_own_colours;
    uint32_t row_count;
    uint8_t rows[ROW_BUFFER_SIDE][ROW_BUFFER_SIDE]; // colour indexes
} ObjectParser;

// ---- objects.c ----

// Turns the rows into the drawing's frame. With no rows, the frame is filled with the first colour.
void finish_rows(Compiler *compiler, ObjectParser *parser);

// ---- art_words.c ----

// Returns whether the next text starts with a word such as `flip:`.
bool is_art_word(const Compiler *compiler);
// The same at the start of a line, where in the extended dialect a misspelt word counts too.
bool is_art_line(const Compiler *compiler);
// Returns whether such a word is anywhere in `text`, even in a comment.
bool mentions_art_word(const char *text);
// Reads such words to the end of the line.
void parse_art_words(Compiler *compiler, ObjectParser *parser);
// Adds the current drawing to the object's list. Returns false if it is empty.
bool finish_drawing(Compiler *compiler, ObjectParser *parser);
void report_empty_drawing(Compiler *compiler, ObjectParser *parser);

// ---- sprites.c ----

// Gives every declared object its animations, and the game its sprites.
void build_object_sprites(Compiler *compiler);
// For a game with a world: extends the player's one-frame walks to four frames, and gives the game
// a tween if it has none.
void add_world_walk_cycles(Compiler *compiler);
void warn_of_unused_walk(Compiler *compiler);

// Makes a frame from `size` by `size` colour indexes. The frame keeps the pointer to them.
Frame frame_from_indexes(Compiler *compiler, const uint8_t *colour_indexes, uint32_t size,
                         const ColourList *colours);

// Returns which of `count` pixels appears at position `at` when they are stretched to `size`.
static inline uint32_t stretched_from(uint32_t at, uint32_t size, uint32_t count) {
    return (2 * at + 1) * count / (2 * size);
}
