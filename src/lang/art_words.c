// The words that give an object more art than one typed sprite.
//
//   art_word = "frame:" | "facing:" direction | "walking:" [direction] | "art:" mode
//            | "image:" file {column "," row} | "copy:" name
//            | "flip:" direction | "rot:" [direction ":"] direction | "shift:" direction [":" n]
//
// The words on the first line start a new drawing. Those on the second supply its pixels in place
// of typed rows, and those on the third transform it.
#include <stdlib.h>
#include <string.h>

#include "src/lang/compiler.h"

enum {
    ALPHA_SHIFT = 24,
    HALF_ALPHA = 0x80,
    FULL_ALPHA = 0xFF,
    MAX_SHIFT = 1000,
};

// ---- Sprite sheets ----
//
// A sheet is a grid of sprites with no gaps, and is decoded once. Only its pixels are kept, so the
// way in which the file was saved cannot affect the game.

// The state of one `image:` word, while it slices frames out of a sheet.
typedef struct {
    Compiler *compiler;
    Drawing *drawing;
    Token name;
    SpriteSheet *sheet;
    uint32_t size;
    uint32_t columns;
    uint32_t rows;
} SheetSlicer;

// A name may have spaces, because it ends at its extension.
static Token take_sheet_name(Compiler *compiler) {
    if (*compiler->lexer.at == '"') {
        return take_quoted(compiler);
    }
    const Token rest = take_until_comment(&compiler->lexer);
    const uint32_t length = (uint32_t)strlen(".png");
    rewind_to(&compiler->lexer, rest);
    for (uint32_t end = length; end <= rest.size; end++) {
        if (token_starts_with(token_after(rest, end - length), ".png") &&
            (end == rest.size || starts_with_space(rest.text + end))) {
            return take_bytes(&compiler->lexer, end);
        }
    }
    return take_word(&compiler->lexer, "");
}

// Returns null if the sheet cannot be read. The error is reported only where it is first named.
static SpriteSheet *open_sheet(Compiler *compiler, Token name) {
    SpriteTables *sprite_tables = &compiler->sprite_tables;
    const Interned known = intern(compiler, &sprite_tables->sheet_names, name.text, name.size);
    if (known.is_new) {
        const GameFile *file = open_game_file(compiler, name);
        ImageDecoder *decode = compiler->readers.images;
        Image image = {0};
        const char *problem = !file    ? NULL
                              : decode ? decode(&file->file, compiler->arena, &image)
                                       : "pictures cannot be read here";
        if (problem) {
            error_at(compiler, name, "%.200s: %s", file->file.path, problem);
            image = (Image){0};
        }
        LIST_PUSH(compiler->arena, &sprite_tables->sheets, (SpriteSheet){image, false});
    }
    SpriteSheet *sheet = &sprite_tables->sheets.items[known.number];
    return sheet->image.pixels ? sheet : NULL;
}

static Colour colour_at(const SheetSlicer *slicer, uint32_t x, uint32_t y) {
    const uint32_t pixel = image_row(&slicer->sheet->image, y)[x];
    const uint32_t alpha = pixel >> ALPHA_SHIFT;
    if (alpha != 0 && alpha != FULL_ALPHA && !slicer->sheet->warned_of_alpha) {
        slicer->sheet->warned_of_alpha = true;
        warn_at(slicer->compiler, slicer->name,
                "'%s' has pixels that are partly transparent, such as %u,%u",
                excerpt(slicer->name).text, x, y);
        advise(slicer->compiler,
               "from half opaque up they are drawn solid, and below that not at all");
    }
    return alpha >= HALF_ALPHA ? pixel | BLACK : 0;
}

static bool slice_cell(const SheetSlicer *slicer, uint32_t column, uint32_t row) {
    Compiler *compiler = slicer->compiler;
    const uint32_t size = slicer->size;
    if (slicer->drawing->frames.count == MAX_FRAMES) {
        error_at(compiler, slicer->name, "a pose cannot have more than %d frames", MAX_FRAMES);
        advise(compiler, "after the name, list the cells that you mean: 0,0 1,0");
        return false;
    }
    Colour *pixels = ARENA_NEW(compiler->arena, Colour, size * size);
    for (uint32_t i = 0; i < size * size; i++) {
        pixels[i] = colour_at(slicer, column * size + i % size, row * size + i / size);
    }
    charge_budget(&compiler->lexer, sizeof(Colour) * size * size);
    LIST_PUSH(compiler->arena, &slicer->drawing->frames, (Frame){pixels, NULL});
    return true;
}

static bool slice_whole_sheet(const SheetSlicer *slicer) {
    const Image *image = &slicer->sheet->image;
    if (image->width % slicer->size || image->height % slicer->size) {
        error_at(slicer->compiler, slicer->name,
                 "'%s' is %ux%u pixels, which is not a whole number of %ux%u sprites",
                 excerpt(slicer->name).text, image->width, image->height, slicer->size,
                 slicer->size);
        advise(slicer->compiler, "set 'sprite_size' in the prelude, or name a cell: 0,0");
        return false;
    }
    bool succeeded = true;
    for (uint32_t i = 0; i < slicer->columns * slicer->rows && succeeded; i++) {
        succeeded = slice_cell(slicer, i % slicer->columns, i / slicer->columns);
    }
    return succeeded;
}

static bool parse_sheet_cell(const SheetSlicer *slicer) {
    Compiler *compiler = slicer->compiler;
    const Token cell = take_word(&compiler->lexer, ")");
    char *end = NULL;
    const unsigned long column = strtoul(cell.text, &end, 10);
    const bool has_row = end[0] == ',' && is_digit(end[1]);
    const unsigned long row = has_row ? strtoul(end + 1, &end, 10) : 0;
    if (!has_row || end != cell.text + cell.size) {
        error_at(compiler, cell, "'%s' is not a cell of a sheet", excerpt(cell).text);
        advise(compiler, "write its column and row, counting from 0, with no space: 3,0");
        return false;
    }
    if (column >= slicer->columns || row >= slicer->rows) {
        const Image *image = &slicer->sheet->image;
        error_at(compiler, cell, "'%s' has no cell %s", excerpt(slicer->name).text,
                 excerpt(cell).text);
        advise(compiler, "its %ux%u pixels hold %ux%u sprites of size %u, and cells count from 0,0",
               image->width, image->height, slicer->columns, slicer->rows, slicer->size);
        return false;
    }
    return slice_cell(slicer, (uint32_t)column, (uint32_t)row);
}

static bool is_cell_next(Compiler *compiler) {
    return more_on_line(&compiler->lexer) && is_digit(*compiler->lexer.at);
}

// "image:" file {column "," row}
// Adds the frames to the drawing. Returns false after an error.
static bool parse_image(Compiler *compiler, Drawing *drawing, Token word) {
    if (!more_on_line(&compiler->lexer)) {
        return fail_at(compiler, word, "'image:' needs the name of a PNG file");
    }
    const Token name = take_sheet_name(compiler);
    SpriteSheet *sheet = name.size ? open_sheet(compiler, name) : NULL;
    if (!sheet) {
        return false;
    }
    const uint32_t size = compiler->game->art.modes[drawing->mode].sprite_size;
    const SheetSlicer slicer = {compiler,
                                drawing,
                                name,
                                sheet,
                                size,
                                sheet->image.width / size,
                                sheet->image.height / size};
    if (!is_cell_next(compiler)) {
        return slice_whole_sheet(&slicer);
    }
    bool succeeded = true;
    while (succeeded && is_cell_next(compiler)) {
        succeeded = parse_sheet_cell(&slicer);
    }
    return succeeded;
}

// ---- Words ----

typedef enum {
    WORD_FRAME,
    WORD_FACING,
    WORD_WALKING,
    WORD_ART,
    WORD_IMAGE,
    WORD_COPY,
    WORD_FLIP,
    WORD_ROT,
    WORD_SHIFT,
    WORD_COUNT,
} ArtWord;

static const char *const ART_WORDS[WORD_COUNT] = {
    "frame:", "facing:", "walking:", "art:", "image:", "copy:", "flip:", "rot:", "shift:",
};
static const char *const DIRECTIONS[FACING_COUNT] = {"up", "down", "left", "right"};
static const int32_t QUARTERS_FROM_UP[FACING_COUNT] = {0, 2, 3, 1};

static Token peek_art_word(const Compiler *compiler) {
    const char *at = compiler->lexer.at;
    const size_t size = strcspn(at, ": \t");
    return (Token){at, (uint32_t)size + (at[size] == ':'), compiler->lexer.line};
}

bool is_art_word(const Compiler *compiler) {
    const Token word = peek_art_word(compiler);
    return word.size && word.text[word.size - 1] == ':' &&
           token_index(word, WORDS(ART_WORDS)) != NOT_FOUND;
}

bool is_art_line(const Compiler *compiler) {
    const Token word = peek_art_word(compiler);
    if (!compiler->is_extended || word.size < 2 || word.text[word.size - 1] != ':') {
        return is_art_word(compiler);
    }
    return resembles_any(word, WORDS(ART_WORDS));
}

bool mentions_art_word(const char *text) {
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        for (uint32_t i = 0; i < WORD_COUNT; i++) {
            const uint32_t size = (uint32_t)strlen(ART_WORDS[i]);
            if ((size_t)(colon + 1 - text) >= size &&
                token_is((Token){colon + 1 - size, size, 0}, ART_WORDS[i])) {
                return true;
            }
        }
    }
    return false;
}

// ---- Drawings ----

void report_empty_drawing(Compiler *compiler, ObjectParser *parser) {
    const Token place = parser->drawing.place;
    if (parser->has_error) {
        return;
    }
    parser->has_error = true;
    if (place.text == parser->name.text) {
        error_at(compiler, place, "the object '%s' has no colours", excerpt(place).text);
        advise(compiler, "list them on the very next line");
    } else {
        error_at(compiler, place, "no picture follows '%s'", excerpt(place).text);
        advise(compiler,
               "give rows of pixels, 'image:' or 'copy:', with no blank line before rows");
    }
}

bool finish_drawing(Compiler *compiler, ObjectParser *parser) {
    if (parser->drawing.kind == DRAWING_EMPTY && (parser->row_count || parser->has_own_colours)) {
        finish_rows(compiler, parser);
    }
    if (parser->drawing.kind == DRAWING_EMPTY) {
        if (parser->drawing.transforms.count && !parser->has_error) {
            warn_at(compiler, parser->name,
                    "'%s' has a flip:, rot: or shift: with no picture to change",
                    excerpt(parser->name).text);
            advise(compiler, "put it after the rows, 'image:' or 'copy:' that it is for");
        }
        return false;
    }
    LIST_PUSH(compiler->arena, &parser->drawings, parser->drawing);
    charge_budget(&compiler->lexer, sizeof(Drawing));
    return true;
}

// The drawing that ends here may be empty in two cases: a pose can begin with `frame:`, and an
// object or an art mode can do without the plain pose.
static void start_drawing(Compiler *compiler, ObjectParser *parser, Token word, uint32_t mode,
                          uint32_t pose) {
    const Drawing old = parser->drawing;
    const bool is_same_pose = mode == old.mode && pose == old.pose;
    if (!finish_drawing(compiler, parser) && !is_same_pose && old.pose != POSE_PLAIN) {
        report_empty_drawing(compiler, parser);
    }
    parser->drawing = (Drawing){.place = word, .mode = mode, .pose = pose, .colours = old.colours};
    parser->has_own_colours = false;
    parser->row_count = 0;
    parser->expected = EXPECT_COLOURS_OR_PIXELS;
}

// ---- Arguments ----

// Takes the text up to the next colon, and skips that colon.
static Token take_argument(Compiler *compiler) {
    const Token argument = take_word(&compiler->lexer, ":)");
    take_bytes(&compiler->lexer, *compiler->lexer.at == ':');
    return argument;
}

// Returns NOT_FOUND after an error.
static uint32_t parse_direction(Compiler *compiler, Token word) {
    const Token argument = take_argument(compiler);
    const uint32_t direction = token_index(argument, WORDS(DIRECTIONS));
    if (direction == NOT_FOUND) {
        error_at(compiler, argument.size ? argument : word, "'%s' needs a direction",
                 excerpt(word).text);
        suggest_word(&compiler->lexer, argument, WORDS(DIRECTIONS));
        advise(compiler, "write up, down, left or right straight after the colon");
    }
    return direction;
}

// ---- Parsing the words ----
//
// Each of these functions returns false after an error.

// "facing:" direction | "walking:" [direction]
static bool parse_pose(Compiler *compiler, ObjectParser *parser, Token word, Pose first) {
    const uint32_t mode = parser->drawing.mode;
    const bool is_any_direction = first == POSE_WALKING && !word_size(compiler->lexer.at, "()");
    const uint32_t direction = is_any_direction ? 0 : parse_direction(compiler, word);
    const Token whole = {word.text, (uint32_t)(compiler->lexer.at - word.text), word.line};
    const uint32_t pose =
        is_any_direction ? POSE_WALKING_ANY_DIRECTION : first + direction % FACING_COUNT;
    start_drawing(compiler, parser, whole, mode, pose);
    if (direction == NOT_FOUND) {
        return false;
    }
    if (parser->poses[mode] >> pose & 1) {
        error_at(compiler, whole, "'%s' already has '%s'", excerpt(parser->name).text,
                 excerpt(whole).text);
        advise(compiler, "'frame:' starts a further frame of a pose");
        return false;
    }
    parser->poses[mode] |= 1U << pose;
    return true;
}

// An error here halts, because the rows that follow cannot be read without the mode's sprite size.
static bool parse_mode_number(Compiler *compiler, ObjectParser *parser, Token word) {
    const Token number = take_argument(compiler);
    const uint32_t mode = number.size == 1 ? (uint32_t)(number.text[0] - '1') : NOT_FOUND;
    if (mode >= compiler->game->art.mode_count) {
        halt_at(compiler, token_span(word, number), "there is no art mode '%s'",
                excerpt(number).text);
        advise(compiler, "modes are 1 and 2, and each needs an 'art_mode' line in the prelude");
        return false;
    }
    start_drawing(compiler, parser, token_span(word, number), mode, POSE_PLAIN);
    return true;
}

static bool parse_image_or_copy(Compiler *compiler, ObjectParser *parser, Token word,
                                ArtWord kind) {
    Drawing *drawing = &parser->drawing;
    if (drawing->kind != DRAWING_EMPTY || parser->row_count) {
        error_at(compiler, word, "this frame of '%s' already has its pixels",
                 excerpt(parser->name).text);
        advise(compiler, "put 'frame:' before this to start another");
        return false;
    }
    parser->expected = EXPECT_NAMES;
    if (kind == WORD_IMAGE) {
        drawing->kind = DRAWING_PIXELS;
        return parse_image(compiler, drawing, word);
    }
    if (!more_on_line(&compiler->lexer)) {
        return fail_at(compiler, word, "'copy:' needs the name of an object");
    }
    drawing->kind = DRAWING_COPY;
    drawing->place = take_word(&compiler->lexer, ")");
    return true;
}

// `rot:right` is short for `rot:up:right`.
static bool parse_rotation(Compiler *compiler, Token word, Transform *transform) {
    const bool has_two = compiler->lexer.at[-1] == ':';
    const uint32_t from = has_two ? transform->direction : MOTION_UP;
    const uint32_t to = has_two ? parse_direction(compiler, word) : transform->direction;
    transform->amount = (QUARTERS_FROM_UP[to % FACING_COUNT] - QUARTERS_FROM_UP[from] + 4) % 4;
    return to != NOT_FOUND;
}

static bool parse_shift(Compiler *compiler, Transform *transform) {
    if (compiler->lexer.at[-1] != ':') {
        transform->amount = 1;
        return true;
    }
    const Token number = take_argument(compiler);
    char *end = NULL;
    const long amount = strtol(number.text, &end, 10);
    if (!number.size || end != number.text + number.size || amount > MAX_SHIFT ||
        amount < -MAX_SHIFT) {
        error_at(compiler, number, "expected a number of pixels here");
        advise(compiler, "write a direction and a whole number: shift:down:2");
        return false;
    }
    transform->amount = (int32_t)amount;
    return true;
}

// ("flip:" | "rot:" | "shift:") direction [":" argument]
static bool parse_transform(Compiler *compiler, ObjectParser *parser, Token word, ArtWord kind) {
    const uint32_t direction = parse_direction(compiler, word);
    Transform transform = {(TransformKind)(kind - WORD_FLIP), (Motion)(direction % FACING_COUNT),
                           0};
    if (direction == NOT_FOUND ||
        (kind == WORD_ROT && !parse_rotation(compiler, word, &transform)) ||
        (kind == WORD_SHIFT && !parse_shift(compiler, &transform))) {
        return false;
    }
    LIST_PUSH(compiler->arena, &parser->drawing.transforms, transform);
    return true;
}

static bool report_unknown_word(Compiler *compiler) {
    const Token start = peek_art_word(compiler);
    const Token word = take_word(&compiler->lexer, "");
    if (!report_foreign_sprite_word(compiler, word, false)) {
        error_at(compiler, word, "'%s' is not a word of an object's art", excerpt(word).text);
        suggest_word(&compiler->lexer, start, WORDS(ART_WORDS));
        advise(compiler, "they are frame:, facing:, walking:, art:, image:, copy:, flip:, rot: "
                         "and shift:");
    }
    return false;
}

static bool parse_art_word(Compiler *compiler, ObjectParser *parser) {
    if (!is_art_word(compiler)) {
        return report_unknown_word(compiler);
    }
    const Token word = take_bytes(&compiler->lexer, peek_art_word(compiler).size);
    const ArtWord kind = (ArtWord)token_index(word, WORDS(ART_WORDS));
    switch (kind) {
    case WORD_FRAME:
        start_drawing(compiler, parser, word, parser->drawing.mode, parser->drawing.pose);
        return true;
    case WORD_FACING:
        return parse_pose(compiler, parser, word, POSE_FACING);
    case WORD_WALKING:
        return parse_pose(compiler, parser, word, POSE_WALKING);
    case WORD_ART:
        return parse_mode_number(compiler, parser, word);
    case WORD_IMAGE:
    case WORD_COPY:
        return parse_image_or_copy(compiler, parser, word, kind);
    default:
        return parse_transform(compiler, parser, word, kind);
    }
}

void parse_art_words(Compiler *compiler, ObjectParser *parser) {
    note_extension(compiler);
    while (more_on_line(&compiler->lexer)) {
        if (!parse_art_word(compiler, parser)) {
            parser->has_error = true;
            return;
        }
    }
}
