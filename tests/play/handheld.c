#include "tests/play/handheld.h"

enum {
    INTO_A_LETTER = 3,
    BRIEF_FRAMES = 4,
};

Touch touch_at_words(const Console *console, const PackString *words) {
    const Page *page = &console->dual.lower;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT && item->content.at == words->letters.at) {
            return (Touch){true, (uint8_t)(item->x + INTO_A_LETTER),
                           (uint8_t)(item->y - INTO_A_LETTER)};
        }
    }
    return (Touch){0};
}

Touch touch_at_label(const Console *console, PackLabel label) {
    return touch_at_words(console, pack_label(console->cartridge->pack, label));
}

Touch touch_at_icon(const Console *console, Icon icon) {
    const Page *page = &console->dual.lower;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_ICON && item->scale == icon) {
            return (Touch){true, (uint8_t)item->x, (uint8_t)item->y};
        }
    }
    return (Touch){0};
}

bool lower_has(const Console *console, PackLabel label) {
    return touch_at_label(console, label).is_down;
}

void press_stylus(Console *console, Touch touch, uint32_t frames) {
    assert_true(touch.is_down);
    console->touch = touch;
    idle(console, frames);
}

void lift_stylus(Console *console) {
    console->touch = (Touch){0};
    idle(console, BRIEF_FRAMES);
}

void touch_briefly(Console *console, Touch touch) {
    press_stylus(console, touch, BRIEF_FRAMES);
    lift_stylus(console);
}

void touch_label(Console *console, PackLabel label) {
    touch_briefly(console, touch_at_label(console, label));
}

const uint8_t *lower_picture(const Console *console) {
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, DUAL_SCREEN_WIDTH * DUAL_SCREEN_HEIGHT / 2);
    page_draw(console->cartridge->pack, &console->dual.lower,
              (Canvas){pairs, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
    return (const uint8_t *)pairs;
}
