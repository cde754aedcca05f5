// OBJECTS.
//
//   object = name {alias} NEWLINE colour... NEWLINE {row NEWLINE}
//
// With no rows, the sprite is one solid colour. A blank line ends an object early, and none is
// needed after it, so the parser has to work out what kind of line it is looking at. Art words such
// as `frame:` (see art_words.c) give an object more drawings, except where PuzzleScript would read
// them as names.
#include <string.h>

#include "src/lang/compiler.h"

enum {
    MAX_STRETCHED_ROWS = 16,
    ALPHA_COLOUR_SIZE = sizeof "#rrggbbaa" - 1,
};

// ---- Rows of pixels ----
//
// An object's first 5x5 sprite is read as tolerantly as PuzzleScript reads it, and is stretched if
// it has the wrong height. Any other sprite that is too small is placed in the bottom left corner
// of its cell, as in PuzzleScript Next.

static uint32_t current_colour_count(const ObjectParser *parser) {
    return parser->drawing.colours ? parser->drawing.colours->count : 0;
}

static uint32_t current_sprite_size(const Compiler *compiler, const ObjectParser *parser) {
    return compiler->game->art.modes[parser->drawing.mode].sprite_size;
}

// Returns the colour that a pixel selects, or NO_COLOUR_INDEX. Letters are pixels only in a sprite
// that has more colours than there are digits.
static uint32_t colour_index_of(const ObjectParser *parser, char byte) {
    const char letter = ascii_lower(byte);
    if (letter >= 'a' && letter <= 'z' && current_colour_count(parser) > DIGIT_COLOURS) {
        return DIGIT_COLOURS + (uint32_t)(letter - 'a');
    }
    return is_digit(byte) ? (uint32_t)(byte - '0') : NO_COLOUR_INDEX;
}

static bool is_pixel(const ObjectParser *parser, char byte) {
    return byte == '.' || colour_index_of(parser, byte) != NO_COLOUR_INDEX;
}

// Returns whether the statement is nothing but pixels, and has enough of them for a row.
static bool looks_like_pixels(const Compiler *compiler, const ObjectParser *parser) {
    const Token line = compiler->lexer.statement;
    const bool may_be_name = parser->expected == EXPECT_NAMES && !memchr(line.text, '.', line.size);
    for (uint32_t i = 0; i < line.size; i++) {
        if (may_be_name ? !is_digit(line.text[i]) : !is_pixel(parser, line.text[i])) {
            return false;
        }
    }
    return line.size >= current_sprite_size(compiler, parser);
}

static void report_sprite_size(Compiler *compiler, ObjectParser *parser, Severity severity,
                               Token token, const char *problem) {
    if (parser->has_error || (parser->has_odd_size && severity == SEVERITY_WARNING)) {
        return;
    }
    const uint32_t size = current_sprite_size(compiler, parser);
    parser->has_odd_size = true;
    parser->has_error = severity == SEVERITY_ERROR;
    report_at(compiler, severity, token, "the sprite of '%s' %s", excerpt(parser->name).text,
              problem);
    if (compiler->game->art.mode_count > 1) {
        advise(compiler, "sprites are %u by %u in art mode %u", size, size,
               parser->drawing.mode + 1);
    }
    advise(compiler, "sprites are %u by %u; 'sprite_size' in the prelude sets their size", size,
           size);
}

static bool is_puzzlescript_sprite(const Compiler *compiler, const ObjectParser *parser) {
    return current_sprite_size(compiler, parser) == DEFAULT_SPRITE_SIZE &&
           parser->drawing.mode == 0 && parser->drawing.pose == POSE_PLAIN &&
           parser->drawings.count == 0;
}

static uint8_t read_colour_index(Compiler *compiler, ObjectParser *parser, Token pixel) {
    const uint32_t colour_index = colour_index_of(parser, pixel.text[0]);
    const uint32_t count = current_colour_count(parser);
    if (colour_index != NO_COLOUR_INDEX && colour_index >= count && !parser->has_error) {
        error_at(compiler, pixel, "'%s' has no colour number %c", excerpt(parser->name).text,
                 pixel.text[0]);
        if (count > DIGIT_COLOURS) {
            advise(compiler, "it has %u, numbered 0 to 9 and then up to '%c'", count,
                   (char)('a' + count - DIGIT_COLOURS - 1));
        }
        advise(compiler, "it has %u, and they are numbered from 0", count);
        parser->has_error = true;
    }
    return (uint8_t)colour_index;
}

static void report_bad_pixel(Compiler *compiler, ObjectParser *parser) {
    const uint32_t size = current_sprite_size(compiler, parser);
    const Token word = take_word(&compiler->lexer, "");
    if (!report_foreign_sprite_word(compiler, word, false) && !parser->has_error) {
        rewind_to(&compiler->lexer, word);
        const Token pixel = take_character(&compiler->lexer);
        error_at(compiler, pixel, "'%s' is not a pixel, in the sprite of '%s'", excerpt(pixel).text,
                 excerpt(parser->name).text);
        advise(compiler, "a sprite is %u rows of %u pixels: a colour's number, or '.' for none",
               size, size);
    }
    parser->has_error = true;
}

// PuzzleScript keeps the first extra pixel of a long row, and a sprite with extra rows shows it.
static void cut_row(Compiler *compiler, ObjectParser *parser, Token pixel, uint8_t *spare) {
    const uint32_t colour_index = colour_index_of(parser, pixel.text[0]);
    *spare =
        (uint8_t)(colour_index < current_colour_count(parser) ? colour_index : NO_COLOUR_INDEX);
    const bool is_allowed = is_puzzlescript_sprite(compiler, parser);
    report_sprite_size(compiler, parser, is_allowed ? SEVERITY_WARNING : SEVERITY_ERROR, pixel,
                       is_allowed ? "is too wide, and is cut here" : "is too wide");
}

// row = pixel...
// Returns whether this row has completed the frame.
static bool parse_pixel_row(Compiler *compiler, ObjectParser *parser) {
    const uint32_t size = current_sprite_size(compiler, parser);
    const bool may_overrun = is_puzzlescript_sprite(compiler, parser);
    if (parser->row_count < (may_overrun ? MAX_STRETCHED_ROWS : size)) {
        memset(parser->rows[parser->row_count++], NO_COLOUR_INDEX, ROW_BUFFER_SIDE);
    }
    uint8_t *row = parser->rows[parser->row_count - 1];
    const bool is_last = parser->row_count == size;
    uint32_t width = 0;
    while (is_pixel(parser, *compiler->lexer.at) || more_on_line(&compiler->lexer)) {
        if (!is_pixel(parser, *compiler->lexer.at)) {
            report_bad_pixel(compiler, parser);
            return is_last && !may_overrun;
        }
        const Token pixel = take_bytes(&compiler->lexer, 1);
        if (width == size) {
            cut_row(compiler, parser, pixel, &row[width]);
            return is_last && !may_overrun;
        }
        row[width++] = read_colour_index(compiler, parser, pixel);
        if (width == size && is_last && (may_overrun || !is_pixel(parser, *compiler->lexer.at))) {
            return true;
        }
    }
    if (width < size) {
        report_sprite_size(compiler, parser, SEVERITY_WARNING, compiler->lexer.statement,
                           "has a short row, which is filled with '.'");
    }
    return is_last && !may_overrun;
}

static uint8_t colour_index_at(const ObjectParser *parser, bool is_stretched, uint32_t size,
                               uint32_t x, uint32_t y) {
    const uint32_t rows = parser->row_count;
    if (is_stretched) {
        return parser->rows[stretched_from(y, size, rows)][stretched_from(x, size, rows)];
    }
    return y + rows < size ? NO_COLOUR_INDEX : parser->rows[y + rows - size][x];
}

void finish_rows(Compiler *compiler, ObjectParser *parser) {
    const uint32_t size = current_sprite_size(compiler, parser);
    const bool is_stretched = is_puzzlescript_sprite(compiler, parser);
    Drawing *drawing = &parser->drawing;
    if (parser->row_count && parser->row_count != size) {
        report_sprite_size(compiler, parser, SEVERITY_WARNING, drawing->place,
                           is_stretched ? "does not have 5 rows, and is stretched to fit"
                                        : "has too few rows, and is put at the foot of its cell");
    }
    uint8_t *colour_indexes = ARENA_NEW(compiler->arena, uint8_t, size * size);
    for (uint32_t y = 0; y < size && parser->row_count; y++) {
        for (uint32_t x = 0; x < size; x++) {
            colour_indexes[y * size + x] = colour_index_at(parser, is_stretched, size, x, y);
        }
    }
    drawing->kind = parser->row_count ? DRAWING_PIXELS : DRAWING_SOLID;
    LIST_PUSH(compiler->arena, &drawing->frames,
              frame_from_indexes(compiler, colour_indexes, size, drawing->colours));
}

// ---- Lines of an object ----

static void finish_object(Compiler *compiler, ObjectParser *parser) {
    if (!parser->symbol) {
        return;
    }
    if (!finish_drawing(compiler, parser)) {
        report_empty_drawing(compiler, parser);
    }
    if (!parser->has_error) {
        compiler->objects.items[parser->symbol->number].drawings = parser->drawings;
    }
}

static bool names_an_object(Compiler *compiler, Token token, Severity severity) {
    const Name *name = find_name(compiler, token);
    const Symbol *object = name->in_legend;
    if (!object || find_name(compiler, object->token) != name) {
        return false;
    }
    report_at(compiler, severity, token, "there is already an object named '%s', on line %u",
              excerpt(token).text, object->token.line);
    return true;
}

static void parse_further_names(Compiler *compiler, ObjectParser *parser) {
    Symbol *object = parser->symbol;
    while (more_on_line(&compiler->lexer)) {
        const bool is_art = is_art_word(compiler);
        if (is_art && compiler->is_extended) {
            parse_art_words(compiler, parser);
            parser->expected = parser->drawing.colours ? parser->expected : EXPECT_COLOURS;
            return;
        }
        const Token name = take_word(&compiler->lexer, ")");
        if (token_starts_with(name, "//")) {
            warn_at(compiler, name, SLASH_COMMENT_MESSAGE);
            advise(compiler, "%s", slash_comment_advice(compiler, name.text));
        } else if (is_art) {
            warn_at(compiler, name, "'%s' is only a name here, as it is in PuzzleScript",
                    excerpt(name).text);
            advise(compiler, "to make it art, add 'sprite_size 5' to the prelude");
        } else {
            report_foreign_sprite_word(compiler, name, true);
        }
        if (object && !names_an_object(compiler, name, SEVERITY_WARNING)) {
            define_synonym(compiler, name,
                           &(Name){.in_legend = object, .in_levels = object, .in_rules = object});
        }
        parser->expected = EXPECT_COLOURS;
    }
}

static Symbol *declare_object(Compiler *compiler, Token name) {
    if (compiler->objects.count == MAX_OBJECTS) {
        halt_at(compiler, name, "a game cannot have more than %d objects", MAX_OBJECTS);
        return NULL;
    }
    Symbol *symbol = new_symbol(compiler, SYMBOL_OBJECT, name, NULL);
    symbol->number = (uint16_t)compiler->objects.count;
    define_name(compiler, name, symbol);
    const DeclaredObject object = {.symbol = symbol,
                                   .object.name = find_name(compiler, name)->text,
                                   .last_layer_entry = NOT_FOUND};
    LIST_PUSH(compiler->arena, &compiler->objects, object);
    return symbol;
}

// name {alias} {art_word}
static void parse_names(Compiler *compiler, ObjectParser *parser) {
    const Token name = take_letters(&compiler->lexer);
    if (!name.size) {
        warn_at(compiler, take_until_comment(&compiler->lexer),
                IGNORED_PREFIX "an object starts with a name made of letters and digits");
        advise(compiler, "a symbol can follow the name, as in 'Wall #'");
        return;
    }
    finish_object(compiler, parser);
    *parser = (ObjectParser){.expected = EXPECT_COLOURS, .name = name, .drawing.place = name};
    // PuzzleScript would give any further names of a second definition to the object above it.
    if (names_an_object(compiler, name,
                        more_on_line(&compiler->lexer) ? SEVERITY_ERROR : SEVERITY_WARNING)) {
        advise(compiler, "rename or remove one of them: only the first counts");
    } else {
        parser->symbol = declare_object(compiler, name);
    }
    parse_further_names(compiler, parser);
}

static void add_colour(Compiler *compiler, ColourList *colours, Token token, Colour colour) {
    if (colours->count == DIGIT_COLOURS && !compiler->is_extended) {
        warn_at(compiler, token, "PuzzleScript itself allows a sprite only %d colours",
                DIGIT_COLOURS);
        advise(compiler, "here the rest are the pixels a to z; add 'sprite_size 5' to the prelude "
                         "if you mean them");
    }
    if (colours->count < MAX_SPRITE_COLOURS) {
        colours->items[colours->count++] = colour;
    } else {
        warn_at(compiler, token, "a sprite can use only its first %d colours", MAX_SPRITE_COLOURS);
    }
}

// Colours need no spaces between them.
static void parse_colour_word(Compiler *compiler, ObjectParser *parser, ColourList *colours,
                              Token word) {
    if (word.size == ALPHA_COLOUR_SIZE && word.text[0] == '#' &&
        strspn(word.text + 1, "0123456789abcdefABCDEF") == ALPHA_COLOUR_SIZE - 1) {
        warn_at(compiler, word,
                "this colour is drawn solid: opacity is a PuzzleScript Plus and PuzzleScript Next "
                "feature, " UNSUPPORTED_SUFFIX);
        word.size -= 2;
    }
    for (Token rest = word; rest.size;) {
        const ColourMatch match = match_colour(rest, compiler->palette);
        if (!match.size) {
            error_at(compiler, word, "'%s' is not a colour", excerpt(word).text);
            advise_on_colour(compiler, word);
            parser->has_error = true;
            return;
        }
        add_colour(compiler, colours, word, match.colour);
        rest = token_after(rest, match.size);
    }
}

// {colour | art_word}
static void parse_colours(Compiler *compiler, ObjectParser *parser) {
    ColourList *colours = ARENA_NEW(compiler->arena, ColourList, 1);
    charge_budget(&compiler->lexer, sizeof *colours);
    parser->drawing.colours = colours;
    parser->has_own_colours = true;
    parser->expected = parser->drawing.kind == DRAWING_EMPTY ? EXPECT_PIXELS : EXPECT_NAMES;
    while (more_on_line(&compiler->lexer) && !parser->has_error) {
        if (is_art_word(compiler)) {
            parse_art_words(compiler, parser);
        } else {
            parse_colour_word(compiler, parser, colours, take_word(&compiler->lexer, ")"));
        }
    }
}

// Returns whether the first word of the text is nothing but colours.
static bool starts_with_colour(const Compiler *compiler, const char *text) {
    Token rest = {text, word_size(text, "()"), 0};
    uint32_t size = rest.size;
    while (size > 0 && rest.size > 0) {
        size = match_colour(rest, compiler->palette).size;
        rest = token_after(rest, size);
    }
    return size > 0 || text[0] == '#';
}

// Returns whether PuzzleScript would read this line as an object's names. It accepts nearly any
// line as that, provided that the next line gives colours.
static bool may_be_plain_names(const Compiler *compiler, const ObjectParser *parser) {
    const char *next = compiler->lexer.next_line;
    const bool is_place_for_names = parser->expected == EXPECT_NAMES ||
                                    (parser->expected == EXPECT_PIXELS && !parser->row_count);
    if (compiler->is_extended || !is_place_for_names || !next) {
        return false;
    }
    next += spaces_size(next);
    return *next == '(' || starts_with_colour(compiler, next);
}

// What overflows the last row becomes a further name of the object, as it does in PuzzleScript.
static void parse_row(Compiler *compiler, ObjectParser *parser) {
    parser->expected = EXPECT_PIXELS;
    if (!parse_pixel_row(compiler, parser)) {
        return;
    }
    parser->expected = EXPECT_NAMES;
    if (more_on_line(&compiler->lexer) && !parser->has_error) {
        if (!is_art_word(compiler)) {
            report_sprite_size(compiler, parser, SEVERITY_WARNING, compiler->lexer.statement,
                               "is too wide");
        }
        parse_further_names(compiler, parser);
    }
}

// Rows of pixels where they do not belong would otherwise be read as names or colours.
static bool skip_misplaced_pixels(Compiler *compiler, ObjectParser *parser) {
    const Lexer *lexer = &compiler->lexer;
    const Token line = lexer->statement;
    const bool has_colours = current_colour_count(parser) > 0;
    const bool is_awaited = parser->expected == EXPECT_PIXELS ||
                            (parser->expected == EXPECT_COLOURS_OR_PIXELS && has_colours);
    if (is_awaited || !parser->name.size || !looks_like_pixels(compiler, parser)) {
        return false;
    }
    const bool is_ignorable =
        line.text[0] == '.' && parser->expected == EXPECT_NAMES && !compiler->is_extended;
    if ((parser->row_count == current_sprite_size(compiler, parser) ||
         parser->drawing.kind != DRAWING_EMPTY) &&
        !lexer->follows_blank_line) {
        report_sprite_size(compiler, parser, is_ignorable ? SEVERITY_WARNING : SEVERITY_ERROR, line,
                           parser->row_count ? "has too many rows" : "already has its pixels");
        return true;
    }
    if (!has_colours && !parser->has_error) {
        parser->has_error = true;
        error_at(compiler, line, "expected the colours of '%s' before its pixels",
                 excerpt(parser->name).text);
        advise(compiler, "list them on the line after the name, with no blank line between");
    }
    return !has_colours;
}

// A first row that starts with a letter could also be the name of the next object.
static bool is_row(const Compiler *compiler, const ObjectParser *parser) {
    const char first = *compiler->lexer.at;
    if (parser->expected != EXPECT_PIXELS && parser->expected != EXPECT_COLOURS_OR_PIXELS) {
        return false;
    }
    return parser->row_count || first == '.' || is_digit(first) ||
           (looks_like_pixels(compiler, parser) && !may_be_plain_names(compiler, parser));
}

// Colours are required after the names, unless an art word there has already given the picture.
static bool is_colours(const Compiler *compiler, const ObjectParser *parser) {
    const bool may_be =
        parser->expected == EXPECT_COLOURS || parser->expected == EXPECT_COLOURS_OR_PIXELS;
    const bool must_be =
        parser->expected == EXPECT_COLOURS && parser->drawing.kind == DRAWING_EMPTY;
    return must_be || (may_be && starts_with_colour(compiler, compiler->lexer.at));
}

static void parse_object_line(Compiler *compiler, ObjectParser *parser) {
    if (compiler->lexer.follows_blank_line) {
        parser->expected = EXPECT_NAMES;
    }
    if (skip_misplaced_pixels(compiler, parser)) {
        return;
    }
    const char first = *compiler->lexer.at;
    if (compiler->lexer.follows_stray_parenthesis && first != '.' && !is_digit(first)) {
        advise(compiler, "remove it, or this line only gives more names to the object above");
        parse_further_names(compiler, parser);
    } else if (parser->name.size && is_art_line(compiler) &&
               !may_be_plain_names(compiler, parser)) {
        parse_art_words(compiler, parser);
    } else if (is_colours(compiler, parser)) {
        parse_colours(compiler, parser);
    } else if (is_row(compiler, parser)) {
        parse_row(compiler, parser);
    } else {
        parse_names(compiler, parser);
    }
}

void parse_objects(Compiler *compiler) {
    ObjectParser parser = {0};
    while (next_statement(compiler)) {
        parse_object_line(compiler, &parser);
    }
    finish_object(compiler, &parser);
    build_object_sprites(compiler);
}
