#include "runtime/play/pages/level_list.h"

#include "format/art.h"
#include "format/story.h"
#include "runtime/game/saves/saves.h"

enum {
    SECTIONS_A_PART = 6,
    TICK_ROOM = 18,
    BASELINE = 12,
    HEADING_GAP = 4,
};

_Static_assert((int)SECTIONS_A_PART < (int)MENU_MAX_OPTIONS, "a part is a menu");

static uint32_t section_count(const Pack *pack) {
    return pack_story(pack)->sections.count;
}

static uint32_t part_count(const Pack *pack) {
    return (section_count(pack) + SECTIONS_A_PART - 1) / SECTIONS_A_PART;
}

uint32_t level_list_section_of(const Pack *pack, uint32_t stage) {
    uint32_t section = section_count(pack) - 1;
    while (section > 0 && pack_section(pack, section)->first_stage > stage) {
        section--;
    }
    return section;
}

Menu level_list_menu(const Pack *pack, uint32_t section) {
    Menu menu = {.selected = (uint8_t)(section % SECTIONS_A_PART)};
    menu.first_section = section - menu.selected;
    while (menu.count < SECTIONS_A_PART && menu.first_section + menu.count < section_count(pack)) {
        menu.options[menu.count++] = LABEL_LEVEL;
    }
    if (part_count(pack) > 1) {
        menu.options[menu.count++] = LABEL_MORE_LEVELS;
    }
    return menu;
}

Menu level_list_turn(const Pack *pack, const Menu *menu, bool forwards) {
    const uint32_t parts = part_count(pack);
    const uint32_t part =
        (menu->first_section / SECTIONS_A_PART + (forwards ? 1 : parts - 1)) % parts;
    return parts > 1 ? level_list_menu(pack, part * SECTIONS_A_PART) : *menu;
}

static bool is_won(const Pack *pack, const PackSection *section, const Slots *slots) {
    for (uint32_t i = 0; i < section->level_count; i++) {
        if (!saves_has_won(slots, pack, section->first_level + i)) {
            return false;
        }
    }
    return section->level_count > 0;
}

static void add_name(Sheet *sheet, const PackSection *section, int32_t x, Pen pen) {
    if (section->name == PACK_UNNAMED) {
        x = sheet_label(sheet, x, pen.baseline, LABEL_LEVEL, pen.colour);
        sheet_number(sheet, x, pen.baseline, section->first_level + 1, pen.colour);
        return;
    }
    PackList letters = pack_message(sheet->pack, section->name)->letters;
    const TextLine line =
        text_take_line(sheet->pack, &letters, LEVEL_LIST_WIDTH - TICK_ROOM - SHEET_MARGIN / 2);
    sheet_letters(sheet, x, pen.baseline, line.letters, pen.colour);
}

void level_list_write_row(Sheet *sheet, const Menu *menu, uint32_t row, const Slots *slots,
                          Pen pen) {
    const int32_t left = (sheet->width - LEVEL_LIST_WIDTH) / 2;
    if (menu->options[row] == LABEL_MORE_LEVELS) {
        sheet_label(sheet, left + TICK_ROOM, pen.baseline, LABEL_MORE_LEVELS, pen.colour);
        return;
    }
    const PackSection *section = pack_section(sheet->pack, menu->first_section + row);
    add_name(sheet, section, left + TICK_ROOM, pen);
    if (is_won(sheet->pack, section, slots)) {
        sheet_label(sheet, left + TICK_ROOM / 3, pen.baseline, LABEL_TICK, pen.colour);
    }
}

static void add_row(Sheet *sheet, const Menu *menu, uint32_t row, const Slots *slots) {
    const uint8_t colour = row == menu->selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT;
    if (row == menu->selected) {
        sheet_rounded_box(sheet, (sheet->width - LEVEL_LIST_WIDTH) / 2, sheet->y, LEVEL_LIST_WIDTH,
                          SHEET_OPTION, PACK_COLOUR_TEXT);
    }
    level_list_write_row(sheet, menu, row, slots, (Pen){sheet->y + BASELINE, colour});
    sheet->y += SHEET_OPTION;
}

int32_t level_list_rows(const Pack *pack, const Menu *menu) {
    return part_count(pack) > 1 ? SECTIONS_A_PART + 1 : menu->count;
}

void level_list_count(Sheet *sheet, const Menu *menu) {
    const uint32_t parts = part_count(sheet->pack);
    if (parts > 1) {
        sheet_count(sheet, false, menu->first_section / SECTIONS_A_PART + 1, parts);
    }
}

void level_list_compose(Sheet sheet, const Menu *menu, const Slots *slots) {
    const uint32_t parts = part_count(sheet.pack);
    const int32_t rows = level_list_rows(sheet.pack, menu);
    const int32_t heading = sheet_line_height(pack_label(sheet.pack, LABEL_LEVELS)) + HEADING_GAP +
                            (parts > 1 ? SHEET_ROW : 0);
    sheet.y = (sheet.height - heading - rows * SHEET_OPTION) / 2;
    sheet_heading(&sheet, LABEL_LEVELS, PACK_COLOUR_TEXT);
    level_list_count(&sheet, menu);
    sheet.y += HEADING_GAP;
    sheet.page->menu_top = (int16_t)sheet.y;
    for (uint32_t row = 0; row < menu->count; row++) {
        add_row(&sheet, menu, row, slots);
    }
}
