// A typeface tries its fonts in order: the public-domain ones, then Unifont for what they lack. The
// fonts are all monospaced. Here each glyph advances by the width of its ink, which reads better
// and fits more on a small screen.
#include "src/assets/typeface.h"

#include <string.h>

#include "src/assets/font_tables.h"
#include "src/assets/unicode.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    ZERO_WIDTH_SPACE = 0x200B,
    FIRST_BOX_DRAWING = 0x2500, // these must touch their neighbours
    LAST_BOX_DRAWING = 0x259F,
    FIRST_IDEOGRAPHIC = 0x2E80,
    LAST_IDEOGRAPHIC = 0xFFEF,
    FIRST_HAN = 0x3400,
    LAST_HAN = 0x9FFF,
    MAX_MARK_DISTANCE = 24, // in pixels from the baseline
};

typedef struct {
    int32_t letter_gap;
    int32_t space;
    Font fonts[FONT_COUNT]; // ends with FONT_COUNT
} TypefaceSpec;

static const TypefaceSpec TYPEFACES[] = {
    [TYPEFACE_SMALL] = {1, 3, {FONT_6X10, FONT_COUNT}},
    [TYPEFACE_BODY] = {1,
                       4,
                       {FONT_8X13, FONT_6X13, FONT_12X13_JAPANESE, FONT_18X18_KOREAN, FONT_UNIFONT,
                        FONT_UNIFONT_EMOJI, FONT_COUNT}},
    [TYPEFACE_LARGE] = {1,
                        6,
                        {FONT_10X20, FONT_18X18_JAPANESE, FONT_18X18_KOREAN, FONT_UNIFONT,
                         FONT_UNIFONT_EMOJI, FONT_COUNT}},
};

static Glyph unpack_glyph(const uint8_t *bytes) {
    FontRecord record;
    memcpy(&record, bytes, sizeof record);
    bytes += sizeof record;
    Glyph glyph = {
        .left = record.left, // NOLINT(bugprone-signed-char-misuse,cert-str34-c): a signed number
        .top = record.top,   // NOLINT(bugprone-signed-char-misuse,cert-str34-c)
        .width = record.width,
        .height = record.height,
        .advance = record.advance,
    };
    for (int32_t y = 0; y < glyph.height; y++) {
        for (int32_t x = 0; x < glyph.width; x += 8) {
            glyph.rows[y] |= (uint32_t)*bytes++ << x;
        }
    }
    return glyph;
}

static bool find_glyph(const TypefaceSpec *spec, uint32_t character, Glyph *glyph) {
    for (const Font *font = spec->fonts; *font != FONT_COUNT; font++) {
        const LookupEntry *entry =
            lookup_find(font_index, font_index_count, lookup_key(*font, character));
        if (entry != NULL) {
            *glyph = unpack_glyph(font_records + entry->value);
            glyph->is_from_unifont = *font >= FONT_UNIFONT;
            return glyph->width <= GLYPH_MAX_WIDTH;
        }
    }
    return false;
}

// Chinese and Japanese, with their punctuation.
static bool is_ideographic(uint32_t character) {
    return character >= FIRST_IDEOGRAPHIC && character <= LAST_IDEOGRAPHIC &&
           character_kind(character) != CHARACTER_NARROW;
}

bool typeface_needs_unifont_ideographs(const char *text) {
    while (*text != '\0') {
        const uint32_t character = read_composed_character(&text);
        Glyph glyph;
        if (character >= FIRST_HAN && character <= LAST_HAN &&
            find_glyph(&TYPEFACES[TYPEFACE_BODY], character, &glyph) && glyph.is_from_unifont) {
            return true;
        }
    }
    return false;
}

bool typeface_glyph(Typeface typeface, bool unifont_ideographs, uint32_t character, Glyph *glyph) {
    static const TypefaceSpec unifont = {.fonts = {FONT_UNIFONT, FONT_COUNT}};
    const TypefaceSpec *spec = &TYPEFACES[typeface];
    if (character_kind(character) == CHARACTER_SPACE) {
        *glyph = (Glyph){.advance = character == ZERO_WIDTH_SPACE ? 0 : spec->space};
        return true;
    }
    const bool found = find_glyph(unifont_ideographs && is_ideographic(character) ? &unifont : spec,
                                  character, glyph);
    if (!found) {
        character = REPLACEMENT_CHARACTER;
        find_glyph(spec, character, glyph);
    }
    if (glyph->width == 0) {
        glyph->advance = spec->space;
    } else if (is_ideographic(character)) {
        glyph->advance += spec->letter_gap;
    } else if (character < FIRST_BOX_DRAWING || character > LAST_BOX_DRAWING) {
        glyph->left = 0;
        glyph->advance = glyph->width + spec->letter_gap;
    }
    return found;
}

void glyph_place_mark(Glyph *mark, const Glyph *base) {
    mark->left = base->left + (base->width - mark->width + 1) / 2 - base->advance;
    mark->advance = 0;
    const int32_t over = base->top - 1 - mark->height;
    const int32_t under = base->top + base->height + 1;
    const bool is_above = mark->top + mark->height < -5;
    if (is_above && over < mark->top && over >= -MAX_MARK_DISTANCE) {
        mark->top = over;
    } else if (mark->top >= 0 && under > mark->top + 1 && under <= MAX_MARK_DISTANCE) {
        mark->top = under;
    }
}
