// The list of `level_select`: a game's sections, some at a time, with a tick for each that is won.
#pragma once

#include "runtime/game/saves/slots.h"
#include "runtime/play/pages/sheet.h"

enum {
    LEVEL_LIST_WIDTH = 200,
};

typedef struct {
    int32_t baseline;
    uint8_t colour;
} Pen;

// The section that a stage is in, or else the first.
uint32_t level_list_section_of(const Pack *pack, uint32_t stage);
// The part of the list that has this section, with it selected. Each section is a LABEL_LEVEL, and
// LABEL_MORE_LEVELS leads to the next part.
Menu level_list_menu(const Pack *pack, uint32_t section);
// The part before or after, going round at the ends.
Menu level_list_turn(const Pack *pack, const Menu *menu, bool forwards);
// How many rows to leave room for, so that they stay in place from part to part.
int32_t level_list_rows(const Pack *pack, const Menu *menu);
// Which part this is, if there are several.
void level_list_count(Sheet *sheet, const Menu *menu);
// The lettering of one row, in the middle LEVEL_LIST_WIDTH of the sheet.
void level_list_write_row(Sheet *sheet, const Menu *menu, uint32_t row, const Slots *slots,
                          Pen pen);
void level_list_compose(Sheet sheet, const Menu *menu, const Slots *slots);
