// Menus are columns of keys, as tall as their number allows.
#include "runtime/play/touch/lower.h"

#include "format/art.h"
#include "runtime/play/pages/hints.h"
#include "runtime/play/pages/level_list.h"
#include "runtime/play/touch/texts.h"

enum {
    OPTION_WIDTH = 168,
    LARGEST_PITCH = 40, // from one option to the next
    PITCH_TO_A_GAP = 8,
    HEADING_TOP = 3,
    ASKING_TOP = 30,
    WARNING_HEIGHT = 15,
};

// The options share the sheet from `y` down. There is room for `rows` of them.
static KeyFace add_option(Keypad *pad, const Menu *menu, int32_t row, int32_t rows, int32_t width) {
    const Sheet *sheet = &pad->sheet;
    const int32_t room = sheet->height - sheet->y;
    const int32_t pitch = room / rows < LARGEST_PITCH ? room / rows : LARGEST_PITCH;
    const int32_t top = sheet->y + (room - rows * pitch) / 2 + row * pitch;
    const Spot spot = {.x = (int16_t)((DUAL_WIDTH - width) / 2),
                       .y = (int16_t)top,
                       .width = (int16_t)width,
                       .height = (int16_t)(pitch - pitch / PITCH_TO_A_GAP),
                       .deed = (Deed)(DEED_FIRST_OPTION + row)};
    return keypad_key(pad, spot, row == menu->selected);
}

static void add_menu(Keypad *pad, const Menu *menu) {
    int32_t width = OPTION_WIDTH;
    for (uint32_t i = 0; i < menu->count; i++) {
        const int32_t needed = sheet_label_width(&pad->sheet, menu->options[i]) + SHEET_MARGIN;
        width = needed > width && needed < DUAL_WIDTH ? needed : width;
    }
    for (int32_t row = 0; row < menu->count; row++) {
        keypad_label(pad, add_option(pad, menu, row, menu->count, width), menu->options[row]);
    }
}

static void add_heading(Sheet *sheet, PackLabel label) {
    sheet->y = HEADING_TOP;
    sheet_heading(sheet, label, PACK_COLOUR_TEXT);
    sheet->y = KEYPAD_HEAD + 1;
    sheet->height -= HEADING_TOP;
}

static void add_ask_new_game(Keypad *pad, const Menu *menu) {
    pad->sheet.y = ASKING_TOP;
    sheet_heading(&pad->sheet, LABEL_ASK_NEW_GAME, PACK_COLOUR_TEXT);
    sheet_heading(&pad->sheet, LABEL_PROGRESS_WILL_BE_LOST, PACK_COLOUR_DIM_TEXT);
    pad->sheet.height -= KEYPAD_MARGIN;
    add_menu(pad, menu);
}

static void add_level_list(Keypad *pad, const Play *play) {
    const Menu *menu = &play->menu;
    keypad_head_key(pad, (DUAL_WIDTH - LEVEL_LIST_WIDTH) / 2, BUTTON_UNDO, ICON_BACK);
    Sheet corner = pad->sheet;
    corner.width += LEVEL_LIST_WIDTH - SMALL_KEY_WIDTH; // its middle is opposite that key
    corner.y = KEYPAD_COUNT_TOP;
    level_list_count(&corner, menu);
    add_heading(&pad->sheet, LABEL_LEVELS);
    for (int32_t row = 0; row < menu->count; row++) {
        const KeyFace face =
            add_option(pad, menu, row, level_list_rows(pad->sheet.pack, menu), LEVEL_LIST_WIDTH);
        level_list_write_row(&pad->sheet, menu, (uint32_t)row, &play->slots,
                             (Pen){keypad_baseline(face), face.ink});
    }
}

// At the foot, where the rest of the page then ends.
static void add_warning(Sheet *sheet) {
    sheet->height -= WARNING_HEIGHT;
    sheet_box(sheet, 0, sheet->height, DUAL_WIDTH, WARNING_HEIGHT, PACK_COLOUR_TEXT);
    Sheet foot = *sheet;
    foot.y = sheet->height;
    sheet_paragraph(&foot, pack_label(sheet->pack, LABEL_CANNOT_SAVE), WARNING_HEIGHT, 1,
                    PACK_COLOUR_BACKGROUND);
}

bool lower_compose(Keypad *pad, const Play *play, bool cannot_save) {
    if (cannot_save && (play->scene == SCENE_TITLE || play->scene == SCENE_PAUSE)) {
        add_warning(&pad->sheet);
    }
    switch (play->scene) {
    case SCENE_MESSAGE:
    case SCENE_SUCCESS:
    case SCENE_FAILURE:
        return texts_message(pad, play);
    case SCENE_QUESTION:
        return texts_question(pad, play);
    case SCENE_CREDITS:
        return texts_credits(pad, play);
    case SCENE_TITLE:
        hints_add_controls(&pad->sheet);
        add_menu(pad, &play->menu);
        break;
    case SCENE_ASK_NEW_GAME:
        add_ask_new_game(pad, &play->menu);
        break;
    case SCENE_PAUSE:
        add_heading(&pad->sheet, LABEL_PAUSED);
        add_menu(pad, &play->menu);
        break;
    case SCENE_LEVEL_LIST:
        add_level_list(pad, play);
        break;
    default:
        texts_ending(pad);
    }
    return false;
}
