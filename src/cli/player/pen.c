// Lines break at spaces, and inside a word only if it is longer than a line.
#include "src/cli/player/pen.h"

#include "src/assets/typeface.h"
#include "src/assets/unicode.h"

enum {
    BASELINE = 12,
};

static int32_t clamp(int32_t value, int32_t limit) {
    return value < 0 ? 0 : value > limit ? limit : value;
}

void pen_box(const Pen *pen, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour) {
    const Picture *picture = &pen->picture;
    const int32_t left = clamp(x * pen->zoom, picture->width);
    const int32_t right = clamp((x + width) * pen->zoom, picture->width);
    const int32_t bottom = clamp((y + height) * pen->zoom, picture->height);
    for (int32_t row = clamp(y * pen->zoom, picture->height); picture->pixels && row < bottom;
         row++) {
        for (int32_t column = left; column < right; column++) {
            picture->pixels[row * picture->width + column] = colour;
        }
    }
}

static Glyph glyph_of(uint32_t character) {
    Glyph glyph;
    typeface_glyph(TYPEFACE_BODY, false, character < ' ' ? ' ' : character, &glyph);
    return glyph;
}

void pen_new_line(Pen *pen) {
    pen->x = pen->left;
    pen->y += PEN_LINE;
}

void pen_character(Pen *pen, uint32_t character, uint32_t colour, uint32_t paper) {
    const Glyph glyph = glyph_of(character);
    if (pen->x + glyph.width > pen->right) {
        pen_new_line(pen);
    }
    if (paper) {
        pen_box(pen, pen->x - 1, pen->y, glyph.advance + 1, PEN_LINE, paper);
    }
    for (int32_t y = 0; y < glyph.height; y++) {
        for (int32_t x = 0; x < glyph.width; x++) {
            if (glyph.rows[y] >> x & 1) {
                pen_box(pen, pen->x + glyph.left + x, pen->y + BASELINE + glyph.top + y, 1, 1,
                        colour);
            }
        }
    }
    pen->x += glyph.advance;
    pen->widest = pen->x > pen->widest ? pen->x : pen->widest;
}

static int32_t word_width(const char *text) {
    int32_t width = 0;
    while (*text && *text != ' ') {
        width += glyph_of(read_composed_character(&text)).advance;
    }
    return width;
}

void pen_write(Pen *pen, const char *text, uint32_t colour) {
    for (bool starts_word = true; *text;) {
        if (starts_word && pen->x > pen->left && pen->x + word_width(text) > pen->right) {
            pen_new_line(pen);
        }
        starts_word = *text == ' ';
        pen_character(pen, read_composed_character(&text), colour, 0);
    }
}
