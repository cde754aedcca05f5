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
    SHORT_GAUGE = 60, // its width beside the author's text
    CAP_TOP = 3,
    CAP_HEIGHT = 11,
    CAP_PADDING = 3,
    ADVICE_GAP = 9,
};

typedef struct {
    const Pack *pack;
    Page page;
    int32_t left; // the space between these two is still free
    int32_t right;
} Strip;

StatusLine status_describe(const Screen *screen, const Engine *engine) {
    StatusLine line = {.tally = engine_tally(engine)};
    if (screen->kind == SCREEN_BOARD && engine->level->move_limit) {
        line.move_limit = engine->level->move_limit;
        line.moves_left = engine_moves_left(engine);
        line.is_stuck = engine_is_stuck(engine);
        line.names_keyboard = screen->names_keyboard;
    }
    return line;
}

static PackList label(const Strip *strip, uint32_t name) {
    return pack_label(strip->pack, (PackLabel)name)->letters;
}

static void add_text(Strip *strip, int32_t x, PackList letters, uint8_t colour) {
    const PageItem item = {.kind = PAGE_TEXT, .colour = colour, .scale = 1, .content = letters};
    page_add(&strip->page, item, x, BASELINE);
}

static void add_on_left(Strip *strip, PackList letters, uint8_t colour) {
    add_text(strip, strip->left, letters, colour);
    strip->left += text_width(strip->pack, letters);
}

static void add_on_right(Strip *strip, PackList letters) {
    strip->right -= text_width(strip->pack, letters);
    add_text(strip, strip->right, letters, PACK_COLOUR_TEXT);
}

static void add_number(Strip *strip, uint32_t number) {
    do {
        add_on_right(strip, text_digit(strip->pack, number % 10));
        number /= 10;
    } while (number);
}

static void add_way_out(Strip *strip, PackList key, PackLabel meaning) {
    const int32_t width = text_width(strip->pack, key) - 1 + 2 * CAP_PADDING;
    const int32_t x = strip->left + ADVICE_GAP;
    page_add_box(&strip->page, x + 1, CAP_TOP, width - 2, CAP_HEIGHT, PACK_COLOUR_TEXT);
    page_add_box(&strip->page, x, CAP_TOP + 1, width, CAP_HEIGHT - 2, PACK_COLOUR_TEXT);
    add_text(strip, x + CAP_PADDING, key, PACK_COLOUR_BACKGROUND);
    strip->left = x + width + CAP_PADDING;
    add_on_left(strip, label(strip, meaning), PACK_COLOUR_TEXT);
}

static void add_advice(Strip *strip, bool names_keyboard) {
    add_on_left(strip, label(strip, LABEL_NO_MOVES), PACK_COLOUR_BAD);
    if (!(strip->pack->flags & PACK_NO_UNDO)) {
        add_way_out(strip, label(strip, names_keyboard ? LABEL_KEYBOARD_UNDO : LABEL_KEY_UNDO),
                    LABEL_HINT_UNDO);
    }
    if (!(strip->pack->flags & PACK_NO_RESTART)) {
        add_way_out(strip,
                    label(strip, names_keyboard ? LABEL_KEYBOARD_RESTART : LABEL_KEY_RESTART),
                    LABEL_HINT_RESTART);
    }
    strip->left += MARGIN;
}

// The number is given as much space as the limit's digits need, so that the gauge never shifts.
static int32_t gauge_end(const Strip *strip, uint32_t limit) {
    int32_t end = strip->right - MARGIN;
    for (; limit; limit /= 10) {
        end -= text_width(strip->pack, text_digit(strip->pack, 0));
    }
    return end;
}

// This applies only while there are moves left.
static int32_t gauge_start(const Strip *strip, int32_t end) {
    return strip->pack->flags & PACK_STATUS_TEXT
               ? end - SHORT_GAUGE
               : 2 * MARGIN + text_width(strip->pack, label(strip, LABEL_MOVES));
}

static void add_moves_left(Strip *strip, const StatusLine *line) {
    const int32_t end = gauge_end(strip, line->move_limit);
    int32_t start = gauge_start(strip, end);
    add_number(strip, line->moves_left);
    if (line->is_stuck) {
        add_advice(strip, line->names_keyboard);
        start = strip->left + MARGIN;
    } else if (!(strip->pack->flags & PACK_STATUS_TEXT)) {
        add_on_left(strip, label(strip, LABEL_MOVES), PACK_COLOUR_DIM_TEXT);
    }
    if (end - start > GAUGE_HEIGHT) {
        gauge_add(&strip->page, start, GAUGE_TOP, end - start, GAUGE_HEIGHT, line->moves_left,
                  line->move_limit);
    }
    strip->right = start - MARGIN;
}

static void start_strip(Strip *strip, const Pack *pack, Canvas canvas) {
    strip->pack = pack;
    strip->page.zoom = canvas.height / STATUS_HEIGHT;
    strip->page.item_count = 0;
    strip->left = MARGIN;
    strip->right = canvas.width / strip->page.zoom - MARGIN;
}

void status_draw(const Pack *pack, const StatusLine *line, Canvas canvas) {
    Strip strip;
    start_strip(&strip, pack, canvas);
    if (line->move_limit) {
        add_moves_left(&strip, line);
    } else if (pack->flags & PACK_STEP_COUNTER) {
        add_number(&strip, line->tally.steps);
        add_on_right(&strip, label(&strip, LABEL_STEPS));
        strip.right -= 2 * MARGIN;
    }
    if (line->tally.status != NO_STATUS && !line->is_stuck) {
        PackList letters = pack_message(pack, line->tally.status)->letters;
        add_text(&strip, MARGIN, text_take_line(pack, &letters, strip.right - MARGIN).letters,
                 PACK_COLOUR_TEXT);
    }
    page_draw(pack, &strip.page, canvas);
}

static bool differs_only_in_moves(const StatusLine *before, const StatusLine *line) {
    const uint32_t limit = line->move_limit;
    return limit && limit == before->move_limit && line->tally.status == before->tally.status &&
           !line->is_stuck && !before->is_stuck &&
           gauge_colour(line->moves_left, limit) == gauge_colour(before->moves_left, limit);
}

static uint32_t pieces_under(const PageItem *box) {
    const uint32_t first = (uint32_t)box->x / STATUS_PIECE;
    const uint32_t last = (uint32_t)(box->x + box->box.width) / STATUS_PIECE;
    return (2U << last) - (1U << first);
}

// This is not inlined, because the GBA's stack has no room for both its page and status_draw()'s.
__attribute__((noinline)) static uint32_t
retouch_moves_left(const Pack *pack, uint32_t before, const StatusLine *line, Canvas canvas) {
    Strip strip;
    start_strip(&strip, pack, canvas);
    const int32_t end = gauge_end(&strip, line->move_limit);
    const int32_t start = gauge_start(&strip, end);
    gauge_add_change(&strip.page, start, GAUGE_TOP, end - start, GAUGE_HEIGHT, before,
                     line->moves_left, line->move_limit);
    page_add_box(&strip.page, end + MARGIN, 0, strip.right - end - MARGIN, STATUS_HEIGHT,
                 PACK_COLOUR_BACKGROUND);
    add_number(&strip, line->moves_left);
    page_draw_over(pack, &strip.page, canvas);
    return pieces_under(&strip.page.items[0]) | pieces_under(&strip.page.items[1]);
}

uint32_t status_update(const Pack *pack, const StatusLine *before, const StatusLine *line,
                       Canvas canvas) {
    if (differs_only_in_moves(before, line)) {
        return retouch_moves_left(pack, before->moves_left, line, canvas);
    }
    status_draw(pack, line, canvas);
    return UINT32_MAX;
}
