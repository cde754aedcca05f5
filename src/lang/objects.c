// OBJECTS
#include <string.h>

#include "src/lang/compiler.h"

enum {
    MOST_STRETCHED_ROWS = 16,
    ALPHA_COLOUR_SIZE = sizeof "#rrggbbaa" - 1,
};

// ---- Rows of pixels ----
//
// Typed pixels. An object's first 5x5 sprite is read with all of PuzzleScript's tolerance, and one
// of the wrong height is stretched. Any other that is too small stands in its cell's bottom left
// corner, as in PuzzleScript Next.

static uint32_t draft_colour_count(const Draft *draft) {
    return draft->drawing.inks ? draft->drawing.inks->count : 0;
}

static uint32_t draft_sprite_size(const Compiler *compiler, const Draft *draft) {
    return compiler->game->art.modes[draft->drawing.mode].sprite_size;
}

// NO_INK if the byte is no colour's number. Letters count only where digits are too few.
static uint32_t ink_of(const Draft *draft, char byte) {
    const char letter = ascii_lower(byte);
    if (letter >= 'a' && letter <= 'z' && draft_colour_count(draft) > DIGIT_INKS) {
        return DIGIT_INKS + (uint32_t)(letter - 'a');
    }
    return is_digit(byte) ? (uint32_t)(byte - '0') : NO_INK;
}

static bool is_pixel(const Draft *draft, char byte) {
    return byte == '.' || ink_of(draft, byte) != NO_INK;
}

// Returns whether the statement is nothing but pixels, and has enough of them for a row.
static bool looks_like_pixels(const Compiler *compiler, const Draft *draft) {
    const Token line = compiler->lexer.statement;
    const bool may_be_name = draft->expected == EXPECT_NAMES && !memchr(line.text, '.', line.size);
    for (uint32_t i = 0; i < line.size; i++) {
        if (may_be_name ? !is_digit(line.text[i]) : !is_pixel(draft, line.text[i])) {
            return false;
        }
    }
    return line.size >= draft_sprite_size(compiler, draft);
}

static void report_size(Compiler *compiler, Draft *draft, Severity severity, Token token,
                        const char *fault) {
    if (draft->has_error || (draft->has_odd_size && severity == SEVERITY_WARNING)) {
        return;
    }
    const uint32_t size = draft_sprite_size(compiler, draft);
    draft->has_odd_size = true;
    draft->has_error = severity == SEVERITY_ERROR;
    report_at(compiler, severity, token, "the sprite of '%s' %s", excerpt(draft->name).text, fault);
    if (compiler->game->art.mode_count > 1) {
        advise(compiler, "sprites are %u by %u in art mode %u", size, size,
               draft->drawing.mode + 1);
    }
    advise(compiler, "sprites are %u by %u; 'sprite_size' in the prelude sets their size", size,
           size);
}

static bool is_classic(const Compiler *compiler, const Draft *draft) {
    return draft_sprite_size(compiler, draft) == SPRITE_SIZE && draft->drawing.mode == 0 &&
           draft->drawing.pose == POSE_PLAIN && draft->drawings.count == 0;
}

static uint8_t read_ink(Compiler *compiler, Draft *draft, Token pixel) {
    const uint32_t ink = ink_of(draft, pixel.text[0]);
    const uint32_t count = draft_colour_count(draft);
    if (ink != NO_INK && ink >= count && !draft->has_error) {
        error_at(compiler, pixel, "'%s' has no colour number %c", excerpt(draft->name).text,
                 pixel.text[0]);
        if (count > DIGIT_INKS) {
            advise(compiler, "it has %u, numbered 0 to 9 and then up to '%c'", count,
                   (char)('a' + count - DIGIT_INKS - 1));
        }
        advise(compiler, "it has %u, and they are numbered from 0", count);
        draft->has_error = true;
    }
    return (uint8_t)ink;
}

static void report_bad_pixel(Compiler *compiler, Draft *draft) {
    const uint32_t size = draft_sprite_size(compiler, draft);
    const Token word = take_word(&compiler->lexer, "");
    if (!report_foreign_sprite_word(compiler, word, false) && !draft->has_error) {
        return_to(&compiler->lexer, word);
        const Token pixel = take_character(&compiler->lexer);
        error_at(compiler, pixel, "'%s' is not a pixel, in the sprite of '%s'", excerpt(pixel).text,
                 excerpt(draft->name).text);
        advise(compiler, "a sprite is %u rows of %u pixels: a colour's number, or '.' for none",
               size, size);
    }
    draft->has_error = true;
}

// PuzzleScript keeps one pixel too many, which a tall sprite shows.
static void cut_row(Compiler *compiler, Draft *draft, Token pixel, uint8_t *spare) {
    const uint32_t ink = ink_of(draft, pixel.text[0]);
    *spare = (uint8_t)(ink < draft_colour_count(draft) ? ink : NO_INK);
    if (is_classic(compiler, draft)) {
        report_size(compiler, draft, SEVERITY_WARNING, pixel, "is too wide, and is cut here");
    } else {
        report_size(compiler, draft, SEVERITY_ERROR, pixel, "is too wide");
    }
}

// row = pixel...
// Returns whether this row has completed the frame.
static bool parse_pixel_row(Compiler *compiler, Draft *draft) {
    const uint32_t size = draft_sprite_size(compiler, draft);
    const bool may_overrun = is_classic(compiler, draft);
    if (draft->row_count < (may_overrun ? MOST_STRETCHED_ROWS : size)) {
        memset(draft->rows[draft->row_count++], NO_INK, DRAFT_SIDE);
    }
    uint8_t *row = draft->rows[draft->row_count - 1];
    const bool is_last = draft->row_count == size;
    uint32_t width = 0;
    while (is_pixel(draft, *compiler->lexer.at) || more_on_line(&compiler->lexer)) {
        if (!is_pixel(draft, *compiler->lexer.at)) {
            report_bad_pixel(compiler, draft);
            return is_last && !may_overrun;
        }
        const Token pixel = take_bytes(&compiler->lexer, 1);
        if (width == size) {
            cut_row(compiler, draft, pixel, &row[width]);
            return is_last && !may_overrun;
        }
        row[width++] = read_ink(compiler, draft, pixel);
        if (width == size && is_last && (may_overrun || !is_pixel(draft, *compiler->lexer.at))) {
            return true;
        }
    }
    if (width < size) {
        report_size(compiler, draft, SEVERITY_WARNING, compiler->lexer.statement,
                    "has a short row, which is filled with '.'");
    }
    return is_last && !may_overrun;
}

static uint8_t ink_at(const Draft *draft, bool is_stretched, uint32_t size, uint32_t x,
                      uint32_t y) {
    const uint32_t rows = draft->row_count;
    if (is_stretched) {
        return draft->rows[stretched_from(y, size, rows)][stretched_from(x, size, rows)];
    }
    return y + rows < size ? NO_INK : draft->rows[y + rows - size][x];
}

void finish_rows(Compiler *compiler, Draft *draft) {
    const uint32_t size = draft_sprite_size(compiler, draft);
    const bool is_stretched = is_classic(compiler, draft);
    Drawing *drawing = &draft->drawing;
    if (draft->row_count && draft->row_count != size) {
        report_size(compiler, draft, SEVERITY_WARNING, drawing->place,
                    is_stretched ? "does not have 5 rows, and is stretched to fit"
                                 : "has too few rows, and is put at the foot of its cell");
    }
    uint8_t *inks = ARENA_NEW(compiler->arena, uint8_t, size * size);
    for (uint32_t y = 0; y < size && draft->row_count; y++) {
        for (uint32_t x = 0; x < size; x++) {
            inks[y * size + x] = ink_at(draft, is_stretched, size, x, y);
        }
    }
    drawing->kind = draft->row_count ? DRAWING_PIXELS : DRAWING_SOLID;
    LIST_PUSH(compiler->arena, &drawing->frames,
              frame_of_inks(compiler, inks, size, drawing->inks));
}

// ---- Lines of an object ----
//
// OBJECTS. An object is a line of names, a line of colours and, if it is not one solid colour, rows
// of pixels. A blank line ends it early, and none is needed after it. Words such as `frame:` and
// `copy:` give it more art, except where PuzzleScript would take them for names.

static void finish_object(Compiler *compiler, Draft *draft) {
    if (!draft->meaning) {
        return;
    }
    if (!finish_drawing(compiler, draft)) {
        report_empty_drawing(compiler, draft);
    }
    if (!draft->has_error) {
        compiler->objects.items[draft->meaning->number].drawings = draft->drawings;
    }
}

static void warn_of_plain_name(Compiler *compiler, Token word) {
    warn_at(compiler, word, "'%s' is only a name here, as it is in PuzzleScript",
            excerpt(word).text);
    advise(compiler, "to make it art, add 'sprite_size 5' to the prelude");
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
    while (more_on_line(&compiler->lexer)) {
        const bool is_art = is_art_word(compiler);
        if (is_art && compiler->dialect == DIALECT_EXTENDED) {
            parse_art_words(compiler, draft);
            draft->expected = draft->drawing.inks ? draft->expected : EXPECT_COLOURS;
            return;
        }
        const Token name = take_word(&compiler->lexer, ")");
        if (token_starts_with(name, "//")) {
            warn_at(compiler, name, SLASH_COMMENT_MESSAGE);
            advise(compiler, SLASH_COMMENT_ADVICE);
        } else if (is_art) {
            warn_of_plain_name(compiler, name);
        } else {
            report_foreign_sprite_word(compiler, name, true);
        }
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
    const DeclaredObject object = {.meaning = meaning,
                                   .object.name = find_name(compiler, name)->text,
                                   .last_listing = NOT_FOUND};
    LIST_PUSH(compiler->arena, &compiler->objects, object);
    return meaning;
}

static void parse_names(Compiler *compiler, Draft *draft) {
    const Token name = take_letters(&compiler->lexer);
    if (!name.size) {
        warn_at(compiler, take_until_comment(&compiler->lexer),
                IGNORED "an object starts with a name made of letters and digits");
        advise(compiler, "a symbol can follow the name, as in 'Wall #'");
        return;
    }
    finish_object(compiler, draft);
    *draft = (Draft){.expected = EXPECT_COLOURS, .name = name, .drawing.place = name};
    // PuzzleScript would give any further names of a second definition to the object above it.
    if (names_an_object(compiler, name,
                        more_on_line(&compiler->lexer) ? SEVERITY_ERROR : SEVERITY_WARNING)) {
        advise(compiler, "rename or remove one of them: only the first counts");
    } else {
        draft->meaning = declare_object(compiler, name);
    }
    parse_further_names(compiler, draft);
}

static void add_colour(Compiler *compiler, Inks *inks, Token token, Colour colour) {
    if (inks->count == DIGIT_INKS && compiler->dialect == DIALECT_PUZZLESCRIPT) {
        warn_at(compiler, token, "PuzzleScript itself allows a sprite only %d colours", DIGIT_INKS);
        advise(compiler, "here the rest are the pixels a to z; add 'sprite_size 5' to the prelude "
                         "if you mean them");
    }
    if (inks->count < MAX_INKS) {
        inks->colours[inks->count++] = colour;
    } else {
        warn_at(compiler, token, "a sprite can use only its first %d colours", MAX_INKS);
    }
}

static bool has_opacity(Token word) {
    return word.size == ALPHA_COLOUR_SIZE && word.text[0] == '#' &&
           strspn(word.text + 1, "0123456789abcdefABCDEF") == ALPHA_COLOUR_SIZE - 1;
}

// Colours need no spaces between them.
static void parse_colour_word(Compiler *compiler, Draft *draft, Inks *inks, Token word) {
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
        add_colour(compiler, inks, word, match.colour);
        rest = token_after(rest, match.size);
    }
}

static void parse_colours(Compiler *compiler, Draft *draft) {
    Inks *inks = ARENA_NEW(compiler->arena, Inks, 1);
    spend(&compiler->lexer, sizeof *inks);
    draft->drawing.inks = inks;
    draft->has_own_colours = true;
    draft->expected = draft->drawing.kind == DRAWING_EMPTY ? EXPECT_PIXELS : EXPECT_NAMES;
    while (more_on_line(&compiler->lexer) && !draft->has_error) {
        if (is_art_word(compiler)) {
            parse_art_words(compiler, draft);
        } else {
            parse_colour_word(compiler, draft, inks, take_word(&compiler->lexer, ")"));
        }
    }
}

// Whether the first word of some text is nothing but colours.
static bool starts_with_colour(const Compiler *compiler, const char *text) {
    Token rest = {text, word_size(text, "()"), 0};
    uint32_t size = rest.size;
    while (size > 0 && rest.size > 0) {
        size = match_colour(rest, compiler->palette).size;
        rest = token_after(rest, size);
    }
    return size > 0 || text[0] == '#';
}

// In PuzzleScript nearly any line can name an object, but then the next has to give its colours.
static bool may_be_plain_names(const Compiler *compiler, const Draft *draft) {
    const char *next = compiler->lexer.next_line;
    const bool is_place_for_names =
        draft->expected == EXPECT_NAMES || (draft->expected == EXPECT_PIXELS && !draft->row_count);
    if (compiler->dialect == DIALECT_EXTENDED || !is_place_for_names || !next) {
        return false;
    }
    next += spaces_size(next);
    return *next == '(' || starts_with_colour(compiler, next);
}

// What overflows the last row becomes a further name of the object, as it does in PuzzleScript.
static void parse_row(Compiler *compiler, Draft *draft) {
    draft->expected = EXPECT_PIXELS;
    if (!parse_pixel_row(compiler, draft)) {
        return;
    }
    draft->expected = EXPECT_NAMES;
    if (more_on_line(&compiler->lexer) && !draft->has_error) {
        if (!is_art_word(compiler)) {
            report_size(compiler, draft, SEVERITY_WARNING, compiler->lexer.statement,
                        "is too wide");
        }
        parse_further_names(compiler, draft);
    }
}

// Rows of pixels where they do not belong would otherwise be read as names or colours.
static bool skip_misplaced_pixels(Compiler *compiler, Draft *draft) {
    const Lexer *lexer = &compiler->lexer;
    const Token line = lexer->statement;
    const bool has_colours = draft_colour_count(draft) > 0;
    const bool is_awaited = draft->expected == EXPECT_PIXELS ||
                            (draft->expected == EXPECT_COLOURS_OR_PIXELS && has_colours);
    if (is_awaited || !draft->name.size || !looks_like_pixels(compiler, draft)) {
        return false;
    }
    const bool is_ignorable = line.text[0] == '.' && draft->expected == EXPECT_NAMES &&
                              compiler->dialect == DIALECT_PUZZLESCRIPT;
    if ((draft->row_count == draft_sprite_size(compiler, draft) ||
         draft->drawing.kind != DRAWING_EMPTY) &&
        !lexer->follows_blank_line) {
        report_size(compiler, draft, is_ignorable ? SEVERITY_WARNING : SEVERITY_ERROR, line,
                    draft->row_count ? "has too many rows" : "already has its pixels");
        return true;
    }
    if (!has_colours && !draft->has_error) {
        draft->has_error = true;
        error_at(compiler, line, "expected the colours of '%s' before its pixels",
                 excerpt(draft->name).text);
        advise(compiler, "list them on the line after the name, with no blank line between");
    }
    return !has_colours;
}

// A first row that starts with a letter could also be the name of the next object.
static bool is_row(const Compiler *compiler, const Draft *draft) {
    const char first = *compiler->lexer.at;
    if (draft->expected != EXPECT_PIXELS && draft->expected != EXPECT_COLOURS_OR_PIXELS) {
        return false;
    }
    return draft->row_count || first == '.' || is_digit(first) ||
           (looks_like_pixels(compiler, draft) && !may_be_plain_names(compiler, draft));
}

// An object whose line of names has given its picture can do without them.
static bool is_colours(const Compiler *compiler, const Draft *draft) {
    const bool may_be =
        draft->expected == EXPECT_COLOURS || draft->expected == EXPECT_COLOURS_OR_PIXELS;
    const bool must_be = draft->expected == EXPECT_COLOURS && draft->drawing.kind == DRAWING_EMPTY;
    return must_be || (may_be && starts_with_colour(compiler, compiler->lexer.at));
}

static void parse_object_line(Compiler *compiler, Draft *draft) {
    if (compiler->lexer.follows_blank_line) {
        draft->expected = EXPECT_NAMES;
    }
    if (skip_misplaced_pixels(compiler, draft)) {
        return;
    }
    const char first = *compiler->lexer.at;
    if (compiler->lexer.follows_stray_parenthesis && first != '.' && !is_digit(first)) {
        advise(compiler, "remove it, or this line only gives more names to the object above");
        parse_further_names(compiler, draft);
    } else if (draft->name.size && is_art_line(compiler) && !may_be_plain_names(compiler, draft)) {
        parse_art_words(compiler, draft);
    } else if (is_colours(compiler, draft)) {
        parse_colours(compiler, draft);
    } else if (is_row(compiler, draft)) {
        parse_row(compiler, draft);
    } else {
        parse_names(compiler, draft);
    }
}

void parse_objects(Compiler *compiler) {
    Draft draft = {0};
    while (next_statement(compiler)) {
        parse_object_line(compiler, &draft);
    }
    finish_object(compiler, &draft);
    dress_objects(compiler);
}
