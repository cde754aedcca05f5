// Lays the status line out as a page, working inwards from both ends, and then paints that page.
#include "runtime/draw/status.h"

#include "format/art.h"
#include "runtime/draw/page.h"
#include "runtime/draw/text.h"

enum {
    MARGIN = 4,
    BASELINE = 12,
    GAUGE_TOP = 4,
    GAUGE_HEIGHT = 9,
    SHORT_GAUGE_WIDTH = 60, // its width beside the author's text
    KEYCAP_TOP = 3,
    KEYCAP_HEIGHT = 11,
    KEYCAP_PADDING = 3,
    HINT_GAP = 9,
};

typedef struct {
    const Pack *pack;
    Page page;
    int32_t left; // the space between these two is still free
    int32_t right;
} StatusLayout;

StatusLine status_describe(const Screen *screen, const GameState *game) {
    StatusLine line = {.scalars = game_scalars(game)};
    if (screen->kind == SCREEN_BOARD && game->level->move_limit) {
        line.move_limit = game->level->move_limit;
        line.moves_left = game_moves_left(game);
        line.is_stuck = game_is_stuck(game);
        line.names_keyboard = screen->names_keyboard;
    }
    return line;
}

static PackList label(const StatusLayout *layout, uint32_t name) {
    return pack_label(layout->pack, (PackLabel)name)->letters;
}

static void add_on_left(StatusLayout *layout, PackList letters, uint8_t colour) {
    page_add_text(&layout->page, layout->left, BASELINE, letters, 1, colour);
    layout->left += text_width(layout->pack, letters);
}

static void add_on_right(StatusLayout *layout, PackList letters) {
    layout->right -= text_width(layout->pack, letters);
    page_add_text(&layout->page, layout->right, BASELINE, letters, 1, PACK_COLOUR_TEXT);
}

static void add_number(StatusLayout *layout, uint32_t number) {
    do {
        add_on_right(layout, text_digit(layout->pack, number % 10));
        number /= 10;
    } while (number);
}

static void add_key_hint(StatusLayout *layout, PackList key, PackLabel meaning) {
    const int32_t width = text_width(layout->pack, key) - 1 + 2 * KEYCAP_PADDING;
    const int32_t x = layout->left + HINT_GAP;
    page_add_rounded_box(&layout->page, x, KEYCAP_TOP, width, KEYCAP_HEIGHT, PACK_COLOUR_TEXT);
    page_add_text(&layout->page, x + KEYCAP_PADDING, BASELINE, key, 1, PACK_COLOUR_BACKGROUND);
    layout->left = x + width + KEYCAP_PADDING;
    add_on_left(layout, label(layout, meaning), PACK_COLOUR_TEXT);
}

static void add_stuck_hints(StatusLayout *layout, bool names_keyboard) {
    add_on_left(layout, label(layout, LABEL_NO_MOVES), PACK_COLOUR_BAD);
    if (!(layout->pack->flags & PACK_NO_UNDO)) {
        add_key_hint(layout, label(layout, names_keyboard ? LABEL_KEYBOARD_UNDO : LABEL_KEY_UNDO),
                     LABEL_HINT_UNDO);
    }
    if (!(layout->pack->flags & PACK_NO_RESTART)) {
        add_key_hint(layout,
                     label(layout, names_keyboard ? LABEL_KEYBOARD_RESTART : LABEL_KEY_RESTART),
                     LABEL_HINT_RESTART);
    }
    layout->left += MARGIN;
}

// The number is given as much space as the limit's digits need, so that the gauge never shifts.
static int32_t gauge_end(const StatusLayout *layout, uint32_t limit) {
    int32_t end = layout->right - MARGIN;
    for (; limit; limit /= 10) {
        end -= text_width(layout->pack, text_digit(layout->pack, 0));
    }
    return end;
}

// This applies only while there are moves left.
static int32_t gauge_start(const StatusLayout *layout, int32_t end) {
    return layout->pack->flags & PACK_STATUS_TEXT
               ? end - SHORT_GAUGE_WIDTH
               : 2 * MARGIN + text_width(layout->pack, label(layout, LABEL_MOVES));
}

static void add_moves_left(StatusLayout *layout, const StatusLine *line) {
    const int32_t end = gauge_end(layout, line->move_limit);
    int32_t start = gauge_start(layout, end);
    add_number(layout, line->moves_left);
    if (line->is_stuck) {
        add_stuck_hints(layout, line->names_keyboard);
        start = layout->left + MARGIN;
    } else if (!(layout->pack->flags & PACK_STATUS_TEXT)) {
        add_on_left(layout, label(layout, LABEL_MOVES), PACK_COLOUR_DIM_TEXT);
    }
    if (end - start > GAUGE_HEIGHT) {
        gauge_add(&layout->page, start, GAUGE_TOP, end - start, GAUGE_HEIGHT, line->moves_left,
                  line->move_limit);
    }
    layout->right = start - MARGIN;
}

static void start_layout(StatusLayout *layout, const Pack *pack, Canvas canvas) {
    layout->pack = pack;
    layout->page.zoom = canvas.height / STATUS_HEIGHT;
    layout->page.item_count = 0;
    layout->left = MARGIN;
    layout->right = canvas.width / layout->page.zoom - MARGIN;
}

void status_draw(const Pack *pack, const StatusLine *line, Canvas canvas) {
    StatusLayout layout;
    start_layout(&layout, pack, canvas);
    if (line->move_limit) {
        add_moves_left(&layout, line);
    } else if (pack->flags & PACK_STEP_COUNTER) {
        add_number(&layout, line->scalars.steps);
        add_on_right(&layout, label(&layout, LABEL_STEPS));
        layout.right -= 2 * MARGIN;
    }
    if (line->scalars.status != NO_STATUS && !line->is_stuck) {
        PackList letters = pack_message(pack, line->scalars.status)->letters;
        page_add_text(&layout.page, MARGIN, BASELINE,
                      text_take_line(pack, &letters, layout.right - MARGIN).letters, 1,
                      PACK_COLOUR_TEXT);
    }
    page_draw(pack, &layout.page, canvas);
}

static bool differs_only_in_moves(const StatusLine *before, const StatusLine *line) {
    const uint32_t limit = line->move_limit;
    return limit && limit == before->move_limit && line->scalars.status == before->scalars.status &&
           !line->is_stuck && !before->is_stuck &&
           gauge_colour(line->moves_left, limit) == gauge_colour(before->moves_left, limit);
}

static uint32_t segments_under(const PageItem *box) {
    const uint32_t first = (uint32_t)box->x / STATUS_SEGMENT_WIDTH;
    const uint32_t last = (uint32_t)(box->x + box->box.width) / STATUS_SEGMENT_WIDTH;
    return (2U << last) - (1U << first);
}

// This is not inlined, because the GBA's stack has no room for both its page and status_draw()'s.
__attribute__((noinline)) static uint32_t update_moves_left(const Pack *pack, uint32_t before,
                                                            const StatusLine *line, Canvas canvas) {
    StatusLayout layout;
    start_layout(&layout, pack, canvas);
    const int32_t end = gauge_end(&layout, line->move_limit);
    const int32_t start = gauge_start(&layout, end);
    gauge_add_change(&layout.page, start, GAUGE_TOP, end - start, GAUGE_HEIGHT, before,
                     line->moves_left, line->move_limit);
    page_add_box(&layout.page, end + MARGIN, 0, layout.right - end - MARGIN, STATUS_HEIGHT,
                 PACK_COLOUR_BACKGROUND);
    add_number(&layout, line->moves_left);
    page_draw_over(pack, &layout.page, canvas);
    return segments_under(&layout.page.items[0]) | segments_under(&layout.page.items[1]);
}

uint32_t status_update(const Pack *pack, const StatusLine *before, const StatusLine *line,
                       Canvas canvas) {
    if (differs_only_in_moves(before, line)) {
        return update_moves_left(pack, before->moves_left, line, canvas);
    }
    status_draw(pack, line, canvas);
    return UINT32_MAX;
}
