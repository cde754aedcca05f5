// Turns the parts of a page into its items.
#include "runtime/play/pages/sheet.h"

#include "format/art.h"
#include "format/story.h"

enum {
    LEAST_ZOOMED_WIDTH = 240, // zooming never leaves a sheet smaller than this
    LEAST_ZOOMED_HEIGHT = 160,
    LEADING = 2,
    OPTION_PADDING = 12,
    OPTION_REACH = 60,
    OPTION_BASELINE = 12,
    ROW_BASELINE = 10,
    USUAL_SPRITE_SIZE = 5,
    EMBLEM_GAP = 4,
    MAX_DIGITS = 10,
};

int32_t sheet_zoom(int32_t screen_width, int32_t screen_height) {
    int32_t zoom = 1;
    while (screen_width >= (zoom + 1) * LEAST_ZOOMED_WIDTH &&
           screen_height >= (zoom + 1) * LEAST_ZOOMED_HEIGHT) {
        zoom++;
    }
    return zoom;
}

Sheet sheet_start(const Pack *pack, Page *page, int32_t screen_width, int32_t screen_height) {
    const int32_t zoom = sheet_zoom(screen_width, screen_height);
    page->zoom = (uint16_t)zoom;
    page->item_count = 0;
    page->option_height = SHEET_OPTION;
    page->option_reach = OPTION_REACH;
    return (Sheet){
        .pack = pack, .page = page, .width = screen_width / zoom, .height = screen_height / zoom};
}

static void add_text(Sheet *sheet, int32_t x, int32_t baseline, PackList letters, int32_t scale,
                     uint8_t colour) {
    const PageItem item = {
        .kind = PAGE_TEXT, .colour = colour, .scale = (uint16_t)scale, .content = letters};
    page_add(sheet->page, item, x, baseline);
}

// A text's width includes the gap after its last letter, so this rounds to the right.
static int32_t centred(const Sheet *sheet, int32_t width) {
    return (sheet->width - width + 1) / 2;
}

void sheet_box(Sheet *sheet, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t colour) {
    page_add_box(sheet->page, x, y, width, height, colour);
}

void sheet_rounded_box(Sheet *sheet, int32_t x, int32_t y, int32_t width, int32_t height,
                       uint8_t colour) {
    sheet_box(sheet, x + 1, y, width - 2, height, colour);
    sheet_box(sheet, x, y + 1, width, height - 2, colour);
}

int32_t sheet_label_width(const Sheet *sheet, PackLabel label) {
    return text_width(sheet->pack, pack_label(sheet->pack, label)->letters);
}

int32_t sheet_letters(Sheet *sheet, int32_t x, int32_t baseline, PackList letters, uint8_t colour) {
    add_text(sheet, x, baseline, letters, 1, colour);
    return x + text_width(sheet->pack, letters);
}

int32_t sheet_label(Sheet *sheet, int32_t x, int32_t baseline, PackLabel label, uint8_t colour) {
    return sheet_letters(sheet, x, baseline, pack_label(sheet->pack, label)->letters, colour);
}

int32_t sheet_number(Sheet *sheet, int32_t x, int32_t baseline, uint32_t number, uint8_t colour) {
    x = number < 10 ? x : sheet_number(sheet, x, baseline, number / 10, colour);
    return sheet_letters(sheet, x, baseline, text_digit(sheet->pack, number % 10), colour);
}

int32_t sheet_line_height(const PackString *string) {
    return string->ascent + string->descent + LEADING;
}

void sheet_lines(Sheet *sheet, const Paragraph *paragraph, int32_t first, int32_t count,
                 int32_t scale, uint8_t colour) {
    const PackString *string = paragraph->string;
    PackList rest = string->letters;
    for (int32_t i = 0; i < first + count && rest.count > 0; i++) {
        const TextLine line = text_take_line(sheet->pack, &rest, paragraph->max_width);
        if (i >= first) {
            const int32_t baseline = sheet->y + (string->ascent + LEADING / 2) * scale;
            add_text(sheet, centred(sheet, line.width * scale), baseline, line.letters, scale,
                     colour);
            sheet->y += sheet_line_height(string) * scale;
        }
    }
}

// The first lines of a longer text, with an ellipsis after the last.
static void add_cut_lines(Sheet *sheet, const PackString *string, int32_t count, int32_t scale,
                          uint8_t colour) {
    const PackList dots = pack_label(sheet->pack, LABEL_ELLIPSIS)->letters;
    const int32_t dots_width = text_width(sheet->pack, dots);
    const int32_t width = (sheet->width - 2 * SHEET_MARGIN) / scale - dots_width;
    const Paragraph narrower = paragraph_wrap(sheet->pack, string, width);
    sheet_lines(sheet, &narrower, 0, count, scale, colour);
    PageItem *last = &sheet->page->items[sheet->page->item_count - 1];
    last->x = (int16_t)(last->x - dots_width * scale / 2);
    add_text(sheet, last->x + text_width(sheet->pack, last->content) * scale, last->y, dots, scale,
             colour);
}

void sheet_paragraph(Sheet *sheet, const PackString *string, int32_t height, int32_t scale,
                     uint8_t colour) {
    const int32_t end = sheet->y + height;
    const int32_t line_height = sheet_line_height(string) * scale;
    const Paragraph paragraph =
        paragraph_balance(sheet->pack, paragraph_wrap(sheet->pack, string,
                                                      (sheet->width - 2 * SHEET_MARGIN) / scale));
    const int32_t most = height > line_height ? height / line_height : 1;
    const int32_t count = paragraph.line_count < most ? paragraph.line_count : most;
    sheet->y += (height - count * line_height) / 2;
    if (count < paragraph.line_count) {
        add_cut_lines(sheet, string, count, scale, colour);
    } else {
        sheet_lines(sheet, &paragraph, 0, count, scale, colour);
    }
    sheet->y = end;
}

void sheet_heading(Sheet *sheet, PackLabel label, uint8_t colour) {
    const Paragraph line = {pack_label(sheet->pack, label), sheet->width, 1, false};
    sheet_lines(sheet, &line, 0, 1, 1, colour);
}

// Fills `pieces` with a letter for each digit, and returns how many.
static uint32_t spell_number(const Sheet *sheet, uint32_t number, PackList *pieces) {
    const uint32_t count = number < 10 ? 0 : spell_number(sheet, number / 10, pieces);
    pieces[count] = text_digit(sheet->pack, number % 10);
    return count + 1;
}

void sheet_count(Sheet *sheet, bool of_levels, uint32_t number, uint32_t total) {
    PackList pieces[2 * MAX_DIGITS + 2];
    uint32_t count = 0;
    if (of_levels) {
        pieces[count++] = pack_label(sheet->pack, LABEL_LEVEL)->letters;
    }
    count += spell_number(sheet, number, pieces + count);
    pieces[count++] = pack_label(sheet->pack, LABEL_OF)->letters;
    count += spell_number(sheet, total, pieces + count);

    int32_t width = 0;
    for (uint32_t i = 0; i < count; i++) {
        width += text_width(sheet->pack, pieces[i]);
    }
    int32_t x = centred(sheet, width);
    for (uint32_t i = 0; i < count; i++) {
        x = sheet_letters(sheet, x, sheet->y + ROW_BASELINE, pieces[i], PACK_COLOUR_DIM_TEXT);
    }
    sheet->y += SHEET_ROW;
}

void sheet_menu(Sheet *sheet, const Menu *menu) {
    int32_t widest = 0;
    for (uint32_t i = 0; i < menu->count; i++) {
        const int32_t width = sheet_label_width(sheet, menu->options[i]);
        widest = width > widest ? width : widest;
    }
    const int32_t bar = (widest + 2 * OPTION_PADDING) & ~1;
    sheet->page->menu_top = (int16_t)sheet->y;
    for (uint32_t i = 0; i < menu->count; i++, sheet->y += SHEET_OPTION) {
        const bool is_selected = i == menu->selected;
        if (is_selected) {
            sheet_rounded_box(sheet, centred(sheet, bar), sheet->y, bar, SHEET_OPTION,
                              PACK_COLOUR_TEXT);
        }
        const int32_t x = centred(sheet, sheet_label_width(sheet, menu->options[i]));
        sheet_label(sheet, x, sheet->y + OPTION_BASELINE, menu->options[i],
                    is_selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT);
    }
}

static int32_t sprite_size(const Sheet *sheet) {
    return (int32_t)pack_art_mode(sheet->pack, sheet->page->art_mode)->sprite_size;
}

// The scale that makes an emblem about as large as the usual sprite is at `usual_scale`.
static int32_t emblem_scale(const Sheet *sheet, int32_t usual_scale) {
    const int32_t size = sprite_size(sheet);
    const int32_t scale = (USUAL_SPRITE_SIZE * usual_scale + size / 3) / size;
    return scale > 0 ? scale : 1;
}

int32_t sheet_emblems_height(const Sheet *sheet, int32_t scale) {
    return pack_text(sheet->pack)->emblems.count > 0
               ? sprite_size(sheet) * emblem_scale(sheet, scale)
               : 0;
}

// The first emblem stands in the middle, and the others go to its right and left in turn.
void sheet_emblems(Sheet *sheet, int32_t scale) {
    const PackList emblems = pack_text(sheet->pack)->emblems;
    const PackList *cells = pack_at(sheet->pack, emblems.at);
    const int32_t pitch = sheet_emblems_height(sheet, scale) + EMBLEM_GAP;
    const int32_t fitting = (sheet->width + EMBLEM_GAP) / pitch;
    const int32_t count = (int32_t)emblems.count < fitting ? (int32_t)emblems.count : fitting;
    const int32_t left = centred(sheet, count * pitch - EMBLEM_GAP);
    for (int32_t i = 0; i < count; i++) {
        const int32_t place = (count - 1) / 2 + (i % 2 == 1 ? (i + 1) / 2 : -i / 2);
        const PageItem item = {
            .kind = PAGE_CELL, .scale = (uint16_t)emblem_scale(sheet, scale), .content = cells[i]};
        page_add(sheet->page, item, left + place * pitch, sheet->y);
    }
    sheet->y += sheet_emblems_height(sheet, scale);
}

int32_t sheet_picture_height(const Sheet *sheet, PackOffset picture) {
    return picture ? ((const PackPicture *)pack_at(sheet->pack, picture))->height : 0;
}

void sheet_picture(Sheet *sheet, PackOffset picture) {
    const PackPicture *size = pack_at(sheet->pack, picture);
    page_add(sheet->page, (PageItem){.kind = PAGE_PICTURE, .content.at = picture},
             (sheet->width - size->width) / 2, sheet->y);
    sheet->y += size->height;
}

void sheet_centre_picture(Sheet *sheet, PackOffset picture) {
    sheet->y = (sheet->height - sheet_picture_height(sheet, picture)) / 2;
    sheet_picture(sheet, picture);
}
