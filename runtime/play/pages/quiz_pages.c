// The answers get their room first, then the question, and its picture has what is left.
#include "runtime/play/pages/quiz_pages.h"

#include "format/art.h"
#include "runtime/draw/page.h"
#include "runtime/play/pages/hints.h"
#include "runtime/play/pages/pages.h"

enum {
    GAP = 4,
    ANSWER_GAP = 2,
    ANSWER_PADDING = 2, // above and below its text
    ANSWER_MARGIN = 6,  // and to either side
    LEAST_ANSWER_WIDTH = 150,
    ROOMY_SHEET = 240, // high enough to give answers the height that a finger needs
    FINGER_HEIGHT = 32,
    MARK_SIZE = 3 * ICON_SIZE,
};

typedef struct {
    Paragraph texts[PACK_ANSWERS];
    int32_t width;
    int32_t height; // of each
} Answers;

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t height_of(const Paragraph *paragraph) {
    return paragraph->line_count * sheet_line_height(paragraph->string);
}

static Paragraph wrap(const Sheet *sheet, uint32_t message, int32_t margin) {
    const PackString *string = pack_message(sheet->pack, message);
    return paragraph_wrap(sheet->pack, string, sheet->width - 2 * margin);
}

// Both are the same size, so that neither looks the likelier.
static Answers measure_answers(const Sheet *sheet, const PackQuestion *question) {
    Answers answers = {.width = LEAST_ANSWER_WIDTH,
                       .height = sheet->height >= ROOMY_SHEET ? FINGER_HEIGHT : 0};
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph text = paragraph_balance(
            sheet->pack, wrap(sheet, question->answers[i], SHEET_MARGIN + ANSWER_MARGIN));
        const int32_t width =
            text.line_count > 1 ? text.max_width : text_width(sheet->pack, text.string->letters);
        answers.texts[i] = text;
        answers.width = larger(answers.width, (width + 2 * ANSWER_MARGIN) & ~1);
        answers.height = larger(answers.height, height_of(&text) + 2 * ANSWER_PADDING);
    }
    return answers;
}

static void add_answers(Sheet *sheet, const Answers *answers, uint32_t selected) {
    const int32_t x = (sheet->width - answers->width) / 2;
    sheet->page->menu_top = (int16_t)(sheet->y - ANSWER_GAP / 2);
    sheet->page->option_height = (int16_t)(answers->height + ANSWER_GAP);
    sheet->page->option_reach = (int16_t)(answers->width / 2);
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph *text = &answers->texts[i];
        const int32_t top = sheet->y;
        sheet_rounded_box(sheet, x, top, answers->width, answers->height,
                          i == selected ? PACK_COLOUR_TEXT : PACK_COLOUR_DIM_TEXT);
        if (i != selected) {
            sheet_box(sheet, x + 1, top + 1, answers->width - 2, answers->height - 2,
                      PACK_COLOUR_BACKGROUND);
        }
        sheet->y += (answers->height - height_of(text)) / 2;
        sheet_lines(sheet, text, 0, text->line_count, 1,
                    i == selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT);
        sheet->y = top + answers->height + ANSWER_GAP;
    }
}

// Moves on to where the words begin. They take `below`, and cover as much of the picture as that
// needs. `bottom` is where they have to end.
static void add_picture(Sheet *sheet, PackOffset picture, int32_t below, int32_t bottom) {
    const int32_t gap = picture ? GAP : 0;
    sheet->y = larger((bottom - below - gap - sheet_picture_height(sheet, picture)) / 2, 0);
    if (picture) {
        sheet_picture(sheet, picture);
    }
    if (sheet->y > bottom - below - gap) {
        sheet->y = larger(bottom - below - gap, 0);
        sheet_box(sheet, 0, sheet->y, sheet->width, sheet->height - sheet->y,
                  PACK_COLOUR_BACKGROUND);
    }
    sheet->y += gap;
}

bool quiz_pages_question(Sheet sheet, const PackQuiz *quiz, uint32_t index, uint32_t selected,
                         uint32_t part) {
    const PackQuestion *question = pack_question(sheet.pack, quiz, index);
    const Answers answers = measure_answers(&sheet, question);
    const int32_t answers_height = GAP + PACK_ANSWERS * (answers.height + ANSWER_GAP);
    const int32_t bottom = sheet.height - HINTS_PROMPT_HEIGHT;
    const Paragraph text = wrap(&sheet, question->text, SHEET_MARGIN);
    const int32_t line_height = sheet_line_height(text.string);
    const Portion portion =
        pages_portion(text.line_count, (bottom - answers_height - GAP) / line_height, part);

    add_picture(&sheet, pack_message_picture(sheet.pack, question->text),
                portion.count * line_height + (portion.has_more ? 0 : answers_height), bottom);
    const Paragraph even = portion.parts > 1 ? text : paragraph_balance(sheet.pack, text);
    sheet_lines(&sheet, &even, portion.first, portion.count, 1, PACK_COLOUR_TEXT);
    sheet.y += GAP;
    if (!portion.has_more) {
        add_answers(&sheet, &answers, selected);
    }
    hints_add_counted_prompt(&sheet, portion.has_more ? LABEL_HINT_MORE : LABEL_HINT_ANSWER,
                             index + 1, quiz->questions.count);
    return portion.has_more;
}

// A verdict with no picture gets a tick or a cross, if its text leaves room.
bool quiz_pages_verdict(Sheet sheet, uint32_t message, bool is_success, uint32_t part) {
    const Paragraph text = wrap(&sheet, message, SHEET_MARGIN);
    const int32_t height = MARK_SIZE + 2 * GAP + height_of(&text);
    if (pack_message_picture(sheet.pack, message) || height > sheet.height - HINTS_PROMPT_HEIGHT ||
        text.line_count > PAGES_MOST_LINES) {
        return pages_message(sheet, message, part);
    }
    hints_add_prompt(&sheet, LABEL_HINT_CONTINUE);
    const Paragraph even = paragraph_balance(sheet.pack, text);
    sheet.y = (sheet.height - height) / 2;
    const PageItem mark = {.kind = PAGE_ICON,
                           .colour = is_success ? PACK_COLOUR_GOOD : PACK_COLOUR_BAD,
                           .scale = is_success ? ICON_TICK : ICON_CROSS,
                           .box = {MARK_SIZE, MARK_SIZE}};
    page_add(sheet.page, mark, (sheet.width - MARK_SIZE) / 2, sheet.y);
    sheet.y += MARK_SIZE + 2 * GAP;
    sheet_lines(&sheet, &even, 0, even.line_count, 1, PACK_COLOUR_TEXT);
    return false;
}
