// Each page puts its hints at the foot, measures the rest, and shares out the room that is left.
#include "runtime/play/pages/pages.h"

#include "format/art.h"
#include "format/story.h"
#include "runtime/play/pages/hints.h"

enum {
    LARGEST_TITLE_SCALE = 2,
    MAX_BYLINE_LINES = 2,
    LEAST_TITLE_GAPS = 14, // all together
    LEAST_EMBLEM_GAP = 10,
    LARGEST_EMBLEM_SCALE = 4,
    SMALLEST_EMBLEM_SCALE = 2,
    MESSAGE_HEAD = 16, // the page number's room
    PART_GAP = 10,
    LARGEST_BANNER = 48,
    ROOM_FOR_HINTS = 80, // and for the title and byline too
    PANEL_WIDTH = 96,
    PANEL_PADDING = 3,
    LEAST_CAPTION_LINES = 3,
};

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static Paragraph wrap(const Sheet *sheet, const PackString *string, int32_t scale) {
    return paragraph_wrap(sheet->pack, string, (sheet->width - 2 * SHEET_MARGIN) / scale);
}

static int32_t label_height(const Sheet *sheet, PackLabel label) {
    return sheet_line_height(pack_label(sheet->pack, label));
}

// ---- The title ----

typedef struct {
    Paragraph paragraph;
    int32_t scale;
    int32_t line_count; // those that are shown
    int32_t height;
} Block;

// As many lines as there is room for, and at least one.
static Block set_block(const Sheet *sheet, const PackString *string, int32_t scale, int32_t room) {
    const int32_t line_height = sheet_line_height(string) * scale;
    const Paragraph paragraph = wrap(sheet, string, scale);
    const int32_t lines =
        smaller(paragraph.line_count, room > line_height ? room / line_height : 1);
    return (Block){paragraph, scale, lines, lines * line_height};
}

static void add_block(Sheet *sheet, const Block *block, uint8_t colour) {
    const Paragraph even = paragraph_balance(sheet->pack, block->paragraph);
    sheet_lines(sheet, &even, 0, block->line_count, block->scale, colour);
}

// The largest lettering that shows the whole title and splits no word.
static Block set_title(const Sheet *sheet, int32_t room) {
    const PackText *text = pack_text(sheet->pack);
    for (int32_t scale = LARGEST_TITLE_SCALE; scale >= 1; scale--) {
        const Block block = set_block(sheet, &text->large_title, scale, room);
        const int32_t lines = block.paragraph.line_count;
        if (!block.paragraph.splits_word && lines == block.line_count && block.height <= room &&
            (scale == 1 || lines == 1)) {
            return block;
        }
    }
    return set_block(sheet, &text->title, 1, room);
}

// 0 if there is no room for emblems.
static int32_t emblem_scale(const Sheet *sheet, int32_t room) {
    for (int32_t scale = LARGEST_EMBLEM_SCALE; scale >= SMALLEST_EMBLEM_SCALE; scale--) {
        const int32_t height = sheet_emblems_height(sheet, scale);
        if (height > 0 && height + LEAST_EMBLEM_GAP <= room) {
            return scale;
        }
    }
    return 0;
}

// A picture that leaves no room for the title has to carry it, and the menu lies over its foot.
static void add_title_backdrop(Sheet sheet, const Menu *menu, PackOffset picture) {
    const int32_t height = sheet_picture_height(&sheet, picture);
    const int32_t panel = menu->count * SHEET_OPTION + 2 * PANEL_PADDING;
    const int32_t spare = sheet.height - height;
    sheet.y = spare > panel ? (spare - panel) / 2 : smaller(spare / 2, 0);
    sheet_picture(&sheet, picture);
    sheet.y = smaller(sheet.y, sheet.height - panel - PANEL_PADDING);
    sheet_rounded_box(&sheet, (sheet.width - PANEL_WIDTH) / 2, sheet.y, PANEL_WIDTH, panel,
                      PACK_COLOUR_BACKGROUND);
    sheet.y += PANEL_PADDING;
    sheet_menu(&sheet, menu);
}

// Leaves `y` where the menu begins.
static void add_title(Sheet *sheet, PackOffset picture, int32_t menu_height) {
    const PackString *author = &pack_text(sheet->pack)->byline;
    const Block byline = set_block(sheet, author, 1, MAX_BYLINE_LINES * sheet_line_height(author));
    int32_t room = sheet->height - menu_height - byline.height - LEAST_TITLE_GAPS;
    room -= sheet_picture_height(sheet, picture);
    const Block title = set_title(sheet, room);
    room -= title.height;
    const int32_t scale = picture ? 0 : emblem_scale(sheet, room);
    room += LEAST_TITLE_GAPS - sheet_emblems_height(sheet, scale);
    const int32_t gap = room / (2 + (scale > 0 || picture) + (menu_height > 0));

    sheet->y = gap;
    add_block(sheet, &title, PACK_COLOUR_TEXT);
    add_block(sheet, &byline, PACK_COLOUR_DIM_TEXT);
    if (picture) {
        sheet->y += gap;
        sheet_picture(sheet, picture);
    } else if (scale > 0) {
        sheet->y += gap;
        sheet_emblems(sheet, scale);
    }
    sheet->y += gap;
}

void pages_title(Sheet sheet, const Menu *menu) {
    const PackOffset picture = pack_story(sheet.pack)->title_picture;
    const int32_t picture_height = sheet_picture_height(&sheet, picture);
    if (picture_height > LARGEST_BANNER) {
        add_title_backdrop(sheet, menu, picture);
        return;
    }
    if (!picture || sheet.height - picture_height - menu->count * SHEET_OPTION >= ROOM_FOR_HINTS) {
        hints_add_controls(&sheet);
    }
    add_title(&sheet, picture, menu->count * SHEET_OPTION);
    sheet_menu(&sheet, menu);
}

void pages_title_alone(Sheet sheet) {
    const PackOffset picture = pack_story(sheet.pack)->title_picture;
    if (sheet_picture_height(&sheet, picture) > LARGEST_BANNER) {
        sheet_centre_picture(&sheet, picture);
    } else {
        add_title(&sheet, picture, 0);
    }
}

// ---- The others ----

void pages_ask_new_game(Sheet sheet, const Menu *menu) {
    const int32_t height = label_height(&sheet, LABEL_ASK_NEW_GAME) + SHEET_ROW + PART_GAP +
                           menu->count * SHEET_OPTION;
    sheet.y = (sheet.height - height) / 2;
    sheet_heading(&sheet, LABEL_ASK_NEW_GAME, PACK_COLOUR_TEXT);
    sheet_heading(&sheet, LABEL_PROGRESS_WILL_BE_LOST, PACK_COLOUR_DIM_TEXT);
    sheet.y += PART_GAP;
    sheet_menu(&sheet, menu);
}

void pages_pause(Sheet sheet, const Menu *menu, uint32_t level) {
    const bool is_counted =
        level > 0 && sheet.pack->levels.count > 1 && menu->count < MENU_MAX_OPTIONS;
    const int32_t height = label_height(&sheet, LABEL_PAUSED) + (is_counted ? SHEET_ROW : 0) +
                           menu->count * SHEET_OPTION;
    if (sheet.height - height >= 4 * SHEET_ROW) {
        hints_add_controls(&sheet);
    }
    const int32_t gap = smaller((sheet.height - height) / 3, PART_GAP);
    sheet.y = (sheet.height - height - gap) / 2;
    sheet_heading(&sheet, LABEL_PAUSED, PACK_COLOUR_TEXT);
    if (is_counted) {
        sheet_count(&sheet, true, level, sheet.pack->levels.count);
    }
    sheet.y += gap;
    sheet_menu(&sheet, menu);
}

static int32_t divide_up(int32_t amount, int32_t divisor) {
    return (amount + divisor - 1) / divisor;
}

// The parts share the lines evenly, so that the last is not a stray word.
Portion pages_portion(int32_t line_count, int32_t fitting, uint32_t part) {
    const int32_t most = fitting > 0 ? smaller(fitting, PAGES_MOST_LINES) : 1;
    const int32_t parts = line_count > most ? divide_up(line_count, most) : 1;
    const int32_t first = divide_up(line_count * (int32_t)part, parts);
    const int32_t end = divide_up(line_count * ((int32_t)part + 1), parts);
    return (Portion){first, end - first, parts, (int32_t)part + 1 < parts};
}

// Returns where the text begins. A picture that leaves it too little room has its foot covered.
static int32_t add_illustration(Sheet sheet, PackOffset picture, int32_t lines,
                                int32_t line_height) {
    const int32_t height = sheet_picture_height(&sheet, picture);
    const int32_t gap = lines ? PANEL_PADDING : 0;
    const int32_t spare = sheet.height - HINTS_PROMPT_HEIGHT - height - gap - lines * line_height;
    sheet.y = spare > 0 ? spare / 2 : 0;
    sheet_picture(&sheet, picture);
    const int32_t least =
        smaller(lines, LEAST_CAPTION_LINES) * line_height + gap + HINTS_PROMPT_HEIGHT;
    const int32_t foot = smaller(sheet.y, sheet.height - least);
    if (foot < sheet.y) {
        sheet_box(&sheet, 0, foot, sheet.width, sheet.height - foot, PACK_COLOUR_BACKGROUND);
    }
    return foot + gap;
}

bool pages_message(Sheet sheet, uint32_t message, uint32_t part) {
    const PackString *string = pack_message(sheet.pack, message);
    const int32_t line_height = sheet_line_height(string);
    const PackOffset picture = sheet.is_touched ? 0 : pack_message_picture(sheet.pack, message);
    Paragraph paragraph = wrap(&sheet, string, 1);
    const int32_t head = picture
                             ? add_illustration(sheet, picture, paragraph.line_count, line_height)
                             : MESSAGE_HEAD;
    const int32_t room = sheet.height - HINTS_PROMPT_HEIGHT - head;
    const Portion portion = pages_portion(paragraph.line_count, room / line_height, part);

    hints_add_prompt(&sheet, portion.has_more ? LABEL_HINT_MORE : LABEL_HINT_CONTINUE);
    paragraph = portion.parts > 1 ? paragraph : paragraph_balance(sheet.pack, paragraph);
    sheet.y = portion.parts > 1 ? MESSAGE_HEAD - SHEET_ROW : SHEET_ROW / 2;
    if (portion.parts > 1 && !picture) {
        sheet_count(&sheet, false, part + 1, (uint32_t)portion.parts);
    }
    sheet.y = picture ? head : sheet.y + (sheet.height - sheet.y - portion.count * line_height) / 2;
    sheet_lines(&sheet, &paragraph, portion.first, portion.count, 1, PACK_COLOUR_TEXT);
    return portion.has_more;
}

void pages_ending(Sheet sheet) {
    hints_add_prompt(&sheet, LABEL_HINT_CONTINUE);
    const Block end = set_block(&sheet, pack_label(sheet.pack, LABEL_THE_END), 2, 0);
    const int32_t height = end.height + label_height(&sheet, LABEL_THANKS) + PART_GAP +
                           sheet_emblems_height(&sheet, LARGEST_EMBLEM_SCALE);
    sheet.y = (sheet.height - height) / 2;
    add_block(&sheet, &end, PACK_COLOUR_TEXT);
    sheet_heading(&sheet, LABEL_THANKS, PACK_COLOUR_DIM_TEXT);
    sheet.y += PART_GAP;
    sheet_emblems(&sheet, LARGEST_EMBLEM_SCALE);
}
