// A hint is a key cap and a word. Hints that do not fit one row are shared evenly between two.
#include "runtime/play/pages/hints.h"

#include "format/art.h"

enum {
    DIRECTION_PAD = LABEL_COUNT, // a key that is drawn, not named
    MAX_HINTS = 6,
    CAP_HEIGHT = 11,
    CAP_PADDING = 3,
    CAP_BASELINE = 9,
    PAD_SIZE = 9,
    PAD_ARM = 3,
    WORD_GAP = 4,
    HINT_GAP = 11,
    CORNER_WIDTH = 56,
    FOOT_MARGIN = HINTS_PROMPT_HEIGHT - SHEET_ROW,
};

typedef struct {
    uint8_t key; // a PackLabel or DIRECTION_PAD
    uint8_t meaning;
    uint8_t unless; // the pack's flag that forbids it
} Hint;

static PackLabel key_name(const Sheet *sheet, Hint hint) {
    const bool is_keyboard = sheet->key_names == KEYS_OF_KEYBOARD;
    return is_keyboard ? hint.key - LABEL_KEY_ACTION + LABEL_KEYBOARD_ACTION : hint.key;
}

static int32_t key_width(const Sheet *sheet, Hint hint) {
    if (hint.key == DIRECTION_PAD) {
        return PAD_SIZE;
    }
    return sheet_label_width(sheet, key_name(sheet, hint)) - 1 + 2 * CAP_PADDING;
}

static int32_t row_width(const Sheet *sheet, const Hint *hints, uint32_t count) {
    int32_t width = -HINT_GAP;
    for (uint32_t i = 0; i < count; i++) {
        width += key_width(sheet, hints[i]) + WORD_GAP + HINT_GAP;
        width += sheet_label_width(sheet, hints[i].meaning);
    }
    return width;
}

static void add_key(Sheet *sheet, int32_t x, int32_t y, Hint hint) {
    if (hint.key == DIRECTION_PAD) {
        sheet_box(sheet, x + PAD_ARM, y + 1, PAD_ARM, PAD_SIZE, PACK_COLOUR_DIM_TEXT);
        sheet_box(sheet, x, y + 1 + PAD_ARM, PAD_SIZE, PAD_ARM, PACK_COLOUR_DIM_TEXT);
    } else {
        sheet_rounded_box(sheet, x, y, key_width(sheet, hint), CAP_HEIGHT, PACK_COLOUR_DIM_TEXT);
        sheet_label(sheet, x + CAP_PADDING, y + CAP_BASELINE, key_name(sheet, hint),
                    PACK_COLOUR_BACKGROUND);
    }
}

static void add_row(Sheet *sheet, const Hint *hints, uint32_t count) {
    sheet->height -= SHEET_ROW;
    const int32_t y = sheet->height;
    int32_t x = (sheet->width - row_width(sheet, hints, count)) / 2;
    for (uint32_t i = 0; i < count; i++) {
        add_key(sheet, x, y, hints[i]);
        x += key_width(sheet, hints[i]) + WORD_GAP;
        x = sheet_label(sheet, x, y + CAP_BASELINE, hints[i].meaning, PACK_COLOUR_DIM_TEXT);
        x += HINT_GAP;
    }
}

void hints_add_controls(Sheet *sheet) {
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
        if ((sheet->pack->flags & all[i].unless) == 0 &&
            (all[i].key != LABEL_KEY_FLY || sheet->pack->flags & PACK_HAS_TOWNS)) {
            hints[count++] = all[i];
        }
    }
    sheet->height -= FOOT_MARGIN;
    if (row_width(sheet, hints, count) > sheet->width - SHEET_MARGIN) {
        const uint32_t below = count / 2;
        count -= below;
        add_row(sheet, hints + count, below);
    }
    add_row(sheet, hints, count);
}

void hints_add_prompt(Sheet *sheet, PackLabel meaning) {
    sheet->height -= FOOT_MARGIN;
    add_row(sheet, &(Hint){LABEL_KEY_ACTION, (uint8_t)meaning, 0}, sheet->is_touched ? 0 : 1);
}

void hints_add_counted_prompt(Sheet *sheet, PackLabel meaning, uint32_t number, uint32_t total) {
    hints_add_prompt(sheet, meaning);
    Sheet corner = *sheet;
    corner.width = CORNER_WIDTH;
    corner.y = sheet->is_touched ? FOOT_MARGIN : sheet->height - 1;
    if (total > 1) {
        sheet_count(&corner, false, number, total);
    }
}
