// The level list. Each part of it is an ordinary Menu, so it shares the code that moves a selection
// and finds the option under a pointer.
#include "format/art.h"
#include "runtime/game/saves/saves.h"
#include "runtime/play/pages/pages.h"

enum {
    SECTIONS_PER_PART = 6,
    TICK_COLUMN_WIDTH = 18,
    BASELINE = 12,
    HEADING_GAP = 4,
};

_Static_assert((int)SECTIONS_PER_PART < (int)MENU_MAX_OPTIONS,
               "a part of the list must fit in a Menu");

static uint32_t section_count(const Pack *pack) {
    return pack_story(pack)->sections.count;
}

static uint32_t part_count(const Pack *pack) {
    return (section_count(pack) + SECTIONS_PER_PART - 1) / SECTIONS_PER_PART;
}

uint32_t level_list_section_of(const Pack *pack, uint32_t stage) {
    uint32_t section = section_count(pack) - 1;
    while (section > 0 && pack_section(pack, section)->first_stage > stage) {
        section--;
    }
    return section;
}

Menu level_list_menu(const Pack *pack, uint32_t section) {
    Menu menu = {.selected = (uint8_t)(section % SECTIONS_PER_PART)};
    menu.first_section = section - menu.selected;
    while (menu.count < SECTIONS_PER_PART &&
           menu.first_section + menu.count < section_count(pack)) {
        menu.options[menu.count++] = LABEL_LEVEL;
    }
    if (part_count(pack) > 1) {
        menu.options[menu.count++] = LABEL_MORE_LEVELS;
    }
    return menu;
}

Menu level_list_adjacent_part(const Pack *pack, const Menu *menu, bool forwards) {
    const uint32_t parts = part_count(pack);
    const uint32_t part =
        (menu->first_section / SECTIONS_PER_PART + (forwards ? 1 : parts - 1)) % parts;
    return parts > 1 ? level_list_menu(pack, part * SECTIONS_PER_PART) : *menu;
}

static bool is_won(const Pack *pack, const PackSection *section, const SaveSlots *slots) {
    for (uint32_t i = 0; i < section->level_count; i++) {
        if (!saves_has_won(slots, pack, section->first_level + i)) {
            return false;
        }
    }
    return section->level_count > 0;
}

static void add_name(PageBuilder *builder, const PackSection *section, int32_t x, RowStyle style) {
    if (section->name == PACK_UNNAMED) {
        x = builder_add_label(builder, x, style.baseline, LABEL_LEVEL, style.colour);
        builder_add_number(builder, x, style.baseline, section->first_level + 1, style.colour);
        return;
    }
    PackList letters = pack_message(builder->pack, section->name)->letters;
    const TextLine line = text_take_line(
        builder->pack, &letters, LEVEL_LIST_WIDTH - TICK_COLUMN_WIDTH - PAGE_SIDE_MARGIN / 2);
    builder_add_letters(builder, x, style.baseline, line.letters, style.colour);
}

void level_list_add_row_text(PageBuilder *builder, const Menu *menu, uint32_t row,
                             const SaveSlots *slots, RowStyle style) {
    const int32_t left = (builder->width - LEVEL_LIST_WIDTH) / 2;
    if (menu->options[row] == LABEL_MORE_LEVELS) {
        builder_add_label(builder, left + TICK_COLUMN_WIDTH, style.baseline, LABEL_MORE_LEVELS,
                          style.colour);
        return;
    }
    const PackSection *section = pack_section(builder->pack, menu->first_section + row);
    add_name(builder, section, left + TICK_COLUMN_WIDTH, style);
    if (is_won(builder->pack, section, slots)) {
        builder_add_label(builder, left + TICK_COLUMN_WIDTH / 3, style.baseline, LABEL_TICK,
                          style.colour);
    }
}

static void add_row(PageBuilder *builder, const Menu *menu, uint32_t row, const SaveSlots *slots) {
    const uint8_t colour = row == menu->selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT;
    if (row == menu->selected) {
        page_add_rounded_box(builder->page, (builder->width - LEVEL_LIST_WIDTH) / 2, builder->y,
                             LEVEL_LIST_WIDTH, PAGE_OPTION_HEIGHT, PACK_COLOUR_TEXT);
    }
    level_list_add_row_text(builder, menu, row, slots, (RowStyle){builder->y + BASELINE, colour});
    builder->y += PAGE_OPTION_HEIGHT;
}

int32_t level_list_row_count(const Pack *pack, const Menu *menu) {
    return part_count(pack) > 1 ? SECTIONS_PER_PART + 1 : menu->count;
}

void level_list_add_counter(PageBuilder *builder, const Menu *menu) {
    const uint32_t parts = part_count(builder->pack);
    if (parts > 1) {
        builder_add_counter(builder, false, menu->first_section / SECTIONS_PER_PART + 1, parts);
    }
}

void pages_level_list(PageBuilder builder, const Menu *menu, const SaveSlots *slots) {
    const uint32_t parts = part_count(builder.pack);
    const int32_t rows = level_list_row_count(builder.pack, menu);
    const int32_t heading = builder_label_height(&builder, LABEL_LEVELS) + HEADING_GAP +
                            (parts > 1 ? PAGE_ROW_HEIGHT : 0);
    builder.y = (builder.height - heading - rows * PAGE_OPTION_HEIGHT) / 2;
    builder_add_heading(&builder, LABEL_LEVELS, PACK_COLOUR_TEXT);
    level_list_add_counter(&builder, menu);
    builder.y += HEADING_GAP;
    builder.page->menu_top = (int16_t)builder.y;
    for (uint32_t row = 0; row < menu->count; row++) {
        add_row(&builder, menu, row, slots);
    }
}
