// The icon is the first of the title page's emblems: the player on its floor, in most games. The
// text is the title and the author, in the three short lines that the menu has room for.
#include "src/export/nds_banner.h"

#include <string.h>

#include "format/text.h"
#include "runtime/draw/page.h"
#include "src/assets/unicode.h"
#include "src/pack/palette.h"

enum {
    ICON_AREA = NDS_ICON_SIZE * NDS_ICON_SIZE,
    CHARACTER_SIZE = 8,
    MOSAIC_SIDE = 4,
    MOSAIC_TILE = NDS_ICON_SIZE / MOSAIC_SIDE,
    LINES = 3,
    LINE_COLUMNS = 28, // a wide character takes two
    FIRST_PAIRED = 0x10000,
};

_Static_assert(sizeof(NdsBanner) == 0xA00, "as in GBATEK");
_Static_assert((LINE_COLUMNS + 1) * LINES < NDS_TITLE_LENGTH, "no code unit is under a column");

// ---- The icon ----

// For a game drawn in plain squares: some of them, in its colours.
static void lay_mosaic(const Pack *pack, Page *page) {
    const uint32_t colours = pack_art(pack)->palette.count;
    for (uint32_t i = 0; i < MOSAIC_SIDE * MOSAIC_SIDE; i++) {
        const uint32_t step = i % MOSAIC_SIDE + i / MOSAIC_SIDE;
        page->items[page->item_count++] =
            (PageItem){.kind = PAGE_BOX,
                       .colour = (uint8_t)(colours - 1 - step % colours),
                       .x = (int16_t)(i % MOSAIC_SIDE * MOSAIC_TILE),
                       .y = (int16_t)(i / MOSAIC_SIDE * MOSAIC_TILE),
                       .box = {MOSAIC_TILE, MOSAIC_TILE}};
    }
}

static Page icon_page(const Pack *pack) {
    Page page = {.zoom = 1, .art_mode = pack_art(pack)->first_mode};
    const PackList emblems = pack_text(pack)->emblems;
    if (emblems.count == 0) {
        lay_mosaic(pack, &page);
        return page;
    }
    const uint32_t size = pack_art_mode(pack, page.art_mode)->sprite_size;
    const int16_t margin = (int16_t)(NDS_ICON_SIZE % size / 2);
    page.items[page.item_count++] =
        (PageItem){.kind = PAGE_CELL,
                   .scale = (uint16_t)(NDS_ICON_SIZE / size),
                   .x = margin,
                   .y = margin,
                   .content = *(const PackList *)pack_at(pack, emblems.at)};
    return page;
}

static void paint_icon(const Pack *pack, Colour colours[ICON_AREA]) {
    uint16_t pixel_pairs[ICON_AREA / 2];
    const Page page = icon_page(pack);
    page_draw(pack, &page, (Canvas){pixel_pairs, NDS_ICON_SIZE, NDS_ICON_SIZE});
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    for (uint32_t i = 0; i < ICON_AREA; i++) {
        colours[i] = palette[((const uint8_t *)pixel_pairs)[i]];
    }
}

static uint16_t console_colour(uint32_t rgb) {
    return (uint16_t)((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}

// Counting along each character's rows, and along the rows of characters.
static uint32_t place_in_characters(uint32_t x, uint32_t y) {
    const uint32_t character =
        y / CHARACTER_SIZE * (NDS_ICON_SIZE / CHARACTER_SIZE) + x / CHARACTER_SIZE;
    return (character * CHARACTER_SIZE + y % CHARACTER_SIZE) * CHARACTER_SIZE + x % CHARACTER_SIZE;
}

static void write_icon(const Pack *pack, NdsBanner *banner) {
    Colour colours[ICON_AREA];
    paint_icon(pack, colours);
    Arena arena = {0};
    Palette palette = {0};
    palette_count(&palette, colours, ICON_AREA, &arena);
    palette_fill(&palette, NDS_ICON_COLOURS - 1);
    for (uint32_t i = 0; i < palette.entry_count; i++) {
        banner->content.palette[i + 1] = console_colour(palette.entries[i]);
    }
    for (uint32_t i = 0; i < ICON_AREA; i++) {
        const uint32_t place = place_in_characters(i % NDS_ICON_SIZE, i / NDS_ICON_SIZE);
        const uint32_t index = palette_index(&palette, colours[i]) + 1U;
        banner->content.icon[place / 2] |= (uint8_t)(index << place % 2 * 4);
    }
    arena_free(&arena);
}

// ---- The text ----

typedef struct {
    uint16_t units[NDS_TITLE_LENGTH];
    uint32_t length;
    uint32_t lines;
} Caption;

static uint32_t columns_of(uint32_t character) {
    const CharacterKind kind = character_kind(character);
    if (kind == CHARACTER_INVISIBLE) {
        return 0;
    }
    return kind == CHARACTER_WIDE || character >= FIRST_PAIRED ? 2 : 1;
}

// Where a line of so many columns ends: at a space or after a dash, if there is one.
static const char *line_end(const char *text, uint32_t room) {
    const char *joint = NULL;
    for (uint32_t columns = 0; *text;) {
        const char *before = text;
        const uint32_t character = character_take(&text);
        const CharacterKind kind = character_kind(character);
        joint = kind == CHARACTER_SPACE ? before : joint;
        columns += columns_of(character);
        if (columns > room) {
            return joint ? joint : before;
        }
        joint = kind == CHARACTER_DASH ? text : joint;
    }
    return text;
}

static void add_character(Caption *caption, uint32_t character) {
    if (character >= FIRST_PAIRED) {
        caption->units[caption->length++] = (uint16_t)(0xD800 | (character - FIRST_PAIRED) >> 10);
        caption->units[caption->length++] = (uint16_t)(0xDC00 | (character & 0x3FF));
    } else if (columns_of(character) > 0) {
        const bool is_space = character_kind(character) == CHARACTER_SPACE;
        caption->units[caption->length++] = (uint16_t)(is_space ? ' ' : character);
    }
}

static void add_text(Caption *caption, const char *text, const char *end) {
    while (text < end) {
        add_character(caption, character_take(&text));
    }
}

// Until the caption has `most` lines. What is left over becomes an ellipsis.
static void add_lines(Caption *caption, const char *text, uint32_t most) {
    static const char ellipsis[] = "...";
    while (*text && caption->lines < most) {
        if (caption->lines++ > 0) {
            caption->units[caption->length++] = '\n';
        }
        const bool is_cut = caption->lines == most && *line_end(text, LINE_COLUMNS);
        const char *end = line_end(text, LINE_COLUMNS - (is_cut ? (uint32_t)strlen(ellipsis) : 0));
        add_text(caption, text, end);
        add_text(caption, ellipsis, ellipsis + (is_cut ? strlen(ellipsis) : 0));
        text = end + strspn(end, " \t");
    }
}

NdsBanner nds_banner_make(const Prelude *prelude, const Pack *pack) {
    NdsBanner banner = {.version = 1};
    write_icon(pack, &banner);
    Caption caption = {0};
    add_lines(&caption, *prelude->title ? prelude->title : "Untitled",
              *prelude->author ? LINES - 1 : LINES);
    add_lines(&caption, prelude->author, LINES);
    for (uint32_t i = 0; i < NDS_LANGUAGES; i++) {
        memcpy(banner.content.titles[i], caption.units, sizeof caption.units);
    }
    memset(banner.padding, UINT8_MAX, sizeof banner.padding);
    return banner;
}
