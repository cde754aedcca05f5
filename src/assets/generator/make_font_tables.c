// Writes the tables of font_tables.h as C, from fonts read with FreeType and from utf8proc's copy
// of the Unicode data.
//
//     make_font_tables MISC_FIXED_FOLDER UNIFONT_FOLDER OUTPUT.c
#include <ft2build.h>
#include FT_FREETYPE_H
#include <inttypes.h>
#include <stdio.h>
#include <utf8proc.h>
#include <wchar.h>

#include "src/assets/font_tables.h"
#include "src/assets/unicode.h"
#include "src/base/buffer.h"
#include "src/base/list.h"

enum {
    UNIFONT_PIXELS = 16,
    MAX_PARTS = 8, // of a decomposed character
    BYTES_PER_LINE = 64,
};

typedef struct {
    const char *file;
    uint32_t first; // the characters taken from it
    uint32_t last;
} FontSource;

static const FontSource sources[FONT_COUNT] = {
    [FONT_6X10] = {"6x10.pcf.gz", ' ', '~'},
    [FONT_8X13] = {"8x13.pcf.gz", ' ', 0xFFFF},
    [FONT_6X13] = {"6x13.pcf.gz", ' ', 0xFFFF},
    [FONT_10X20] = {"10x20.pcf.gz", ' ', 0xFFFF},
    [FONT_12X13_JAPANESE] = {"12x13ja.pcf.gz", 0x2000, 0xFFFF},
    [FONT_18X18_JAPANESE] = {"18x18ja.pcf.gz", 0x2000, 0xFFFF},
    [FONT_18X18_KOREAN] = {"18x18ko.pcf.gz", 0xAC00, 0xD7A3},
    [FONT_UNIFONT] = {"unifont.otf", 0xA0, 0xFFFF},
    [FONT_UNIFONT_EMOJI] = {"unifont_upper.otf", 0x1D400, 0x1FBFF},
};

typedef LIST(LookupEntry) LookupTable;

static void require(bool condition, const char *subject) {
    if (!condition) {
        fprintf(stderr, "make_font_tables: cannot use %s\n", subject);
        exit(EXIT_FAILURE);
    }
}

// ---- Glyphs ----

static bool has_ink(const FT_Bitmap *bitmap, int32_t x, int32_t y) {
    return (bitmap->buffer[y * bitmap->pitch + x / 8] >> (7 - x % 8)) & 1;
}

typedef struct {
    int32_t left;
    int32_t top;
    int32_t right; // right and bottom are exclusive
    int32_t bottom;
} InkBox;

static InkBox ink_box(const FT_Bitmap *bitmap) {
    InkBox box = {.left = INT32_MAX};
    for (int32_t y = 0; y < (int32_t)bitmap->rows; y++) {
        for (int32_t x = 0; x < (int32_t)bitmap->width; x++) {
            if (has_ink(bitmap, x, y)) {
                box.top = box.bottom == 0 ? y : box.top;
                box.bottom = y + 1;
                box.left = x < box.left ? x : box.left;
                box.right = x < box.right ? box.right : x + 1;
            }
        }
    }
    return box.bottom == 0 ? (InkBox){0} : box;
}

static uint32_t add_record(Buffer *records, FT_GlyphSlot glyph) {
    const InkBox box = ink_box(&glyph->bitmap);
    const FontRecord record = {
        .left = (int8_t)(glyph->bitmap_left + box.left),
        .top = (int8_t)(box.top - glyph->bitmap_top),
        .width = (uint8_t)(box.right - box.left),
        .height = (uint8_t)(box.bottom - box.top),
        .advance = (uint8_t)(glyph->advance.x / 64),
    };
    const uint32_t offset = buffer_append(records, &record, sizeof record, 1);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const uint32_t row_offset = buffer_reserve(records, (record.width + 7U) / 8, 1);
        uint8_t *row = buffer_at(records, row_offset);
        for (int32_t x = 0; x < record.width; x++) {
            if (has_ink(&glyph->bitmap, box.left + x, y)) {
                row[x / 8] |= (uint8_t)(1U << (x & 7));
            }
        }
    }
    return offset;
}

static void add_font(Arena *arena, Font font, const char *folder, LookupTable *index,
                     Buffer *records) {
    const FontSource *source = &sources[font];
    const char *path = arena_format(arena, "%s/%s", folder, source->file);
    FT_Library library;
    FT_Face face = NULL;
    require(FT_Init_FreeType(&library) == 0 && FT_New_Face(library, path, 0, &face) == 0, path);
    require((FT_IS_SCALABLE(face) ? FT_Set_Pixel_Sizes(face, 0, UNIFONT_PIXELS)
                                  : FT_Select_Size(face, 0)) == 0,
            path);
    for (uint32_t character = source->first; character <= source->last; character++) {
        const FT_UInt glyph = FT_Get_Char_Index(face, character);
        const FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_MONOCHROME;
        if (glyph != 0) {
            require(FT_Load_Glyph(face, glyph, flags) == 0, path);
            const LookupEntry entry = {lookup_key(font, character),
                                       add_record(records, face->glyph)};
            LIST_PUSH(arena, index, entry);
        }
    }
    FT_Done_FreeType(library);
}

// ---- Characters ----

static bool is_hangul(int32_t character) {
    return utf8proc_get_property(character)->boundclass == UTF8PROC_BOUNDCLASS_LV ||
           utf8proc_get_property(character)->boundclass == UTF8PROC_BOUNDCLASS_LVT;
}

static CharacterKind kind_of(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    const bool is_wide = property->charwidth == 2 && !is_hangul(character);
    const bool is_skin_tone = property->boundclass == UTF8PROC_BOUNDCLASS_EXTEND &&
                              property->category == UTF8PROC_CATEGORY_SK;
    if (character == '\t' || character == 0x200B) { // the zero-width space
        return CHARACTER_SPACE;
    }
    if (property->ignorable || is_skin_tone) {
        return CHARACTER_INVISIBLE;
    }
    if (character != 0 &&
        wcschr(L"、。，．！？：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ", character) != NULL) {
        return CHARACTER_CLOSING;
    }
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
        return CHARACTER_INVISIBLE;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
        return CHARACTER_MARK;
    case UTF8PROC_CATEGORY_ZS: // all but the no-break spaces
        return character == 0xA0 || character == 0x202F ? CHARACTER_NARROW : CHARACTER_SPACE;
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return CHARACTER_SPACE;
    case UTF8PROC_CATEGORY_PD:
        return CHARACTER_DASH;
    case UTF8PROC_CATEGORY_PS:
        return is_wide ? CHARACTER_OPENING : CHARACTER_NARROW;
    case UTF8PROC_CATEGORY_PE:
        return is_wide ? CHARACTER_CLOSING : CHARACTER_NARROW;
    default:
        return is_wide ? CHARACTER_WIDE : CHARACTER_NARROW;
    }
}

// Returns the single character that the parts compose, or -1. It overwrites `parts`.
static int32_t compose(int32_t *parts, ptrdiff_t count) {
    const utf8proc_option_t options = UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    return utf8proc_normalize_utf32(parts, count, options) == 1 ? parts[0] : -1;
}

// Accents on different sides of a letter may be typed in either order, so each can come last.
static bool may_come_last(const int32_t *parts, ptrdiff_t count, ptrdiff_t part) {
    return part == count - 1 || utf8proc_get_property(parts[part])->combining_class !=
                                    utf8proc_get_property(parts[count - 1])->combining_class;
}

static void add_compositions(Arena *arena, int32_t character, LookupTable *table) {
    int32_t parts[MAX_PARTS];
    int32_t others[MAX_PARTS];
    const ptrdiff_t count =
        utf8proc_decompose_char(character, parts, MAX_PARTS, UTF8PROC_DECOMPOSE, NULL);
    memcpy(others, parts, sizeof parts);
    if (count < 2 || compose(others, count) != character) {
        return;
    }
    for (ptrdiff_t last = 1; last < count; last++) {
        for (ptrdiff_t i = 0; i < count - 1; i++) {
            others[i] = parts[i < last ? i : i + 1];
        }
        const int32_t base = compose(others, count - 1);
        if (base >= 0 && may_come_last(parts, count, last)) {
            const uint64_t key = lookup_key((uint32_t)base, (uint32_t)parts[last]);
            LIST_PUSH(arena, table, (LookupEntry){key, (uint32_t)character});
        }
    }
}

// ---- Output ----

// The bytes are printed as a string, which a compiler reads many times faster than a list of
// numbers.
static void print_bytes(FILE *out, const char *name, const Buffer *bytes) {
    fprintf(out, "const uint8_t %s[] = \"", name);
    for (size_t i = 0; i < bytes->size; i++) {
        fprintf(out, i % BYTES_PER_LINE == 0 ? "\"\n\"\\%o" : "\\%o", bytes->bytes[i]);
    }
    fprintf(out, "\";\n");
}

static void print_table(FILE *out, const char *name, LookupTable *table) {
    require(table->count > 0, name);
    qsort(table->items, table->count, sizeof *table->items, lookup_compare);
    fprintf(out, "const uint32_t %s_count = %" PRIu32 ";\n", name, table->count);
    fprintf(out, "const LookupEntry %s[] = {\n", name);
    for (uint32_t i = 0; i < table->count; i++) {
        fprintf(out, "{%" PRIu64 ",%" PRIu32 "},\n", table->items[i].key, table->items[i].value);
    }
    fprintf(out, "};\n");
}

int main(int count, char **arguments) {
    require(count == 4, "these arguments");
    Arena arena = {0};
    LookupTable index = {0};
    LookupTable composed = {0};
    Buffer records = {0};
    Buffer kinds = {0};
    for (Font font = 0; font < FONT_COUNT; font++) {
        add_font(&arena, font, arguments[font < FONT_UNIFONT ? 1 : 2], &index, &records);
    }
    for (int32_t character = 0; character < CHARACTER_KINDS_COUNT; character++) {
        buffer_append(&kinds, &(uint8_t){(uint8_t)kind_of(character)}, 1, 1);
        add_compositions(&arena, character, &composed);
    }

    FILE *out = fopen(arguments[3], "w");
    require(out != NULL, arguments[3]);
    fprintf(out, "// Generated by make_font_tables.\n#include \"src/assets/font_tables.h\"\n");
    print_bytes(out, "font_records", &records);
    print_bytes(out, "character_kinds", &kinds);
    print_table(out, "font_index", &index);
    print_table(out, "compositions", &composed);
    require(fclose(out) == 0, arguments[3]);
    buffer_free(&records);
    buffer_free(&kinds);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
