// Pages must suit any screen size and any length of text. So each page first puts its hints at the
// bottom, then measures its other elements, and shares out the remaining height as gaps.
#include "runtime/play/pages/pages.h"

#include "format/art.h"
#include "runtime/draw/page.h"

enum {
    MAX_TITLE_SCALE = 2,
    MAX_BYLINE_LINES = 2,
    MIN_TOTAL_TITLE_GAP = 14,
    MIN_TITLE_ICON_GAP = 10,
    MAX_TITLE_ICON_SCALE = 4,
    MIN_TITLE_ICON_SCALE = 2,
    MESSAGE_HEADER_HEIGHT = 16, // This is the room for the page number.
    SECTION_GAP = 10,
    MAX_BANNER_HEIGHT = 48,
    MIN_HEIGHT_FOR_HINTS = 80, // The title and the byline need some of this height too.
    MAX_SHORT_MENU_OPTIONS = 4,
    MENU_BOX_WIDTH = 96,
    MENU_BOX_PADDING = 3,
    MIN_CAPTION_LINES = 3,
};

// ---- The title ----

typedef struct {
    Paragraph paragraph;
    int32_t scale;
    int32_t line_count; // This counts only the lines that are shown.
    int32_t height;
} TextBlock;

// Takes as many lines as there is room for, and at least one.
static TextBlock fit_block(const PageBuilder *builder, const PackString *string, int32_t scale,
                           int32_t room) {
    const int32_t line_height = string_line_height(string) * scale;
    const Paragraph paragraph = builder_wrap(builder, string, scale);
    const int32_t lines =
        min_i32(paragraph.line_count, room > line_height ? room / line_height : 1);
    return (TextBlock){paragraph, scale, lines, lines * line_height};
}

static void add_block(PageBuilder *builder, const TextBlock *block, uint8_t colour) {
    const Paragraph balanced = paragraph_balance(builder->pack, block->paragraph);
    builder_add_lines(builder, &balanced, 0, block->line_count, block->scale, colour);
}

// Chooses the largest lettering that shows the whole title without splitting a word.
static TextBlock fit_title(const PageBuilder *builder, int32_t room) {
    const PackText *text = pack_text(builder->pack);
    for (int32_t scale = MAX_TITLE_SCALE; scale >= 1; scale--) {
        const TextBlock block = fit_block(builder, &text->large_title, scale, room);
        const int32_t lines = block.paragraph.line_count;
        if (!block.paragraph.splits_word && lines == block.line_count && block.height <= room &&
            (scale == 1 || lines == 1)) {
            return block;
        }
    }
    return fit_block(builder, &text->title, 1, room);
}

// Returns 0 if there is no room for the title icons.
static int32_t fit_title_icon_scale(const PageBuilder *builder, int32_t room) {
    for (int32_t scale = MAX_TITLE_ICON_SCALE; scale >= MIN_TITLE_ICON_SCALE; scale--) {
        const int32_t height = builder_title_icons_height(builder, scale);
        if (height > 0 && height + MIN_TITLE_ICON_GAP <= room) {
            return scale;
        }
    }
    return 0;
}

// A picture that is too tall to leave room for the title is assumed to include the title. The menu
// is laid over its bottom.
static void add_full_page_title(PageBuilder builder, const Menu *menu, PackOffset picture) {
    const int32_t height = builder_picture_height(&builder, picture);
    const int32_t box_height = menu->count * PAGE_OPTION_HEIGHT + 2 * MENU_BOX_PADDING;
    const int32_t spare = builder.height - height;
    builder.y = spare > box_height ? (spare - box_height) / 2 : min_i32(spare / 2, 0);
    builder_add_picture(&builder, picture);
    builder.y = min_i32(builder.y, builder.height - box_height - MENU_BOX_PADDING);
    const int32_t box_width =
        max_i32(MENU_BOX_WIDTH, builder_menu_width(&builder, menu) + 2 * MENU_BOX_PADDING);
    page_add_rounded_box(builder.page, (builder.width - box_width) / 2, builder.y, box_width,
                         box_height, PACK_COLOUR_BACKGROUND);
    builder.y += MENU_BOX_PADDING;
    builder_add_menu(&builder, menu);
}

// Leaves `y` where the menu begins.
static void add_title(PageBuilder *builder, PackOffset picture, int32_t menu_height) {
    const PackString *author = &pack_text(builder->pack)->byline;
    const TextBlock byline =
        fit_block(builder, author, 1, MAX_BYLINE_LINES * string_line_height(author));
    int32_t room = builder->height - menu_height - byline.height - MIN_TOTAL_TITLE_GAP;
    room -= builder_picture_height(builder, picture);
    const TextBlock title = fit_title(builder, room);
    room -= title.height;
    const int32_t scale = picture ? 0 : fit_title_icon_scale(builder, room);
    room += MIN_TOTAL_TITLE_GAP - builder_title_icons_height(builder, scale);
    const int32_t gap = room / (2 + (scale > 0 || picture) + (menu_height > 0));

    builder->y = gap;
    add_block(builder, &title, PACK_COLOUR_TEXT);
    add_block(builder, &byline, PACK_COLOUR_DIM_TEXT);
    if (picture) {
        builder->y += gap;
        builder_add_picture(builder, picture);
    } else if (scale > 0) {
        builder->y += gap;
        builder_add_title_icons(builder, scale);
    }
    builder->y += gap;
}

void pages_title(PageBuilder builder, const Menu *menu) {
    const PackOffset picture = pack_story(builder.pack)->title_picture;
    const int32_t picture_height = builder_picture_height(&builder, picture);
    if (picture_height > MAX_BANNER_HEIGHT) {
        add_full_page_title(builder, menu, picture);
        return;
    }
    const int32_t room = builder.height - picture_height - menu->count * PAGE_OPTION_HEIGHT;
    const bool has_long_menu = menu->count > MAX_SHORT_MENU_OPTIONS;
    if (has_long_menu ? room > MIN_HEIGHT_FOR_HINTS : !picture || room >= MIN_HEIGHT_FOR_HINTS) {
        builder_add_control_hints(&builder);
    }
    add_title(&builder, picture, menu->count * PAGE_OPTION_HEIGHT);
    builder_add_menu(&builder, menu);
}

void pages_title_without_menu(PageBuilder builder) {
    const PackOffset picture = pack_story(builder.pack)->title_picture;
    if (builder_picture_height(&builder, picture) > MAX_BANNER_HEIGHT) {
        builder_add_centred_picture(&builder, picture);
    } else {
        add_title(&builder, picture, 0);
    }
}

// ---- Menus, messages and the ending ----

void pages_ask_new_game(PageBuilder builder, const Menu *menu) {
    const int32_t height = builder_label_height(&builder, LABEL_ASK_NEW_GAME) + PAGE_ROW_HEIGHT +
                           SECTION_GAP + menu->count * PAGE_OPTION_HEIGHT;
    builder.y = (builder.height - height) / 2;
    builder_add_heading(&builder, LABEL_ASK_NEW_GAME, PACK_COLOUR_TEXT);
    builder_add_heading(&builder, LABEL_PROGRESS_WILL_BE_LOST, PACK_COLOUR_DIM_TEXT);
    builder.y += SECTION_GAP;
    builder_add_menu(&builder, menu);
}

void pages_pause(PageBuilder builder, const Menu *menu, uint32_t level) {
    const bool is_counted =
        level > 0 && builder.pack->levels.count > 1 && menu->count < MENU_MAX_OPTIONS;
    const int32_t height = builder_label_height(&builder, LABEL_PAUSED) +
                           (is_counted ? PAGE_ROW_HEIGHT : 0) + menu->count * PAGE_OPTION_HEIGHT;
    if (builder.height - height >= 4 * PAGE_ROW_HEIGHT) {
        builder_add_control_hints(&builder);
    }
    const int32_t gap = min_i32((builder.height - height) / 3, SECTION_GAP);
    builder.y = (builder.height - height - gap) / 2;
    builder_add_heading(&builder, LABEL_PAUSED, PACK_COLOUR_TEXT);
    if (is_counted) {
        builder_add_counter(&builder, true, level, builder.pack->levels.count);
    }
    builder.y += gap;
    builder_add_menu(&builder, menu);
}

static int32_t divide_up(int32_t amount, int32_t divisor) {
    return (amount + divisor - 1) / divisor;
}

// The parts share the lines evenly, so that the last part is not a single stray word.
TextPart pages_text_part(int32_t line_count, int32_t fitting, uint32_t part) {
    const int32_t max_lines = clamp_i32(fitting, 1, PAGE_MAX_TEXT_LINES);
    const int32_t part_count = line_count > max_lines ? divide_up(line_count, max_lines) : 1;
    const int32_t first = divide_up(line_count * (int32_t)part, part_count);
    const int32_t end = divide_up(line_count * ((int32_t)part + 1), part_count);
    return (TextPart){first, end - first, part_count, (int32_t)part + 1 < part_count};
}

void pages_add_text_part(PageBuilder *builder, Paragraph text, TextPart part) {
    text = part.part_count > 1 ? text : paragraph_balance(builder->pack, text);
    builder_add_lines(builder, &text, part.first, part.count, 1, PACK_COLOUR_TEXT);
}

// Returns the y at which the text begins. If the picture leaves too little room for the text, its
// bottom is covered.
static int32_t add_illustration(PageBuilder builder, PackOffset picture, int32_t lines,
                                int32_t line_height) {
    const int32_t height = builder_picture_height(&builder, picture);
    const int32_t gap = lines ? MENU_BOX_PADDING : 0;
    const int32_t spare = builder.height - PAGE_PROMPT_HEIGHT - height - gap - lines * line_height;
    builder.y = max_i32(spare / 2, 0);
    builder_add_picture(&builder, picture);
    const int32_t min_text_height =
        min_i32(lines, MIN_CAPTION_LINES) * line_height + gap + PAGE_PROMPT_HEIGHT;
    const int32_t covered_from = min_i32(builder.y, builder.height - min_text_height);
    if (covered_from < builder.y) {
        page_add_box(builder.page, 0, covered_from, builder.width, builder.height - covered_from,
                     PACK_COLOUR_BACKGROUND);
    }
    return covered_from + gap;
}

bool pages_message(PageBuilder builder, uint32_t message, uint32_t part) {
    const PackString *string = pack_message(builder.pack, message);
    const int32_t line_height = string_line_height(string);
    const PackOffset picture =
        builder.is_touch_screen ? 0 : pack_message_picture(builder.pack, message);
    const Paragraph paragraph = builder_wrap(&builder, string, 1);
    const int32_t text_top =
        picture ? add_illustration(builder, picture, paragraph.line_count, line_height)
                : MESSAGE_HEADER_HEIGHT;
    const int32_t room = builder.height - PAGE_PROMPT_HEIGHT - text_top;
    const TextPart text_part = pages_text_part(paragraph.line_count, room / line_height, part);

    builder_add_prompt(&builder, text_part.has_more ? LABEL_HINT_MORE : LABEL_HINT_CONTINUE);
    builder.y =
        text_part.part_count > 1 ? MESSAGE_HEADER_HEIGHT - PAGE_ROW_HEIGHT : PAGE_ROW_HEIGHT / 2;
    if (text_part.part_count > 1 && !picture) {
        builder_add_counter(&builder, false, part + 1, (uint32_t)text_part.part_count);
    }
    builder.y = picture
                    ? text_top
                    : builder.y + (builder.height - builder.y - text_part.count * line_height) / 2;
    pages_add_text_part(&builder, paragraph, text_part);
    return text_part.has_more;
}

void pages_ending(PageBuilder builder) {
    builder_add_prompt(&builder, LABEL_HINT_CONTINUE);
    const TextBlock end = fit_block(&builder, pack_label(builder.pack, LABEL_THE_END), 2, 0);
    const int32_t height = end.height + builder_label_height(&builder, LABEL_THANKS) + SECTION_GAP +
                           builder_title_icons_height(&builder, MAX_TITLE_ICON_SCALE);
    builder.y = (builder.height - height) / 2;
    add_block(&builder, &end, PACK_COLOUR_TEXT);
    builder_add_heading(&builder, LABEL_THANKS, PACK_COLOUR_DIM_TEXT);
    builder.y += SECTION_GAP;
    builder_add_title_icons(&builder, MAX_TITLE_ICON_SCALE);
}

// ---- Quizzes ----

enum {
    QUIZ_GAP = 4,
    ANSWER_GAP = 2,
    ANSWER_PADDING = 2, // This is the space above and below an answer's text.
    ANSWER_MARGIN = 6,  // This is the space to either side of it.
    MIN_ANSWER_WIDTH = 150,
    // On a page this high, answers are made tall enough for a finger.
    MIN_HEIGHT_FOR_TALL_ANSWERS = 240,
    TALL_ANSWER_HEIGHT = 32,
    MARK_SIZE = 3 * ICON_SIZE,
};

typedef struct {
    Paragraph texts[PACK_ANSWERS];
    int32_t width;
    int32_t height;
} AnswerLayout;

// Both answers get the same size, so that neither looks more likely.
static AnswerLayout measure_answers(const PageBuilder *builder, const PackQuestion *question) {
    PageBuilder inner = *builder;
    inner.width -= 2 * ANSWER_MARGIN;
    AnswerLayout answers = {
        .width = MIN_ANSWER_WIDTH,
        .height = builder->height >= MIN_HEIGHT_FOR_TALL_ANSWERS ? TALL_ANSWER_HEIGHT : 0};
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph text =
            paragraph_balance(builder->pack, builder_wrap_message(&inner, question->answers[i]));
        const int32_t width =
            text.line_count > 1 ? text.max_width : text_width(builder->pack, text.string->letters);
        answers.texts[i] = text;
        answers.width = max_i32(answers.width, (width + 2 * ANSWER_MARGIN) & ~1);
        answers.height = max_i32(answers.height, paragraph_height(&text) + 2 * ANSWER_PADDING);
    }
    return answers;
}

static void add_answers(PageBuilder *builder, const AnswerLayout *answers, uint32_t selected) {
    const int32_t x = (builder->width - answers->width) / 2;
    builder->page->menu_top = (int16_t)(builder->y - ANSWER_GAP / 2);
    builder->page->option_height = (int16_t)(answers->height + ANSWER_GAP);
    builder->page->option_half_width = (int16_t)(answers->width / 2);
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph *text = &answers->texts[i];
        const int32_t top = builder->y;
        page_add_rounded_box(builder->page, x, top, answers->width, answers->height,
                             i == selected ? PACK_COLOUR_TEXT : PACK_COLOUR_DIM_TEXT);
        if (i != selected) {
            page_add_box(builder->page, x + 1, top + 1, answers->width - 2, answers->height - 2,
                         PACK_COLOUR_BACKGROUND);
        }
        builder->y += (answers->height - paragraph_height(text)) / 2;
        builder_add_lines(builder, text, 0, text->line_count, 1,
                          i == selected ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT);
        builder->y = top + answers->height + ANSWER_GAP;
    }
}

// Adds the picture, and leaves `y` where the text begins. The text needs a height of `below` and
// must end by `bottom`, so it covers as much of the picture as that takes.
static void add_question_picture(PageBuilder *builder, PackOffset picture, int32_t below,
                                 int32_t bottom) {
    const int32_t gap = picture ? QUIZ_GAP : 0;
    builder->y = max_i32((bottom - below - gap - builder_picture_height(builder, picture)) / 2, 0);
    if (picture) {
        builder_add_picture(builder, picture);
    }
    if (builder->y > bottom - below - gap) {
        builder->y = max_i32(bottom - below - gap, 0);
        page_add_box(builder->page, 0, builder->y, builder->width, builder->height - builder->y,
                     PACK_COLOUR_BACKGROUND);
    }
    builder->y += gap;
}

// The answers get their room first, then the question, and the picture has what is left.
bool pages_question(PageBuilder builder, const PackQuiz *quiz, uint32_t index, uint32_t selected,
                    uint32_t part) {
    const PackQuestion *question = pack_question(builder.pack, quiz, index);
    const AnswerLayout answers = measure_answers(&builder, question);
    const int32_t answers_height = QUIZ_GAP + PACK_ANSWERS * (answers.height + ANSWER_GAP);
    const int32_t bottom = builder.height - PAGE_PROMPT_HEIGHT;
    const Paragraph text = builder_wrap_message(&builder, question->text);
    const int32_t line_height = string_line_height(text.string);
    const TextPart text_part =
        pages_text_part(text.line_count, (bottom - answers_height - QUIZ_GAP) / line_height, part);

    add_question_picture(&builder, pack_message_picture(builder.pack, question->text),
                         text_part.count * line_height + (text_part.has_more ? 0 : answers_height),
                         bottom);
    pages_add_text_part(&builder, text, text_part);
    builder.y += QUIZ_GAP;
    if (!text_part.has_more) {
        add_answers(&builder, &answers, selected);
    }
    builder_add_counted_prompt(&builder, text_part.has_more ? LABEL_HINT_MORE : LABEL_HINT_ANSWER,
                               index + 1, quiz->questions.count);
    return text_part.has_more;
}

// A result with no picture gets a tick or a cross, if its text leaves room.
bool pages_quiz_result(PageBuilder builder, uint32_t message, bool is_success, uint32_t part) {
    const Paragraph text = builder_wrap_message(&builder, message);
    const int32_t height = MARK_SIZE + 2 * QUIZ_GAP + paragraph_height(&text);
    if (pack_message_picture(builder.pack, message) ||
        height > builder.height - PAGE_PROMPT_HEIGHT || text.line_count > PAGE_MAX_TEXT_LINES) {
        return pages_message(builder, message, part);
    }
    builder_add_prompt(&builder, LABEL_HINT_CONTINUE);
    const Paragraph balanced = paragraph_balance(builder.pack, text);
    builder.y = (builder.height - height) / 2;
    const PageItem mark = {.kind = PAGE_ICON,
                           .colour = is_success ? PACK_COLOUR_GOOD : PACK_COLOUR_BAD,
                           .scale = is_success ? ICON_TICK : ICON_CROSS,
                           .box = {MARK_SIZE, MARK_SIZE}};
    page_add(builder.page, mark, (builder.width - MARK_SIZE) / 2, builder.y);
    builder.y += MARK_SIZE + 2 * QUIZ_GAP;
    builder_add_lines(&builder, &balanced, 0, balanced.line_count, 1, PACK_COLOUR_TEXT);
    return false;
}
