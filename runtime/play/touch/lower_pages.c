// The pages of the lower screen.
//
// A page of text has a row of keys at the bottom, and touching the text itself does the same as the
// large Continue key. A question needs the bottom for its answers, so its small keys are at the
// top. A menu is a column of keys, as tall as their number allows.
#include "format/art.h"
#include "runtime/play/pages/pages.h"
#include "runtime/play/progress.h"
#include "runtime/play/touch/internal.h"

enum {
    FOOTER_KEY_HEIGHT = 32,
    FOOTER_TOP = DUAL_SCREEN_HEIGHT - PANEL_MARGIN - FOOTER_KEY_HEIGHT,
    RIGHT_KEY_X = DUAL_SCREEN_WIDTH - PANEL_MARGIN - SMALL_KEY_WIDTH,
    CONTINUE_KEY_X = PANEL_MARGIN + SMALL_KEY_WIDTH + PANEL_GAP,
    ANSWER_WIDTH = DUAL_SCREEN_WIDTH - 2 * PANEL_MARGIN,
    ANSWER_PADDING = 4, // This is the space above and below an answer's text.
    MIN_ANSWER_HEIGHT = 38,
    MAX_ANSWER_HEIGHT = 68,
};

static void add_footer_key(TouchPanel *panel, int16_t x, TouchAction action, Icon icon) {
    touch_panel_add_icon_key(
        panel, (TouchArea){x, FOOTER_TOP, SMALL_KEY_WIDTH, FOOTER_KEY_HEIGHT, action, false}, icon);
}

static void add_continue_key(TouchPanel *panel, bool has_more) {
    const TouchArea key = {CONTINUE_KEY_X,    FOOTER_TOP,    DUAL_SCREEN_WIDTH - 2 * CONTINUE_KEY_X,
                           FOOTER_KEY_HEIGHT, BUTTON_ACTION, false};
    touch_panel_add_label(panel, touch_panel_add_key(panel, key, true),
                          has_more ? LABEL_MORE_LEVELS : LABEL_CONTINUE);
    touch_panel_add_area(
        panel, (TouchArea){0, 0, DUAL_SCREEN_WIDTH, FOOTER_TOP - PANEL_GAP, BUTTON_ACTION, false});
}

// The keys take the place of the prompt that a page normally has at its bottom.
static PageBuilder text_area(const TouchPanel *panel) {
    PageBuilder builder = panel->builder;
    builder.height = FOOTER_TOP + PAGE_ROW_HEIGHT;
    return builder;
}

// This also shows the result of a quiz.
static bool add_message(TouchPanel *panel, const Play *play) {
    const PageBuilder builder = text_area(panel);
    const bool has_more = play->scene == SCENE_MESSAGE
                              ? pages_message(builder, play->message, play->message_part)
                              : pages_quiz_result(builder, play->message,
                                                  play->scene == SCENE_SUCCESS, play->message_part);
    if (play->message_part > 0) {
        add_footer_key(panel, PANEL_MARGIN, BUTTON_UNDO, ICON_BACK);
    }
    if (!progress_is_at_notice(play)) {
        add_footer_key(panel, RIGHT_KEY_X, BUTTON_MENU, ICON_MENU);
    }
    add_continue_key(panel, has_more);
    return has_more;
}

static bool add_credits(TouchPanel *panel, const Play *play) {
    const bool has_more = pages_credits(text_area(panel), play->message_part);
    add_footer_key(panel, PANEL_MARGIN, play->message_part > 0 ? BUTTON_LEFT : BUTTON_UNDO,
                   ICON_BACK);
    add_continue_key(panel, has_more);
    return has_more;
}

// ---- Questions ----

// Both answers get the same size, so that neither looks more likely.
static int32_t answer_height(const PageBuilder *builder, const PackQuestion *question) {
    int32_t height = MIN_ANSWER_HEIGHT;
    for (uint32_t i = 0; i < PACK_ANSWERS; i++) {
        const Paragraph text = builder_wrap_message(builder, question->answers[i]);
        height = max_i32(height, paragraph_height(&text) + 2 * ANSWER_PADDING);
    }
    return min_i32(height, MAX_ANSWER_HEIGHT);
}

static void add_answers(TouchPanel *panel, const Play *play, int32_t top, int32_t height) {
    for (uint32_t i = 0; i < PACK_ANSWERS; i++, top += height + PANEL_GAP) {
        const TouchArea area = {PANEL_MARGIN,
                                (int16_t)top,
                                ANSWER_WIDTH,
                                (int16_t)height,
                                (TouchAction)(TOUCH_FIRST_OPTION + i),
                                false};
        const KeyFace face = touch_panel_add_key(panel, area, i == play->menu.selected);
        const int32_t room = height - ANSWER_PADDING;
        panel->builder.y = face.y - room / 2;
        builder_add_paragraph(
            &panel->builder,
            pack_message(panel->builder.pack, quiz_current_question(play)->answers[i]), room, 1,
            face.text_colour);
    }
}

static void add_question_header(TouchPanel *panel, const Play *play) {
    if (play->message_part > 0) {
        touch_panel_add_header_key(panel, PANEL_MARGIN, BUTTON_UNDO, ICON_BACK);
    }
    touch_panel_add_header_key(panel, RIGHT_KEY_X, BUTTON_MENU, ICON_MENU);
    if (quiz_current(play)->questions.count > 1) {
        panel->builder.y = PANEL_COUNTER_TOP;
        builder_add_counter(&panel->builder, false, play->quiz.question + 1,
                            quiz_current(play)->questions.count);
    }
}

static bool add_question(TouchPanel *panel, const Play *play) {
    PageBuilder *builder = &panel->builder;
    const int32_t height = answer_height(builder, quiz_current_question(play));
    const int32_t top = DUAL_SCREEN_HEIGHT - PANEL_MARGIN - PACK_ANSWERS * height - PANEL_GAP;
    const int32_t room = top - PANEL_HEADER_HEIGHT;
    const Paragraph text = builder_wrap_message(builder, play->message);
    const int32_t line_height = string_line_height(text.string);
    const TextPart text_part =
        pages_text_part(text.line_count, room / line_height, play->message_part);

    add_question_header(panel, play);
    builder->y = PANEL_HEADER_HEIGHT + (room - text_part.count * line_height) / 2;
    pages_add_text_part(builder, text, text_part);
    if (text_part.has_more) {
        add_continue_key(panel, true);
    } else {
        add_answers(panel, play, top, height);
    }
    return text_part.has_more;
}

// ---- Menus ----

enum {
    OPTION_WIDTH = 168,
    MAX_OPTION_PITCH = 40, // The pitch is the distance from one option to the next.
    PITCH_PER_GAP = 8,
    HEADING_TOP = 3,
    ASK_NEW_GAME_TOP = 30,
    WARNING_HEIGHT = 15,
};

// Adds one option's key. The page from `y` down is divided into `rows` rows.
static KeyFace add_option(TouchPanel *panel, const Menu *menu, int32_t row, int32_t rows,
                          int32_t width) {
    const PageBuilder *builder = &panel->builder;
    const int32_t room = builder->height - builder->y;
    const int32_t pitch = min_i32(room / rows, MAX_OPTION_PITCH);
    const int32_t top = builder->y + (room - rows * pitch) / 2 + row * pitch;
    const TouchArea area = {.x = (int16_t)((DUAL_SCREEN_WIDTH - width) / 2),
                            .y = (int16_t)top,
                            .width = (int16_t)width,
                            .height = (int16_t)(pitch - pitch / PITCH_PER_GAP),
                            .action = (TouchAction)(TOUCH_FIRST_OPTION + row)};
    return touch_panel_add_key(panel, area, row == menu->selected);
}

static void add_menu(TouchPanel *panel, const Menu *menu) {
    int32_t width = OPTION_WIDTH;
    for (uint32_t i = 0; i < menu->count; i++) {
        const int32_t needed =
            builder_label_width(&panel->builder, menu->options[i]) + PAGE_SIDE_MARGIN;
        width = needed > width && needed < DUAL_SCREEN_WIDTH ? needed : width;
    }
    for (int32_t row = 0; row < menu->count; row++) {
        touch_panel_add_label(panel, add_option(panel, menu, row, menu->count, width),
                              menu->options[row]);
    }
}

static void add_heading(PageBuilder *builder, PackLabel label) {
    builder->y = HEADING_TOP;
    builder_add_heading(builder, label, PACK_COLOUR_TEXT);
    builder->y = PANEL_HEADER_HEIGHT + 1;
    builder->height -= HEADING_TOP;
}

static void add_ask_new_game(TouchPanel *panel, const Menu *menu) {
    panel->builder.y = ASK_NEW_GAME_TOP;
    builder_add_heading(&panel->builder, LABEL_ASK_NEW_GAME, PACK_COLOUR_TEXT);
    builder_add_heading(&panel->builder, LABEL_PROGRESS_WILL_BE_LOST, PACK_COLOUR_DIM_TEXT);
    panel->builder.height -= PANEL_MARGIN;
    add_menu(panel, menu);
}

static void add_level_list(TouchPanel *panel, const Play *play) {
    const Menu *menu = &play->menu;
    touch_panel_add_header_key(panel, (DUAL_SCREEN_WIDTH - LEVEL_LIST_WIDTH) / 2, BUTTON_UNDO,
                               ICON_BACK);
    PageBuilder corner = panel->builder;
    corner.width += LEVEL_LIST_WIDTH - SMALL_KEY_WIDTH; // This centres it opposite that key.
    corner.y = PANEL_COUNTER_TOP;
    level_list_add_counter(&corner, menu);
    add_heading(&panel->builder, LABEL_LEVELS);
    for (int32_t row = 0; row < menu->count; row++) {
        const KeyFace face = add_option(
            panel, menu, row, level_list_row_count(panel->builder.pack, menu), LEVEL_LIST_WIDTH);
        level_list_add_row_text(&panel->builder, menu, (uint32_t)row, &play->slots,
                                (RowStyle){key_face_baseline(face), face.text_colour});
    }
}

// The warning goes at the bottom, and the rest of the page then ends above it.
void lower_pages_add_warning(PageBuilder *builder) {
    builder->height -= WARNING_HEIGHT;
    page_add_box(builder->page, 0, builder->height, DUAL_SCREEN_WIDTH, WARNING_HEIGHT,
                 PACK_COLOUR_TEXT);
    PageBuilder footer = *builder;
    footer.y = builder->height;
    builder_add_paragraph(&footer, pack_label(builder->pack, LABEL_CANNOT_SAVE), WARNING_HEIGHT, 1,
                          PACK_COLOUR_BACKGROUND);
}

bool lower_pages_compose(TouchPanel *panel, const Play *play, bool cannot_save) {
    if (cannot_save && (play->scene == SCENE_TITLE || play->scene == SCENE_PAUSE)) {
        lower_pages_add_warning(&panel->builder);
    }
    switch (play->scene) {
    case SCENE_MESSAGE:
    case SCENE_SUCCESS:
    case SCENE_FAILURE:
        return add_message(panel, play);
    case SCENE_QUESTION:
        return add_question(panel, play);
    case SCENE_CREDITS:
        return add_credits(panel, play);
    case SCENE_TITLE:
        builder_add_control_hints(&panel->builder);
        add_menu(panel, &play->menu);
        break;
    case SCENE_ASK_NEW_GAME:
        add_ask_new_game(panel, &play->menu);
        break;
    case SCENE_PAUSE:
        add_heading(&panel->builder, LABEL_PAUSED);
        add_menu(panel, &play->menu);
        break;
    case SCENE_LEVEL_LIST:
        add_level_list(panel, play);
        break;
    default:
        pages_ending(text_area(panel));
        add_continue_key(panel, false);
    }
    return false;
}
