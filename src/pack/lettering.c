// Each different glyph is stored once. A combining mark counts as different on each glyph that it
// follows, because its place is worked out here and not by the runtime.
#include "src/pack/lettering.h"

#include <inttypes.h>

#include "src/assets/pack_array.h"
#include "src/assets/unicode.h"

enum {
    NO_GLYPH = PACK_LETTER_GLYPH,
    MAX_WARNINGS = 10,
    NODE_BITS = 2,
};

// A tree that branches on the bits of the key, lowest first.
struct GlyphNode {
    uint64_t key;
    GlyphNode *children[1 << NODE_BITS];
    uint32_t number;
    Glyph glyph;
};

// The least room that a line takes, so that lines without tall letters are not cramped.
static const PackString least_room[] = {
    [TYPEFACE_SMALL] = {.ascent = 7, .descent = 2},
    [TYPEFACE_BODY] = {.ascent = 10, .descent = 2},
    [TYPEFACE_LARGE] = {.ascent = 14, .descent = 4},
};

static void warn_of_missing(Lettering *lettering, uint32_t character, const char *reason) {
    if (lettering->warning_count++ < MAX_WARNINGS) {
        diagnostics_warn(lettering->diagnostics,
                         arena_format(lettering->diagnostics->arena,
                                      "the character U+%04" PRIX32 " cannot be shown: %s",
                                      character, reason));
    }
}

static uint32_t store(Lettering *lettering, const Glyph *glyph) {
    const size_t size = (size_t)glyph->height * sizeof glyph->rows[0];
    const PackGlyph stored = {
        .rows = buffer_append(lettering->pack, glyph->rows, size, sizeof glyph->rows[0]),
        .left = (int16_t)glyph->left,
        .top = (int16_t)glyph->top,
        .width = (uint8_t)glyph->width,
        .height = (uint8_t)glyph->height,
        .advance = (uint16_t)glyph->advance,
    };
    LIST_PUSH(lettering->diagnostics->arena, &lettering->glyphs, stored);
    lettering->uses_unifont |= glyph->is_from_unifont;
    return lettering->glyphs.count - 1;
}

static GlyphNode **find_link(Lettering *lettering, uint64_t key) {
    GlyphNode **link = &lettering->known;
    for (uint64_t path = key; *link != NULL && (*link)->key != key; path >>= NODE_BITS) {
        link = &(*link)->children[path % (1 << NODE_BITS)];
    }
    return link;
}

// `base` is the glyph that a mark sits on, or null. Returns null if the table is full.
static const GlyphNode *glyph_for(Lettering *lettering, Typeface typeface, uint32_t character,
                                  const GlyphNode *base) {
    const uint64_t base_number = base != NULL ? base->number : NO_GLYPH;
    const uint64_t key = base_number << 32 | (uint64_t)typeface << 24 | character;
    GlyphNode **link = find_link(lettering, key);
    if (*link != NULL) {
        return *link;
    }
    if (lettering->glyphs.count == NO_GLYPH) {
        warn_of_missing(lettering, character, "a game has room for 32,767 different glyphs");
        return NULL;
    }
    GlyphNode *node = ARENA_NEW(lettering->diagnostics->arena, GlyphNode, 1);
    // What is set large is also set in the body size, and one warning is enough.
    if (!typeface_glyph(typeface, lettering->unifont_ideographs, character, &node->glyph) &&
        typeface != TYPEFACE_LARGE) {
        warn_of_missing(lettering, character, "no font has it, so a question mark stands in");
    }
    if (base != NULL) {
        glyph_place_mark(&node->glyph, &base->glyph);
    }
    node->key = key;
    node->number = store(lettering, &node->glyph);
    return *link = node;
}

static void make_room(PackString *string, const Glyph *glyph) {
    if (-glyph->top > string->ascent) {
        string->ascent = (uint16_t)-glyph->top;
    }
    if (glyph->top + glyph->height > string->descent) {
        string->descent = (uint16_t)(glyph->top + glyph->height);
    }
}

PackString lettering_add(Lettering *lettering, Typeface typeface, const char *text) {
    PackString string = least_room[typeface];
    Buffer letters = {0};
    const GlyphNode *base = NULL;
    CharacterKind before = CHARACTER_OPENING;
    while (*text != '\0') {
        const uint32_t character = character_take(&text);
        const CharacterKind kind = character_kind(character);
        const bool is_mark = kind == CHARACTER_MARK;
        const GlyphNode *node =
            kind == CHARACTER_INVISIBLE
                ? NULL
                : glyph_for(lettering, typeface, character, is_mark ? base : NULL);
        if (node == NULL) {
            continue;
        }
        const uint32_t flag = may_break_between(before, kind) ? PACK_LETTER_MAY_START_LINE : 0;
        const PackLetter letter = (PackLetter)(node->number | flag);
        buffer_append(&letters, &letter, sizeof letter, sizeof letter);
        make_room(&string, &node->glyph);
        if (!is_mark) {
            base = node;
            // A dash that starts a word, as in "-3", stays with it.
            before = kind == CHARACTER_DASH && before == CHARACTER_SPACE ? CHARACTER_NARROW : kind;
        }
    }
    if (letters.size > 0) {
        string.letters.count = (uint32_t)(letters.size / sizeof(PackLetter));
        string.letters.at =
            buffer_append(lettering->pack, letters.bytes, letters.size, sizeof(PackLetter));
    }
    buffer_free(&letters);
    return string;
}

PackList lettering_finish(Lettering *lettering) {
    return PACK_ARRAY(lettering->pack, lettering->glyphs.items, lettering->glyphs.count);
}
