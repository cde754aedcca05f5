// The three sizes of text. Each is made from several bitmap fonts, and spaced proportionally.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TYPEFACE_SMALL, // ASCII only
    TYPEFACE_BODY,
    TYPEFACE_LARGE,
} Typeface;

enum {
    GLYPH_MAX_ROWS = 32,
    GLYPH_MAX_WIDTH = 24,
};

typedef struct {
    int32_t left; // of the ink, from the pen
    int32_t top;  // of the ink, from the baseline, downwards
    int32_t width;
    int32_t height;
    int32_t advance;
    bool is_from_unifont;
    uint32_t rows[GLYPH_MAX_ROWS]; // the leftmost pixel is the lowest bit
} Glyph;

// Whether the text has a Chinese character that only Unifont has. Its glyphs are larger than the
// others, so they are best used for all of a game's ideographs or for none.
bool typeface_needs_unifont_ideographs(const char *text);

// Returns false if no font has the character, and then gives the replacement glyph.
bool typeface_glyph(Typeface typeface, bool unifont_ideographs, uint32_t character, Glyph *glyph);

// Positions a combining mark over or under `base`, the glyph that comes before it.
void glyph_place_mark(Glyph *mark, const Glyph *base);
