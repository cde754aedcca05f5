// OBJECTS. An object is a line of names, a line of colours and, if it is not one solid colour, rows
// of pixels. A blank line ends it early, and none is needed after it.
#include <string.h>

#include "src/lang/compiler.h"
#include "src/lang/report/dialects.h"
#include "src/lang/sections/colours.h"

enum {
    MAX_COLOURS = 10,
    MAX_ROWS = 16,
    ROW_PIXELS =
        SPRITE_SIZE + 1, // PuzzleScript keeps one pixel too many, which a tall sprite shows
    ALPHA_COLOUR_SIZE = sizeof "#rrggbbaa" - 1,
};

typedef enum {
    EXPECT_NAMES,
    EXPECT_COLOURS,
    EXPECT_PIXELS,
} Expectation;

typedef struct {
    Expectation expected;
    Token name; // empty before the first object
    Meaning *meaning;
    Colour colours[MAX_COLOURS];
    uint32_t colour_count;
    Colour rows[MAX_ROWS][ROW_PIXELS];
    uint32_t row_count;
    bool has_error;
    bool has_odd_size; // which has been reported
} Draft;

static void report_size(Compiler *compiler, Draft *draft, Severity severity, Token token,
                        const char *fault) {
    if (draft->has_error || (draft->has_odd_size && severity == SEVERITY_WARNING)) {
        return;
    }
    draft->has_odd_size = true;
    draft->has_error = severity == SEVERITY_ERROR;
    report_at(compiler, severity, token, "the sprite of '%s' %s", excerpt(draft->name).text, fault);
    advise(compiler, "sprites are 5 by 5; other sizes are a PuzzleScript Plus and PuzzleScript "
                     "Next feature, " LACKED);
}

// PuzzleScript takes a sprite of n rows to be n by n, and stretches it over the cell.
static void paint(const Draft *draft, Colour *pixels) {
    const uint32_t side = draft->row_count;
    for (uint32_t y = 0; y < SPRITE_SIZE; y++) {
        for (uint32_t x = 0; x < SPRITE_SIZE; x++) {
            const uint32_t row = (2 * y + 1) * side / (2 * SPRITE_SIZE);
            const uint32_t column = (2 * x + 1) * side / (2 * SPRITE_SIZE);
            const Colour drawn = column < ROW_PIXELS ? draft->rows[row][column] : 0;
            pixels[y * SPRITE_SIZE + x] = side ? drawn : draft->colours[0];
        }
    }
}

static void finish_object(Compiler *compiler, Draft *draft) {
    if (!draft->meaning) {
        return;
    }
    if (!draft->colour_count && !draft->has_error) {
        error_at(compiler, draft->name, "the object '%s' has no colours",
                 excerpt(draft->name).text);
        advise(compiler, "list them on the very next line");
    }
    if (draft->row_count && draft->row_count != SPRITE_SIZE) {
        report_size(compiler, draft, SEVERITY_WARNING, draft->name,
                    "does not have 5 rows, and is stretched to fit");
    }
    Colour *pixels = ARENA_NEW(compiler->arena, Colour, SPRITE_SIZE * SPRITE_SIZE);
    Costume *costume = ARENA_NEW(compiler->arena, Costume, 1);
    const Frames frames = {arena_copy(compiler->arena, &draft->meaning->number, sizeof(uint16_t)),
                           1};
    paint(draft, pixels);
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        costume->idle[facing] = costume->walking[facing] = frames;
    }
    compiler->objects.items[draft->meaning->number].object.costumes = costume;
    LIST_PUSH(compiler->arena, &compiler->sprites, pixels);
    compiler->game->art.modes[0].sprites = compiler->sprites.items;
    compiler->game->art.modes[0].sprite_count = compiler->sprites.count;
}

static bool names_an_object(Compiler *compiler, Token token, Severity severity) {
    const Name *name = find_name(compiler, token);
    const Meaning *object = name->in_legend;
    if (!object || find_name(compiler, object->token) != name) {
        return false;
    }
    report_at(compiler, severity, token, "there is already an object named '%s', on line %u",
              excerpt(token).text, object->token.line);
    return true;
}

static void parse_further_names(Compiler *compiler, Draft *draft) {
    Meaning *object = draft->meaning;
    while (more_on_line(compiler)) {
        const Token name = take_word(compiler, ")");
        if (token_starts_with(name, "//")) {
            warn_at(compiler, name, SLASH_COMMENT_MESSAGE);
        }
        report_foreign_sprite_word(compiler, name, true);
        if (object && !names_an_object(compiler, name, SEVERITY_WARNING)) {
            define_synonym(compiler, name,
                           &(Name){.in_legend = object, .in_levels = object, .in_rules = object});
        }
        draft->expected = EXPECT_COLOURS;
    }
}

static Meaning *declare_object(Compiler *compiler, Token name) {
    if (compiler->objects.count == MAX_OBJECTS) {
        halt_at(compiler, name, "a game cannot have more than %d objects", MAX_OBJECTS);
        return NULL;
    }
    Meaning *meaning = new_meaning(compiler, MEANING_OBJECT, name, NULL);
    meaning->number = (uint16_t)compiler->objects.count;
    define_name(compiler, name, meaning);
    const DeclaredObject object = {meaning, {.name = find_name(compiler, name)->text}, NOT_FOUND};
    LIST_PUSH(compiler->arena, &compiler->objects, object);
    return meaning;
}

static void parse_names(Compiler *compiler, Draft *draft) {
    const Token name = take_letters(compiler);
    if (!name.size) {
        warn_at(compiler, take_until_comment(compiler),
                "this line is ignored: an object starts with a name made of letters and digits");
        advise(compiler, "a symbol can follow the name, as in 'Wall #'");
        return;
    }
    finish_object(compiler, draft);
    *draft = (Draft){.expected = EXPECT_COLOURS, .name = name};
    if (!names_an_object(compiler, name, SEVERITY_ERROR)) {
        draft->meaning = declare_object(compiler, name);
    }
    parse_further_names(compiler, draft);
}

static void add_colour(Compiler *compiler, Draft *draft, Token token, Colour colour) {
    if (draft->colour_count < MAX_COLOURS) {
        draft->colours[draft->colour_count++] = colour;
    } else {
        warn_at(compiler, token, "a sprite can use only its first %d colours", MAX_COLOURS);
    }
}

static bool has_opacity(Token word) {
    return word.size == ALPHA_COLOUR_SIZE && word.text[0] == '#' &&
           strspn(word.text + 1, "0123456789abcdefABCDEF") == ALPHA_COLOUR_SIZE - 1;
}

// Colours need no spaces between them.
static void parse_colour_word(Compiler *compiler, Draft *draft, Token word) {
    if (has_opacity(word)) {
        warn_at(compiler, word,
                "this colour is drawn solid: opacity is a PuzzleScript Plus and PuzzleScript Next "
                "feature, " LACKED);
        word.size -= 2;
    }
    for (Token rest = word; rest.size;) {
        const ColourMatch match = match_colour(rest, compiler->palette);
        if (!match.size) {
            error_at(compiler, word, "'%s' is not a colour", excerpt(word).text);
            advise_on_colour(compiler, word);
            draft->has_error = true;
            return;
        }
        add_colour(compiler, draft, word, match.colour);
        rest = token_after(rest, match.size);
    }
}

static void parse_colours(Compiler *compiler, Draft *draft) {
    draft->expected = EXPECT_PIXELS;
    while (more_on_line(compiler) && !draft->has_error) {
        parse_colour_word(compiler, draft, take_word(compiler, ")"));
    }
}

static bool is_pixel(char byte) {
    return byte == '.' || is_digit(byte);
}

static Colour pixel_colour(Compiler *compiler, Draft *draft, Token pixel) {
    const uint32_t index = (uint32_t)(pixel.text[0] - '0');
    if (pixel.text[0] == '.') {
        return 0;
    }
    if (index >= draft->colour_count && !draft->has_error) {
        error_at(compiler, pixel, "'%s' has no colour number %u", excerpt(draft->name).text, index);
        advise(compiler, "it has %u, and they are numbered from 0", draft->colour_count);
        draft->has_error = true;
    }
    return draft->colours[index];
}

static void report_bad_pixel(Compiler *compiler, Draft *draft) {
    const Token word = take_word(compiler, "");
    if (!report_foreign_sprite_word(compiler, word, false) && !draft->has_error) {
        return_to(compiler, word);
        const Token pixel = take_character(compiler);
        error_at(compiler, pixel, "'%s' is not a pixel, in the sprite of '%s'", excerpt(pixel).text,
                 excerpt(draft->name).text);
        advise(compiler, "a sprite is 5 rows of 5 pixels: a colour's number, or '.' for none");
    }
    draft->has_error = true;
}

// What overflows the last row becomes a further name of the object, as it does in PuzzleScript.
static void end_sprite(Compiler *compiler, Draft *draft) {
    draft->expected = EXPECT_NAMES;
    if (more_on_line(compiler)) {
        report_size(compiler, draft, SEVERITY_WARNING, compiler->lexer.statement, "is too wide");
        parse_further_names(compiler, draft);
    }
}

static void parse_pixel_row(Compiler *compiler, Draft *draft) {
    draft->row_count += draft->row_count < MAX_ROWS;
    Colour *row = draft->rows[draft->row_count - 1];
    uint32_t width = 0;
    while (is_pixel(*compiler->lexer.at) || more_on_line(compiler)) {
        if (!is_pixel(*compiler->lexer.at)) {
            report_bad_pixel(compiler, draft);
            return;
        }
        const Token pixel = take_bytes(compiler, 1);
        if (width == SPRITE_SIZE) {
            row[width] = pixel.text[0] == '.' ? 0 : draft->colours[pixel.text[0] - '0'];
            report_size(compiler, draft, SEVERITY_WARNING, pixel, "is too wide, and is cut here");
            return;
        }
        row[width++] = pixel_colour(compiler, draft, pixel);
        if (width == SPRITE_SIZE && draft->row_count == SPRITE_SIZE) {
            end_sprite(compiler, draft);
            return;
        }
    }
    if (width < SPRITE_SIZE) {
        report_size(compiler, draft, SEVERITY_WARNING, compiler->lexer.statement,
                    "has a short row, which is filled with '.'");
    }
}

static bool looks_like_pixels(Token line) {
    return line.size >= SPRITE_SIZE && strspn(line.text, ".0123456789") >= line.size;
}

// Rows of pixels where they do not belong would otherwise be read as names or colours.
static bool skip_misplaced_pixels(Compiler *compiler, Draft *draft) {
    const Lexer *lexer = &compiler->lexer;
    const Token line = lexer->statement;
    if (draft->expected == EXPECT_PIXELS || !draft->name.size || !looks_like_pixels(line)) {
        return false;
    }
    const bool is_ignorable = line.text[0] == '.' && draft->expected == EXPECT_NAMES;
    if (draft->row_count == SPRITE_SIZE && !lexer->follows_blank_line) {
        report_size(compiler, draft, is_ignorable ? SEVERITY_WARNING : SEVERITY_ERROR, line,
                    "has too many rows");
        return true;
    }
    if (!draft->colour_count && !draft->has_error) {
        draft->has_error = true;
        error_at(compiler, line, "expected the colours of '%s' before its pixels",
                 excerpt(draft->name).text);
        advise(compiler, "list them on the line after the name, with no blank line between");
    }
    return !draft->colour_count;
}

static void parse_object_line(Compiler *compiler, Draft *draft) {
    if (compiler->lexer.follows_blank_line) {
        draft->expected = EXPECT_NAMES;
    }
    if (skip_misplaced_pixels(compiler, draft)) {
        return;
    }
    if (compiler->lexer.follows_stray_parenthesis && !is_pixel(*compiler->lexer.at)) {
        advise(compiler, "remove it, or this line only gives more names to the object above");
        parse_further_names(compiler, draft);
    } else if (draft->expected == EXPECT_COLOURS) {
        parse_colours(compiler, draft);
    } else if (draft->expected == EXPECT_PIXELS &&
               (draft->row_count || is_pixel(*compiler->lexer.at))) {
        parse_pixel_row(compiler, draft);
    } else {
        parse_names(compiler, draft);
    }
}

void parse_objects(Compiler *compiler) {
    Draft draft = {0};
    const Art *art = &compiler->game->art;
    if (art->mode_count > 1 || art->modes[0].sprite_size != SPRITE_SIZE) {
        halt_at(compiler, (Token){0}, "sprites can only be 5 by 5, in one art mode");
    }
    while (next_statement(compiler)) {
        parse_object_line(compiler, &draft);
    }
    finish_object(compiler, &draft);
}
