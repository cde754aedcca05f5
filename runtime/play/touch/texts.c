// A page of text has a row of keys at its foot, and a touch anywhere on the text goes on, as the
// large key does. A question needs its foot for the answers, so its small keys are at the head.
#include "runtime/play/touch/texts.h"

#include "format/art.h"
#include "runtime/play/pages/credits.h"
#include "runtime/play/pages/pages.h"
#include "runtime/play/pages/quiz_pages.h"
#include "runtime/play/quiz.h"

enum {
    FOOT_KEY_HEIGHT = 32,
    FOOT_TOP = DUAL_HEIGHT - KEYPAD_MARGIN - FOOT_KEY_HEIGHT,
    RIGHT_KEY_X = DUAL_WIDTH - KEYPAD_MARGIN - SMALL_KEY_WIDTH,
    ONWARD_X = KEYPAD_MARGIN + SMALL_KEY_WIDTH + KEYPAD_GAP,
    ANSWER_WIDTH = DUAL_WIDTH - 2 * KEYPAD_MARGIN,
    ANSWER_PADDING = 4, // above and below its text
    LEAST_ANSWER_HEIGHT = 38,
    MOST_ANSWER_HEIGHT = 68,
};

static void add_foot_key(Keypad *pad, int16_t x, Deed deed, Icon icon) {
    keypad_icon_key(pad, (Spot){x, FOOT_TOP, SMALL_KEY_WIDTH, FOOT_KEY_HEIGHT, deed, false}, icon);
}

static void add_onward_key(Keypad *pad, bool has_more) {
    const Spot key = {ONWARD_X,        FOOT_TOP,      DUAL_WIDTH - 2 * ONWARD_X,
                      FOOT_KEY_HEIGHT, BUTTON_ACTION, false};
    keypad_label(pad, keypad_key(pad, key, true), has_more ? LABEL_MORE_LEVELS : LABEL_CONTINUE);
    keypad_spot(pad, (Spot){0, 0, DUAL_WIDTH, FOOT_TOP - KEYPAD_GAP, BUTTON_ACTION, false});
}

// The keys stand where a page would put its prompt.
static Sheet text_sheet(const Keypad *pad) {
    Sheet sheet = pad->sheet;
    sheet.height = FOOT_TOP + SHEET_ROW;
    return sheet;
}

bool texts_message(Keypad *pad, const Play *play) {
    const Sheet sheet = text_sheet(pad);
    const bool has_more =
        play->scene == SCENE_MESSAGE
            ? pages_message(sheet, play->message, play->message_part)
            : quiz_pages_verdict(sheet, play->message, play->scene == SCENE_SUCCESS,
                                 play->message_part);
    if (play->message_part > 0) {
        add_foot_key(pad, KEYPAD_MARGIN, BUTTON_UNDO, ICON_BACK);
    }
    add_foot_key(pad, RIGHT_KEY_X, BUTTON_MENU, ICON_MENU);
    add_onward_key(pad, has_more);
    return has_more;
}

bool texts_credits(Keypad *pad, const Play *play) {
    const bool has_more = credits_compose(text_sheet(pad), play->message_part);
    add_foot_key(pad, KEYPAD_MARGIN, play->message_part > 0 ? BUTTON_LEFT : BUTTON_UNDO, ICON_BACK);
    add_onward_key(pad, has_more);
    return has_more;
}

void texts_ending(Keypad *pad) {
    pages_ending(text_sheet(pad));
    add_onward_key(pad, false);
}

// ---- Questions ----

static Paragraph wrap(const Sheet *sheet, uint32_t message) {
    return paragraph_wrap(sheet->pack, pack_message(sheet->pack, message),
                          DUAL_WIDTH - 2 * SHEET_MARGIN);
}

// Both are the same size, so that neither looks the likelier.
static int32_t answer_height(const Sheet *sheet, const PackQuestion *question) {
    int32_t height = LEAST_ANSWER_HEIGHT;
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph text = wrap(sheet, question->answers[i]);
        const int32_t own = text.line_count * sheet_line_height(text.string) + 2 * ANSWER_PADDING;
        height = own > height ? own : height;
    }
    return height < MOST_ANSWER_HEIGHT ? height : MOST_ANSWER_HEIGHT;
}

static void add_answers(Keypad *pad, const Play *play, int32_t top, int32_t height) {
    for (uint32_t i = 0; i < PACK_ANSWERS; i++, top += height + KEYPAD_GAP) {
        const Spot spot = {KEYPAD_MARGIN,
                           (int16_t)top,
                           ANSWER_WIDTH,
                           (int16_t)height,
                           (Deed)(DEED_FIRST_OPTION + i),
                           false};
        const KeyFace face = keypad_key(pad, spot, i == play->menu.selected);
        const int32_t room = height - ANSWER_PADDING;
        pad->sheet.y = face.y - room / 2;
        sheet_paragraph(&pad->sheet, pack_message(pad->sheet.pack, quiz_question(play)->answers[i]),
                        room, 1, face.ink);
    }
}

static void add_question_head(Keypad *pad, const Play *play) {
    if (play->message_part > 0) {
        keypad_head_key(pad, KEYPAD_MARGIN, BUTTON_UNDO, ICON_BACK);
    }
    keypad_head_key(pad, RIGHT_KEY_X, BUTTON_MENU, ICON_MENU);
    if (quiz_of(play)->questions.count > 1) {
        pad->sheet.y = KEYPAD_COUNT_TOP;
        sheet_count(&pad->sheet, false, play->quiz.question + 1, quiz_of(play)->questions.count);
    }
}

bool texts_question(Keypad *pad, const Play *play) {
    Sheet *sheet = &pad->sheet;
    const int32_t height = answer_height(sheet, quiz_question(play));
    const int32_t top = DUAL_HEIGHT - KEYPAD_MARGIN - PACK_ANSWERS * height - KEYPAD_GAP;
    const int32_t room = top - KEYPAD_HEAD;
    const Paragraph text = wrap(sheet, play->message);
    const int32_t line_height = sheet_line_height(text.string);
    const Portion portion = pages_portion(text.line_count, room / line_height, play->message_part);
    const Paragraph even = portion.parts > 1 ? text : paragraph_balance(sheet->pack, text);

    add_question_head(pad, play);
    sheet->y = KEYPAD_HEAD + (room - portion.count * line_height) / 2;
    sheet_lines(sheet, &even, portion.first, portion.count, 1, PACK_COLOUR_TEXT);
    if (portion.has_more) {
        add_onward_key(pad, true);
    } else {
        add_answers(pad, play, top, height);
    }
    return portion.has_more;
}
