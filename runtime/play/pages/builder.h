// Builds a Page out of text, menus, pictures and button hints. A PageBuilder fills the page from
// the top down, and centres each element. Its unit is one pixel of a small screen. On a large
// screen the page is zoomed, so that text stays readable.
#pragma once

#include "runtime/base/integers.h"
#include "runtime/draw/page.h"
#include "runtime/draw/text.h"

// The names that hints give to the buttons for action, undo, restart and the menu.
typedef enum {
    KEYS_OF_PAD,      // A, B, R, START
    KEYS_OF_KEYBOARD, // X, Z, R, ESC
} KeyNames;

typedef struct {
    const Pack *pack;
    Page *page;
    int32_t width;
    int32_t height;
    int32_t y; // Where the next element goes.
    KeyNames key_names;
    // On a touch screen, a text's picture is shown on the other screen, and a touch key replaces
    // the prompt.
    bool is_touch_screen;
} PageBuilder;

enum {
    PAGE_SIDE_MARGIN = 10,
    PAGE_ROW_HEIGHT = 13, // The height of a row of small text.
    PAGE_OPTION_HEIGHT = 16,
    PAGE_PROMPT_HEIGHT = 17,
    MENU_MAX_OPTIONS = 8,
};

typedef struct {
    uint8_t options[MENU_MAX_OPTIONS]; // Each is a PackLabel.
    uint8_t count;
    uint8_t selected;
    uint32_t first_section; // In the level list, the section of the first option.
} Menu;

// Returns how many screen pixels make one unit of a page.
int32_t page_zoom_for_screen(int32_t screen_width, int32_t screen_height);
// Empties the page, and returns a builder for it.
PageBuilder builder_start(const Pack *pack, Page *page, int32_t screen_width,
                          int32_t screen_height);

// These only measure.
int32_t builder_menu_width(const PageBuilder *builder, const Menu *menu);
int32_t string_line_height(const PackString *string);
int32_t paragraph_height(const Paragraph *paragraph);
int32_t builder_label_width(const PageBuilder *builder, PackLabel label);
int32_t builder_label_height(const PageBuilder *builder, PackLabel label);
int32_t builder_title_icons_height(const PageBuilder *builder, int32_t scale);
int32_t builder_picture_height(const PageBuilder *builder, PackOffset picture);
// Breaks a text into lines that fit between the page's margins at this scale.
Paragraph builder_wrap(const PageBuilder *builder, const PackString *string, int32_t scale);
Paragraph builder_wrap_message(const PageBuilder *builder, uint32_t message);

int32_t builder_add_label(PageBuilder *builder, int32_t x, int32_t baseline, PackLabel label,
                          uint8_t colour);
// These add an element at a given position, and return the x at which it ends.
int32_t builder_add_letters(PageBuilder *builder, int32_t x, int32_t baseline, PackList letters,
                            uint8_t colour);
int32_t builder_add_number(PageBuilder *builder, int32_t x, int32_t baseline, uint32_t number,
                           uint8_t colour);

// These add an element at `y`, and move `y` past it.
void builder_add_lines(PageBuilder *builder, const Paragraph *paragraph, int32_t first,
                       int32_t count, int32_t scale, uint8_t colour);
// Adds as many lines as fit, centred in `height`. An ellipsis stands for any that do not.
void builder_add_paragraph(PageBuilder *builder, const PackString *string, int32_t height,
                           int32_t scale, uint8_t colour);
void builder_add_heading(PageBuilder *builder, PackLabel label, uint8_t colour);
// Adds "Level 3 of 12" in small text, or only "3 of 12".
void builder_add_counter(PageBuilder *builder, bool has_level_label, uint32_t number,
                         uint32_t total);
void builder_add_menu(PageBuilder *builder, const Menu *menu);
void builder_add_picture(PageBuilder *builder, PackOffset picture);
// Centres the picture in the whole page, whatever `y` is.
void builder_add_centred_picture(PageBuilder *builder, PackOffset picture);
void builder_add_title_icons(PageBuilder *builder, int32_t scale);

// These add rows at the bottom of the page that say what the buttons do, and reduce `height` by the
// room that they take.

// Lists the controls that the game allows.
void builder_add_control_hints(PageBuilder *builder);
// Shows the action button and what it will do.
void builder_add_prompt(PageBuilder *builder, PackLabel meaning);
// Does the same, with "2 of 3" in the corner if `total` is more than 1.
void builder_add_counted_prompt(PageBuilder *builder, PackLabel meaning, uint32_t number,
                                uint32_t total);
