// The credits, from the title's menu.
#include "tests/play/console.h"

enum {
    MOST_LINES = 40,
    NOWHERE = 1000,
};

static Console *open_credits(const char *prelude, uint16_t width, uint16_t height) {
    const Cartridge *cartridge = cartridge_make((Recipe){.prelude = prelude, .levels = "PG"});
    Console *console = switch_on_with_screen(cartridge, NULL, width, height);
    tap(console, "dx");
    assert_int_equal(console->play.scene, SCENE_CREDITS);
    return console;
}

static void only_a_game_with_credits_offers_them(void **state) {
    (void)state;
    const Recipe empty = {.prelude = "credits", .levels = "PG"};
    assert_false(page_has(switch_on(cartridge_make(empty), NULL), LABEL_SHOW_CREDITS));
    for (const char *button = "xzm"; *button; button++) {
        Console *console = open_credits("credits Ana (and friends :)", 240, 160);
        assert_string_equal(console->cartridge->game->messages[0], "Ana (and friends :)");
        tap(console, (char[]){'r', 'l', *button, 0});
        assert_int_equal(console->play.scene, SCENE_TITLE);
    }
}

static bool shows_line(const Console *console, uint32_t line) {
    const Page *page = &console->play.screen.page;
    const PackList letters = pack_message(console->cartridge->pack, line)->letters;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT && item->content.at == letters.at && letters.count > 0) {
            return item->y > 0 && item->y * page->zoom < console->canvas.height;
        }
    }
    return false;
}

// Turns every page, and notes the one that each line is on.
static void find_pages(Console *console, uint32_t count, uint32_t *pages) {
    for (uint32_t line = 0; line < count; line++) {
        pages[line] = NOWHERE;
    }
    for (uint32_t page = 0; console->play.scene == SCENE_CREDITS; page++) {
        uint32_t shown = 0;
        for (uint32_t line = 0; line < count; line++) {
            if (shows_line(console, line)) {
                assert_int_equal(pages[line], NOWHERE);
                pages[line] = page;
                shown++;
            }
        }
        assert_true(shown > 0);
        tap(console, page > 0 ? "lrx" : "x");
    }
}

static void every_line_is_shown_once_and_short_groups_stay_together(void **state) {
    (void)state;
    for (uint32_t trial = 0, seed = 9; trial < 30; trial++) {
        const uint32_t count = 1 + random_below(&seed, MOST_LINES);
        bool is_empty[MOST_LINES + 2] = {0};
        const char *prelude = "";
        for (uint32_t line = 0; line < count; line++) {
            is_empty[line] = line > 0 && random_below(&seed, 3) == 0;
            prelude = arena_format(test_arena(),
                                   is_empty[line] ? "%scredits\n" : "%scredits Name\n", prelude);
        }
        uint32_t pages[MOST_LINES];
        find_pages(open_credits(prelude, 240, trial % 2 ? 160 : 720), count, pages);
        for (uint32_t line = 0; line < count; line++) {
            assert_int_equal(pages[line] == NOWHERE, is_empty[line]);
            const bool starts_pair = line > 0 && line + 1 < count && is_empty[line - 1] &&
                                     !is_empty[line] && !is_empty[line + 1] && is_empty[line + 2];
            assert_true(!starts_pair || pages[line] == pages[line + 1]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_game_with_credits_offers_them),
        cmocka_unit_test(every_line_is_shown_once_and_short_groups_stay_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
