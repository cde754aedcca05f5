#include "runtime/draw/status.h"

#include "runtime/draw/page.h"
#include "runtime/draw/text.h"
#include "src/pack/format/art.h"

enum {
    MARGIN = 4,
    BASELINE = 12,
};

static void add_text(Page *page, int32_t x, PackList letters, uint8_t colour) {
    page->items[page->item_count++] = (PageItem){.kind = PAGE_TEXT,
                                                 .colour = colour,
                                                 .scale = 1,
                                                 .x = (int16_t)x,
                                                 .y = BASELINE,
                                                 .content = letters};
}

// From the right, as the digits come. Returns where it begins.
static int32_t add_steps(const Pack *pack, Page *page, int32_t right, uint32_t steps) {
    do {
        const PackList digit = text_digit(pack, steps % 10);
        right -= text_width(pack, digit);
        add_text(page, right, digit, PACK_COLOUR_TEXT);
        steps /= 10;
    } while (steps);
    const PackList label = pack_label(pack, LABEL_STEPS)->letters;
    right -= text_width(pack, label);
    add_text(page, right, label, PACK_COLOUR_TEXT);
    return right - 2 * MARGIN;
}

void status_draw(const Pack *pack, Tally tally, Canvas strip) {
    Page page;
    page.zoom = strip.height / STATUS_HEIGHT;
    page.item_count = 0;
    int32_t right = strip.width / page.zoom - MARGIN;
    if (pack->flags & PACK_STEP_COUNTER) {
        right = add_steps(pack, &page, right, tally.steps);
    }
    if (tally.status != NO_STATUS) {
        PackList letters = pack_message(pack, tally.status)->letters;
        add_text(&page, MARGIN, text_take_line(pack, &letters, right - MARGIN).letters,
                 PACK_COLOUR_TEXT);
    }
    page_draw(pack, &page, strip);
}
