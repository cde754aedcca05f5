// The layout of each page on a single screen.
//
// A text that is too long for one page is split into parts, which count from 0. Each function here
// that takes a `part` and returns a bool shows that part, and returns whether another follows.
#pragma once

#include "format/story.h"
#include "runtime/game/saves/slots.h"
#include "runtime/play/pages/builder.h"

enum {
    LEVEL_LIST_WIDTH = 200,
    PAGE_MAX_TEXT_LINES = 20,
};

// The lines that one part of a long text shows.
typedef struct {
    int32_t first;
    int32_t count;
    int32_t part_count;
    bool has_more;
} TextPart;

// `fitting` is the number of lines that a page has room for. A part always has at least one line.
TextPart pages_text_part(int32_t line_count, int32_t fitting, uint32_t part);
// Adds the part's lines. A text of only one part is first balanced.
void pages_add_text_part(PageBuilder *builder, Paragraph text, TextPart part);

void pages_title(PageBuilder builder, const Menu *menu);
// This is for the upper of two screens, where the lower has the menu.
void pages_title_without_menu(PageBuilder builder);
void pages_ask_new_game(PageBuilder builder, const Menu *menu);
// `level` counts from 1, and is 0 between levels.
void pages_pause(PageBuilder builder, const Menu *menu, uint32_t level);
bool pages_message(PageBuilder builder, uint32_t message, uint32_t part);
void pages_ending(PageBuilder builder);

bool pages_credits(PageBuilder builder, uint32_t part);

// `index` is the question's place in its quiz. The answers are shown with the last part.
bool pages_question(PageBuilder builder, const PackQuiz *quiz, uint32_t index, uint32_t selected,
                    uint32_t part);
bool pages_quiz_result(PageBuilder builder, uint32_t message, bool is_success, uint32_t part);

// ---- The level list ----

typedef struct {
    int32_t baseline;
    uint8_t colour;
} RowStyle;

// The `level_select` option lists a game's sections a few at a time, with a tick beside each that
// has been won.
//
// Returns the section that a stage is in, or else the first.
uint32_t level_list_section_of(const Pack *pack, uint32_t stage);
// Returns the part of the list that holds this section, with the section selected. Each section's
// option is LABEL_LEVEL, and LABEL_MORE_LEVELS leads to the next part.
Menu level_list_menu(const Pack *pack, uint32_t section);
// Returns the next or the previous part, wrapping round at the ends.
Menu level_list_adjacent_part(const Pack *pack, const Menu *menu, bool forwards);
// Returns how many rows to leave room for, so that they stay in place from part to part.
int32_t level_list_row_count(const Pack *pack, const Menu *menu);
// Shows which part this is, if there are several.
void level_list_add_counter(PageBuilder *builder, const Menu *menu);
// Adds the text of one row, within the middle LEVEL_LIST_WIDTH of the page.
void level_list_add_row_text(PageBuilder *builder, const Menu *menu, uint32_t row,
                             const SaveSlots *slots, RowStyle style);
void pages_level_list(PageBuilder builder, const Menu *menu, const SaveSlots *slots);
