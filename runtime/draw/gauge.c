#include "runtime/draw/gauge.h"

#include "format/art.h"

enum {
    INSET = 2, // the frame, and a gap inside it
    LOW_SHARE = 4,
};

int32_t gauge_fill(uint32_t left, uint32_t limit, int32_t pixels) {
    const int32_t share = (int32_t)(left * (uint32_t)pixels / limit);
    return share > 0 ? share : left > 0;
}

uint8_t gauge_colour(uint32_t left, uint32_t limit) {
    return left * LOW_SHARE > limit ? PACK_COLOUR_GOOD : PACK_COLOUR_BAD;
}

void gauge_add(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t left,
               uint32_t limit) {
    page_add_box(page, x + 1, y, width - 2, 1, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + 1, y + height - 1, width - 2, 1, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x, y + 1, 1, height - 2, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + width - 1, y + 1, 1, height - 2, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + INSET, y + INSET, gauge_fill(left, limit, width - 2 * INSET),
                 height - 2 * INSET, gauge_colour(left, limit));
}

void gauge_add_change(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                      uint32_t before, uint32_t left, uint32_t limit) {
    const bool grows = left > before;
    const int32_t from = gauge_fill(grows ? before : left, limit, width - 2 * INSET);
    const int32_t to = gauge_fill(grows ? left : before, limit, width - 2 * INSET);
    page_add_box(page, x + INSET + from, y + INSET, to - from, height - 2 * INSET,
                 grows ? gauge_colour(left, limit) : PACK_COLOUR_BACKGROUND);
}
