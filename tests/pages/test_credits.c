// The credits, from the title's menu.
#include "tests/play/host_game.h"

enum {
    MOST_LINES = 40,
    NOWHERE = 1000,
};

static HostGame *open_credits(const char *prelude, uint16_t width, uint16_t height) {
    const CompiledGame *compiled =
        compile_play_game((PlayGameSpec){.prelude = prelude, .levels = "PG"});
    HostGame *host = host_start_with_screen(compiled, NULL, width, height);
    tap(host, "dx");
    assert_int_equal(host->play.scene, SCENE_CREDITS);
    return host;
}

static void only_a_game_with_credits_offers_them(void **state) {
    (void)state;
    const PlayGameSpec empty = {.prelude = "credits", .levels = "PG"};
    assert_false(page_has(host_start(compile_play_game(empty), NULL), LABEL_SHOW_CREDITS));
    for (const char *button = "xzm"; *button; button++) {
        HostGame *host = open_credits("credits Ana (and friends :)", 240, 160);
        assert_string_equal(host->compiled->game->messages[0], "Ana (and friends :)");
        tap(host, (char[]){'r', 'l', *button, 0});
        assert_int_equal(host->play.scene, SCENE_TITLE);
    }
}

static bool shows_line(const HostGame *host, uint32_t line) {
    const Page *page = &host->play.screen.page;
    const PackList letters = pack_message(host->compiled->pack, line)->letters;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT && item->content.at == letters.at && letters.count > 0) {
            return item->y > 0 && item->y * page->zoom < host->canvas.height;
        }
    }
    return false;
}

// Turns every page, and notes the one that each line is on.
static void find_pages(HostGame *host, uint32_t count, uint32_t *pages) {
    for (uint32_t line = 0; line < count; line++) {
        pages[line] = NOWHERE;
    }
    for (uint32_t page = 0; host->play.scene == SCENE_CREDITS; page++) {
        uint32_t shown = 0;
        for (uint32_t line = 0; line < count; line++) {
            if (shows_line(host, line)) {
                assert_int_equal(pages[line], NOWHERE);
                pages[line] = page;
                shown++;
            }
        }
        assert_true(shown > 0);
        tap(host, page > 0 ? "lrx" : "x");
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
