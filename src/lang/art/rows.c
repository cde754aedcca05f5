// Typed pixels. An object's first 5x5 sprite is read with all of PuzzleScript's tolerance, and one
// of the wrong height is stretched. Any other that is too small stands in its cell's bottom left
// corner, as in PuzzleScript Next.
#include <string.h>

#include "src/lang/art/draft.h"
#include "src/lang/art/frames.h"
#include "src/lang/report/dialects.h"

enum {
    MOST_STRETCHED_ROWS = 16,
};

// NO_INK if the byte is no colour's number. Letters count only where digits are too few.
static uint32_t ink_of(const Draft *draft, char byte) {
    const char letter = ascii_lower(byte);
    if (letter >= 'a' && letter <= 'z' && draft_colour_count(draft) > DIGIT_INKS) {
        return DIGIT_INKS + (uint32_t)(letter - 'a');
    }
    return is_digit(byte) ? (uint32_t)(byte - '0') : NO_INK;
}

bool is_pixel(const Draft *draft, char byte) {
    return byte == '.' || ink_of(draft, byte) != NO_INK;
}

bool looks_like_pixels(const Compiler *compiler, const Draft *draft) {
    const Token line = compiler->lexer.statement;
    const bool may_be_name = draft->expected == EXPECT_NAMES && !memchr(line.text, '.', line.size);
    for (uint32_t i = 0; i < line.size; i++) {
        if (may_be_name ? !is_digit(line.text[i]) : !is_pixel(draft, line.text[i])) {
            return false;
        }
    }
    return line.size >= draft_sprite_size(compiler, draft);
}

void report_size(Compiler *compiler, Draft *draft, Severity severity, Token token,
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
    const Token word = take_word(compiler, "");
    if (!report_foreign_sprite_word(compiler, word, false) && !draft->has_error) {
        return_to(compiler, word);
        const Token pixel = take_character(compiler);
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

bool parse_pixel_row(Compiler *compiler, Draft *draft) {
    const uint32_t size = draft_sprite_size(compiler, draft);
    const bool may_overrun = is_classic(compiler, draft);
    if (draft->row_count < (may_overrun ? MOST_STRETCHED_ROWS : size)) {
        memset(draft->rows[draft->row_count++], NO_INK, DRAFT_SIDE);
    }
    uint8_t *row = draft->rows[draft->row_count - 1];
    const bool is_last = draft->row_count == size;
    uint32_t width = 0;
    while (is_pixel(draft, *compiler->lexer.at) || more_on_line(compiler)) {
        if (!is_pixel(draft, *compiler->lexer.at)) {
            report_bad_pixel(compiler, draft);
            return is_last && !may_overrun;
        }
        const Token pixel = take_bytes(compiler, 1);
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
