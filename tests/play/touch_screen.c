#include "tests/play/touch_screen.h"

enum {
    INTO_A_LETTER = 3,
    BRIEF_FRAMES = 4,
};

Touch touch_at_words(const HostGame *host, const PackString *words) {
    const Page *page = &host->dual.lower;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT && item->content.at == words->letters.at) {
            return (Touch){true, (uint8_t)(item->x + INTO_A_LETTER),
                           (uint8_t)(item->y - INTO_A_LETTER)};
        }
    }
    return (Touch){0};
}

Touch touch_at_label(const HostGame *host, PackLabel label) {
    return touch_at_words(host, pack_label(host->compiled->pack, label));
}

Touch touch_at_icon(const HostGame *host, Icon icon) {
    const Page *page = &host->dual.lower;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_ICON && item->scale == icon) {
            return (Touch){true, (uint8_t)item->x, (uint8_t)item->y};
        }
    }
    return (Touch){0};
}

bool lower_has(const HostGame *host, PackLabel label) {
    return touch_at_label(host, label).is_down;
}

void press_stylus(HostGame *host, Touch touch, uint32_t frames) {
    assert_true(touch.is_down);
    host->touch = touch;
    idle(host, frames);
}

void lift_stylus(HostGame *host) {
    host->touch = (Touch){0};
    idle(host, BRIEF_FRAMES);
}

void touch_briefly(HostGame *host, Touch touch) {
    press_stylus(host, touch, BRIEF_FRAMES);
    lift_stylus(host);
}

void touch_label(HostGame *host, PackLabel label) {
    touch_briefly(host, touch_at_label(host, label));
}

const uint8_t *lower_picture(const HostGame *host) {
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, DUAL_SCREEN_WIDTH * DUAL_SCREEN_HEIGHT / 2);
    page_draw(host->compiled->pack, &host->dual.lower,
              (Canvas){pairs, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
    return (const uint8_t *)pairs;
}
