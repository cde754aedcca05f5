// Lettering and the layout of pages, judged by their pictures.
#include <string.h>

#include "format/art.h"
#include "runtime/draw/text.h"
#include "src/assets/text_colours.h"
#include "tests/play/host_game.h"

enum {
    PIXELS = 240 * 160,
};

static const CompiledGame *game_with_message(const char *text) {
    return compile_play_game(
        (PlayGameSpec){.levels = arena_format(test_arena(), "message %s\n\nP", text)});
}

static HostGame *reading(const char *text) {
    HostGame *host = host_start(game_with_message(text), NULL);
    tap(host, "x");
    return host;
}

static const char *repeated(const char *text, uint32_t times) {
    char *all = arena_alloc(test_arena(), strlen(text) * times + 1);
    for (size_t i = 0; i < strlen(text) * times; i++) {
        all[i] = text[i % strlen(text)];
    }
    return all;
}

static uint32_t ink_in(HostGame *host) {
    const uint8_t *pixels = picture(host);
    uint32_t ink = 0;
    for (uint32_t i = 0; i < (uint32_t)host->canvas.width * host->canvas.height; i++) {
        ink += pixels[i] == PACK_COLOUR_TEXT;
    }
    return ink;
}

static void assert_same_look(const char *first, const char *second) {
    const uint8_t *expected = picture(reading(first));
    const uint8_t *actual = picture(reading(second));
    assert_memory_equal(actual, expected, PIXELS);
}

static void combining_accents_look_like_precomposed_ones(void **state) {
    (void)state;
    assert_same_look("caf\u00E9 \u00D1 \u0439", "cafe\u0301 N\u0303 \u0438\u0306");
    assert_same_look("\u1EC7 \u1EC7", "e\u0323\u0302 e\u0302\u0323");
    assert_same_look("\u304C \uD55C", "\u304B\u3099 \u1112\u1161\u11AB");
    assert_same_look("\u2764", "\u2764\uFE0F");
}

static void an_accent_with_no_precomposed_form_does_not_touch_its_letter(void **state) {
    (void)state;
    const uint32_t letter = ink_in(reading("Q"));
    const uint32_t on_capital = ink_in(reading("Q\u0303")) - letter;
    const uint32_t small_letter = ink_in(reading("x"));
    assert_true(on_capital > 0);
    assert_int_equal(ink_in(reading("x\u0303")) - small_letter, on_capital);
}

static void many_scripts_have_glyphs(void **state) {
    (void)state;
    const CompiledGame *compiled =
        game_with_message("Ωμέγα Привет かなカナ 漢字 这关 한글 ♥→★ \U0001F600");
    assert_int_equal(compiled->diagnostics.list.count, 0);
    assert_contains(pack_at(compiled->pack, pack_text(compiled->pack)->font_notice), "Unifont");
    assert_int_equal(pack_text(game_with_message("Ωμέγα Привет かな 漢字 한글")->pack)->font_notice,
                     0);
}

static void a_games_ideographs_are_all_one_size(void **state) {
    (void)state;
    const Pack *pack = game_with_message("这是。")->pack;
    assert_int_equal(text_width(pack, pack_message(pack, 0)->letters), 3 * 17);
    pack = game_with_message("是非。")->pack;
    assert_int_equal(text_width(pack, pack_message(pack, 0)->letters), 3 * 13);
}

static void a_character_without_a_glyph_is_warned_of_once(void **state) {
    (void)state;
    const CompiledGame *compiled = game_with_message("\U00013000 \U00013000");
    assert_int_equal(compiled->diagnostics.list.count, 1);
    assert_contains(compiled->diagnostics.list.items[0].message, "U+13000");
}

static void only_the_glyphs_in_use_are_packed(void **state) {
    (void)state;
    const uint32_t plain = pack_text(game_with_message("e")->pack)->glyphs.count;
    assert_int_equal(pack_text(game_with_message("e漢字漢字")->pack)->glyphs.count, plain + 2);
}

// Counting the text's pixels reveals anything that is cut off, overprinted or lost between pages.
static void assert_shown_whole(const char *piece, uint32_t times, uint16_t width, uint16_t height) {
    HostGame *host = host_start_with_screen(game_with_message(piece), NULL, width, height);
    tap(host, "x");
    const uint32_t expected = ink_in(host) * times;
    host = host_start_with_screen(game_with_message(repeated(piece, times)), NULL, width, height);
    uint32_t ink = 0;
    for (tap(host, "x"); host->play.scene == SCENE_MESSAGE; tap(host, "x")) {
        ink += ink_in(host);
    }
    assert_int_equal(ink, expected);
}

static void long_messages_lose_nothing_on_any_screen(void **state) {
    (void)state;
    static const char *const pieces[] = {"Wrap these words. ", "W", "「漢字」、です。",
                                         "한글 문장 "};
    static const uint16_t screens[][2] = {{240, 160}, {160, 128}, {256, 192}, {640, 480}};
    for (uint32_t i = 0; i < 4 * 4; i++) {
        assert_shown_whole(pieces[i % 4], 7, screens[i / 4][0], screens[i / 4][1]);
        assert_shown_whole(pieces[i % 4], 90, screens[i / 4][0], screens[i / 4][1]);
    }
}

static void assert_lines_are_multiples_of(const char *piece, uint32_t letters, uint32_t spaces) {
    const Page *page = &reading(repeated(piece, 20))->play.screen.page;
    uint32_t lines = 0;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT && item->colour == PACK_COLOUR_TEXT) {
            assert_int_equal((item->content.count + spaces) % letters, 0);
            lines++;
        }
    }
    assert_true(lines > 1);
}

static void lines_break_only_where_they_may(void **state) {
    (void)state;
    assert_lines_are_multiples_of("puzzle ", 7, 1);
    assert_lines_are_multiples_of("well-", 5, 0);
    assert_lines_are_multiples_of("「字」。", 4, 0);
}

static void undo_turns_back_a_page(void **state) {
    (void)state;
    HostGame *host = reading(repeated("Many words here. ", 60));
    const uint8_t *first = picture(host);
    assert_true(page_has(host, LABEL_HINT_MORE));
    tap(host, "xz");
    assert_memory_equal(picture(host), first, PIXELS);
}

static void a_title_of_any_length_leaves_room_for_the_menu(void **state) {
    (void)state;
    for (uint32_t words = 1; words < 100; words += 1 + words / 4) {
        const CompiledGame *compiled = compile_play_game((PlayGameSpec){
            .title = repeated("Title ", words),
            .prelude = arena_format(test_arena(), "author %s", repeated("Name ", words)),
            .levels = "P*",
        });
        const Page *page = &host_start(compiled, NULL)->play.screen.page;
        const int32_t hints_top = page->items[0].y - PAGE_ROW_HEIGHT;
        assert_in_range(page->items[page->item_count - 1].y, 0, hints_top - 4);
    }
}

static void unreadable_text_colours_are_mended(void **state) {
    (void)state;
    assert_int_equal(text_colours(0xDE65E2, 0x000000).text, 0xDE65E2);
    assert_in_range(text_colours(0x000000, 0x000000).text & 0xFF, 0x50, 0xFF);
    assert_in_range(text_colours(0xFFFFFF, 0xFFFFFF).dim & 0xFF, 0x00, 0x90);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(combining_accents_look_like_precomposed_ones),
        cmocka_unit_test(an_accent_with_no_precomposed_form_does_not_touch_its_letter),
        cmocka_unit_test(many_scripts_have_glyphs),
        cmocka_unit_test(a_games_ideographs_are_all_one_size),
        cmocka_unit_test(a_character_without_a_glyph_is_warned_of_once),
        cmocka_unit_test(only_the_glyphs_in_use_are_packed),
        cmocka_unit_test(long_messages_lose_nothing_on_any_screen),
        cmocka_unit_test(lines_break_only_where_they_may),
        cmocka_unit_test(undo_turns_back_a_page),
        cmocka_unit_test(a_title_of_any_length_leaves_room_for_the_menu),
        cmocka_unit_test(unreadable_text_colours_are_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
