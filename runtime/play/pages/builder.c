// Turns each element of a page into PageItems. Nothing is drawn here: runtime/draw paints the
// items.
#include "runtime/play/pages/builder.h"

#include "format/art.h"
#include "format/story.h"

enum {
    MIN_ZOOMED_WIDTH = 240, // Zooming never leaves a page smaller than this.
    MIN_ZOOMED_HEIGHT = 160,
    LEADING = 2,
    OPTION_PADDING = 12,
    OPTION_HALF_WIDTH = 60,
    OPTION_BASELINE = 12,
    ROW_BASELINE = 10,
    USUAL_SPRITE_SIZE = 5,
    TITLE_ICON_GAP = 4,
};

int32_t page_zoom_for_screen(int32_t screen_width, int32_t screen_height) {
    int32_t zoom = 1;
    while (screen_width >= (zoom + 1) * MIN_ZOOMED_WIDTH &&
           screen_height >= (zoom + 1) * MIN_ZOOMED_HEIGHT) {
        zoom++;
    }
    return zoom;
}

PageBuilder builder_start(const Pack *pack, Page *page, int32_t screen_width,
                          int32_t screen_height) {
    const int32_t zoom = page_zoom_for_screen(screen_width, screen_height);
    page->zoom = (uint16_t)zoom;
    page->item_count = 0;
    page->option_height = PAGE_OPTION_HEIGHT;
    page->option_half_width = OPTION_HALF_WIDTH;
    return (PageBuilder){
        .pack = pack, .page = page, .width = screen_width / zoom, .height = screen_height / zoom};
}

// A text's width includes the gap after its last letter, so this rounds to the right.
static int32_t centred_x(const PageBuilder *builder, int32_t width) {
    return (builder->width - width + 1) / 2;
}

int32_t builder_label_width(const PageBuilder *builder, PackLabel label) {
    return text_width(builder->pack, pack_label(builder->pack, label)->letters);
}

int32_t builder_add_letters(PageBuilder *builder, int32_t x, int32_t baseline, PackList letters,
                            uint8_t colour) {
    page_add_text(builder->page, x, baseline, letters, 1, colour);
    return x + text_width(builder->pack, letters);
}

int32_t builder_add_label(PageBuilder *builder, int32_t x, int32_t baseline, PackLabel label,
                          uint8_t colour) {
    return builder_add_letters(builder, x, baseline, pack_label(builder->pack, label)->letters,
                               colour);
}

int32_t builder_add_number(PageBuilder *builder, int32_t x, int32_t baseline, uint32_t number,
                           uint8_t colour) {
    x = number < 10 ? x : builder_add_number(builder, x, baseline, number / 10, colour);
    return builder_add_letters(builder, x, baseline, text_digit(builder->pack, number % 10),
                               colour);
}

int32_t string_line_height(const PackString *string) {
    return string->ascent + string->descent + LEADING;
}

int32_t paragraph_height(const Paragraph *paragraph) {
    return paragraph->line_count * string_line_height(paragraph->string);
}

int32_t builder_label_height(const PageBuilder *builder, PackLabel label) {
    return string_line_height(pack_label(builder->pack, label));
}

Paragraph builder_wrap_message(const PageBuilder *builder, uint32_t message) {
    return builder_wrap(builder, pack_message(builder->pack, message), 1);
}

Paragraph builder_wrap(const PageBuilder *builder, const PackString *string, int32_t scale) {
    return paragraph_wrap(builder->pack, string, (builder->width - 2 * PAGE_SIDE_MARGIN) / scale);
}

void builder_add_lines(PageBuilder *builder, const Paragraph *paragraph, int32_t first,
                       int32_t count, int32_t scale, uint8_t colour) {
    const PackString *string = paragraph->string;
    PackList rest = string->letters;
    for (int32_t i = 0; i < first + count && rest.count > 0; i++) {
        const TextLine line = text_take_line(builder->pack, &rest, paragraph->max_width);
        if (i >= first) {
            const int32_t baseline = builder->y + (string->ascent + LEADING / 2) * scale;
            page_add_text(builder->page, centred_x(builder, line.width * scale), baseline,
                          line.letters, scale, colour);
            builder->y += string_line_height(string) * scale;
        }
    }
}

// Adds the first lines of a longer text, with an ellipsis after the last.
static void add_truncated_lines(PageBuilder *builder, const PackString *string, int32_t count,
                                int32_t scale, uint8_t colour) {
    const PackList dots = pack_label(builder->pack, LABEL_ELLIPSIS)->letters;
    const int32_t dots_width = text_width(builder->pack, dots);
    const int32_t width = (builder->width - 2 * PAGE_SIDE_MARGIN) / scale - dots_width;
    const Paragraph narrower = paragraph_wrap(builder->pack, string, width);
    builder_add_lines(builder, &narrower, 0, count, scale, colour);
    PageItem *last = &builder->page->items[builder->page->item_count - 1];
    last->x = (int16_t)(last->x - dots_width * scale / 2);
    page_add_text(builder->page, last->x + text_width(builder->pack, last->content) * scale,
                  last->y, dots, scale, colour);
}

void builder_add_paragraph(PageBuilder *builder, const PackString *string, int32_t height,
                           int32_t scale, uint8_t colour) {
    const int32_t end = builder->y + height;
    const int32_t line_height = string_line_height(string) * scale;
    const Paragraph paragraph =
        paragraph_balance(builder->pack, builder_wrap(builder, string, scale));
    const int32_t count = min_i32(paragraph.line_count, max_i32(height / line_height, 1));
    builder->y += (height - count * line_height) / 2;
    if (count < paragraph.line_count) {
        add_truncated_lines(builder, string, count, scale, colour);
    } else {
        builder_add_lines(builder, &paragraph, 0, count, scale, colour);
    }
    builder->y = end;
}

void builder_add_heading(PageBuilder *builder, PackLabel label, uint8_t colour) {
    const Paragraph line = {pack_label(builder->pack, label), builder->width, 1, false};
    builder_add_lines(builder, &line, 0, 1, 1, colour);
}

static int32_t number_width(const Pack *pack, uint32_t number) {
    const int32_t last = text_width(pack, text_digit(pack, number % 10));
    return number < 10 ? last : number_width(pack, number / 10) + last;
}

void builder_add_counter(PageBuilder *builder, bool has_level_label, uint32_t number,
                         uint32_t total) {
    const int32_t baseline = builder->y + ROW_BASELINE;
    const int32_t width = (has_level_label ? builder_label_width(builder, LABEL_LEVEL) : 0) +
                          number_width(builder->pack, number) +
                          builder_label_width(builder, LABEL_OF) +
                          number_width(builder->pack, total);
    int32_t x = centred_x(builder, width);
    if (has_level_label) {
        x = builder_add_label(builder, x, baseline, LABEL_LEVEL, PACK_COLOUR_DIM_TEXT);
    }
    x = builder_add_number(builder, x, baseline, number, PACK_COLOUR_DIM_TEXT);
    x = builder_add_label(builder, x, baseline, LABEL_OF, PACK_COLOUR_DIM_TEXT);
    builder_add_number(builder, x, baseline, total, PACK_COLOUR_DIM_TEXT);
    builder->y += PAGE_ROW_HEIGHT;
}

int32_t builder_menu_width(const PageBuilder *builder, const Menu *menu) {
    int32_t widest = 0;
    for (uint32_t i = 0; i < menu->count; i++) {
        widest = max_i32(widest, builder_label_width(builder, menu->options[i]));
    }
    return (widest + 2 * OPTION_PADDING) & ~1;
}

void builder_add_menu(PageBuilder *builder, const Menu *menu) {
    const int32_t bar = builder_menu_width(builder, menu);
    builder->page->menu_top = (int16_t)builder->y;
    for (uint32_t i = 0; i < menu->count; i++, builder->y += PAGE_OPTION_HEIGHT) {
        const bool is_selected = i == menu->selected;
        if (is_selected) {
            page_add_rounded_box(builder->page, centred_x(builder, bar), builder->y, bar,
                                 PAGE_OPTION_HEIGHT, PACK_COLOUR_TEXT);
        }
        const int32_t x = centred_x(builder, builder_label_width(builder, menu->options[i]));
        builder_add_label(builder, x, builder->y + OPTION_BASELINE, menu->options[i],
                          is_selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT);
    }
}

static int32_t sprite_size(const PageBuilder *builder) {
    return (int32_t)pack_art_mode(builder->pack, builder->page->art_mode)->sprite_size;
}

// Returns the scale that makes a title icon about as large as a sprite of the usual size would be
// at `usual_scale`.
static int32_t title_icon_scale(const PageBuilder *builder, int32_t usual_scale) {
    const int32_t size = sprite_size(builder);
    return max_i32((USUAL_SPRITE_SIZE * usual_scale + size / 3) / size, 1);
}

int32_t builder_title_icons_height(const PageBuilder *builder, int32_t scale) {
    return pack_text(builder->pack)->title_icons.count > 0
               ? sprite_size(builder) * title_icon_scale(builder, scale)
               : 0;
}

// The first icon stands in the middle, and the others go to its right and left in turn.
void builder_add_title_icons(PageBuilder *builder, int32_t scale) {
    const PackList title_icons = pack_text(builder->pack)->title_icons;
    const PackList *cells = pack_at(builder->pack, title_icons.at);
    const int32_t pitch = builder_title_icons_height(builder, scale) + TITLE_ICON_GAP;
    const int32_t fitting = (builder->width + TITLE_ICON_GAP) / pitch;
    const int32_t count = min_i32((int32_t)title_icons.count, fitting);
    const int32_t left = centred_x(builder, count * pitch - TITLE_ICON_GAP);
    for (int32_t i = 0; i < count; i++) {
        const int32_t place = (count - 1) / 2 + (i % 2 == 1 ? (i + 1) / 2 : -i / 2);
        const PageItem item = {.kind = PAGE_CELL,
                               .scale = (uint16_t)title_icon_scale(builder, scale),
                               .content = cells[i]};
        page_add(builder->page, item, left + place * pitch, builder->y);
    }
    builder->y += builder_title_icons_height(builder, scale);
}

int32_t builder_picture_height(const PageBuilder *builder, PackOffset picture) {
    return picture ? ((const PackPicture *)pack_at(builder->pack, picture))->height : 0;
}

void builder_add_picture(PageBuilder *builder, PackOffset picture) {
    const PackPicture *size = pack_at(builder->pack, picture);
    page_add(builder->page, (PageItem){.kind = PAGE_PICTURE, .content.at = picture},
             (builder->width - size->width) / 2, builder->y);
    builder->y += size->height;
}

void builder_add_centred_picture(PageBuilder *builder, PackOffset picture) {
    builder->y = (builder->height - builder_picture_height(builder, picture)) / 2;
    builder_add_picture(builder, picture);
}

// ---- Button hints ----

enum {
    DIRECTION_PAD = LABEL_COUNT, // This key is shown as a picture and not by name.
    MAX_HINTS = 6,
    CAP_HEIGHT = 11,
    CAP_PADDING = 3,
    CAP_BASELINE = 9,
    PAD_SIZE = 9,
    PAD_ARM = 3,
    WORD_GAP = 4,
    HINT_GAP = 11,
    CORNER_WIDTH = 56,
    BOTTOM_MARGIN = PAGE_PROMPT_HEIGHT - PAGE_ROW_HEIGHT,
};

// A hint is a key cap followed by a word.
typedef struct {
    uint8_t key; // A PackLabel, or DIRECTION_PAD.
    uint8_t meaning;
    uint8_t forbidding_flag; // The hint is left out if the pack has this flag.
} Hint;

static PackLabel key_name(const PageBuilder *builder, Hint hint) {
    const bool is_keyboard = builder->key_names == KEYS_OF_KEYBOARD;
    return is_keyboard ? hint.key - LABEL_KEY_ACTION + LABEL_KEYBOARD_ACTION : hint.key;
}

static int32_t key_width(const PageBuilder *builder, Hint hint) {
    if (hint.key == DIRECTION_PAD) {
        return PAD_SIZE;
    }
    return builder_label_width(builder, key_name(builder, hint)) - 1 + 2 * CAP_PADDING;
}

static int32_t row_width(const PageBuilder *builder, const Hint *hints, uint32_t count) {
    int32_t width = -HINT_GAP;
    for (uint32_t i = 0; i < count; i++) {
        width += key_width(builder, hints[i]) + WORD_GAP + HINT_GAP;
        width += builder_label_width(builder, hints[i].meaning);
    }
    return width;
}

static void add_key(PageBuilder *builder, int32_t x, int32_t y, Hint hint) {
    if (hint.key == DIRECTION_PAD) {
        page_add_box(builder->page, x + PAD_ARM, y + 1, PAD_ARM, PAD_SIZE, PACK_COLOUR_DIM_TEXT);
        page_add_box(builder->page, x, y + 1 + PAD_ARM, PAD_SIZE, PAD_ARM, PACK_COLOUR_DIM_TEXT);
    } else {
        page_add_rounded_box(builder->page, x, y, key_width(builder, hint), CAP_HEIGHT,
                             PACK_COLOUR_DIM_TEXT);
        builder_add_label(builder, x + CAP_PADDING, y + CAP_BASELINE, key_name(builder, hint),
                          PACK_COLOUR_BACKGROUND);
    }
}

static void add_row(PageBuilder *builder, const Hint *hints, uint32_t count) {
    builder->height -= PAGE_ROW_HEIGHT;
    const int32_t y = builder->height;
    int32_t x = (builder->width - row_width(builder, hints, count)) / 2;
    for (uint32_t i = 0; i < count; i++) {
        add_key(builder, x, y, hints[i]);
        x += key_width(builder, hints[i]) + WORD_GAP;
        x = builder_add_label(builder, x, y + CAP_BASELINE, hints[i].meaning, PACK_COLOUR_DIM_TEXT);
        x += HINT_GAP;
    }
}

// Hints that do not fit in one row are shared evenly between two.
void builder_add_control_hints(PageBuilder *builder) {
    static const Hint all[MAX_HINTS] = {
        {DIRECTION_PAD, LABEL_HINT_MOVE, 0},
        {LABEL_KEY_ACTION, LABEL_HINT_ACTION, PACK_NO_ACTION},
        {LABEL_KEY_UNDO, LABEL_HINT_UNDO, PACK_NO_UNDO},
        {LABEL_KEY_RESTART, LABEL_HINT_RESTART, PACK_NO_RESTART},
        {LABEL_KEY_FLY, LABEL_HINT_FLY, 0},
        {LABEL_KEY_MENU, LABEL_HINT_MENU, 0},
    };
    Hint hints[MAX_HINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < MAX_HINTS; i++) {
        if ((builder->pack->flags & all[i].forbidding_flag) == 0 &&
            (all[i].key != LABEL_KEY_FLY || builder->pack->flags & PACK_HAS_TOWNS)) {
            hints[count++] = all[i];
        }
    }
    builder->height -= BOTTOM_MARGIN;
    if (row_width(builder, hints, count) > builder->width - PAGE_SIDE_MARGIN) {
        const uint32_t below = count / 2;
        count -= below;
        add_row(builder, hints + count, below);
    }
    add_row(builder, hints, count);
}

void builder_add_prompt(PageBuilder *builder, PackLabel meaning) {
    builder->height -= BOTTOM_MARGIN;
    add_row(builder, &(Hint){LABEL_KEY_ACTION, (uint8_t)meaning, 0},
            builder->is_touch_screen ? 0 : 1);
}

void builder_add_counted_prompt(PageBuilder *builder, PackLabel meaning, uint32_t number,
                                uint32_t total) {
    builder_add_prompt(builder, meaning);
    PageBuilder corner = *builder;
    corner.width = CORNER_WIDTH;
    corner.y = builder->is_touch_screen ? BOTTOM_MARGIN : builder->height - 1;
    if (total > 1) {
        builder_add_counter(&corner, false, number, total);
    }
}
