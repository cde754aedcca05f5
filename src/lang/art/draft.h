// The object that is being read.
#pragma once

#include "src/lang/compiler.h"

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

static inline uint32_t draft_sprite_size(const Compiler *compiler, const Draft *draft) {
    return compiler->game->art.modes[draft->drawing.mode].sprite_size;
}

static inline uint32_t draft_colour_count(const Draft *draft) {
    return draft->drawing.inks ? draft->drawing.inks->count : 0;
}

// ---- rows.c ----

bool is_pixel(const Draft *draft, char byte);
// Whether the statement is nothing but pixels, and enough of them for a row.
bool looks_like_pixels(const Compiler *compiler, const Draft *draft);
// Returns whether that row has completed the frame.
bool parse_pixel_row(Compiler *compiler, Draft *draft);
void report_size(Compiler *compiler, Draft *draft, Severity severity, Token token,
                 const char *fault);
// Turns the rows into the drawing's frame. With no rows, it is all the first colour.
void finish_rows(Compiler *compiler, Draft *draft);

// ---- words.c ----

// Whether the text at the lexer's place starts with a word such as `flip:`.
bool is_art_word(const Compiler *compiler);
// Likewise for a line, where in an extended source a misspelt word counts too.
bool is_art_line(const Compiler *compiler);
// Reads such words to the end of the line.
void parse_art_words(Compiler *compiler, Draft *draft);
// Adds the drawing in hand to the list. Returns false if it has nothing in it.
bool finish_drawing(Compiler *compiler, Draft *draft);
void report_empty_drawing(Compiler *compiler, Draft *draft);

// ---- sheets.c ----

// Reads what follows `image:`, and adds its frames to the drawing. False after an error.
bool parse_image(Compiler *compiler, Drawing *drawing, Token word);
