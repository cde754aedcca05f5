// What a window adds to a console: a pointer, a screen that changes size, and a keyboard's names.
#include "format/art.h"
#include "runtime/play/play.h"
#include "tests/play/host_game.h"

static void click(HostGame *host, int32_t x, int32_t y) {
    play_pointer_click(&host->play, x, y);
    idle(host, 2);
}

static void click_cell(HostGame *host, int32_t column, int32_t row) {
    const View *view = &host->play.screen.view;
    const int32_t size = view->cell_size;
    click(host, view->x + column * size, view->y + row * size + size - 1);
}

static int32_t baseline_of(const HostGame *host, PackLabel label) {
    const Page *page = &host->play.screen.page;
    const PageItem *item = page->items;
    assert_true(page_has(host, label));
    while (item->kind != PAGE_TEXT ||
           item->content.at != pack_label(host->compiled->pack, label)->letters.at) {
        item++;
    }
    return item->y * page->zoom;
}

static void a_click_steps_towards_its_cell_and_acts_on_the_player(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){
        .rules = "[ action Player ] -> [ Player Heart ]", .levels = open_level(9, 7, 4, 3)});
    click_cell(host, 8, 1);
    assert_true(board_has(host, "player", 5, 3));
    click_cell(host, 5, 2);
    assert_true(board_has(host, "player", 5, 2));
    click(host, -50, 80);
    click_cell(host, 3, 6);
    assert_true(board_has(host, "player", 4, 3));
    assert_false(board_has(host, "heart", 4, 3));
    click_cell(host, 4, 3);
    assert_true(board_has(host, "heart", 4, 3));
}

static void menus_follow_the_pointer_and_ignore_clicks_beside_them(void **state) {
    (void)state;
    HostGame *host = host_start_with_screen(
        compile_play_game((PlayGameSpec){.levels = "message Hello\n\nP..G"}), NULL, 720, 480);
    click(host, 5, baseline_of(host, LABEL_NEW_GAME));
    click(host, 360, 2);
    assert_int_equal(host->play.scene, SCENE_TITLE);
    click(host, 360, baseline_of(host, LABEL_NEW_GAME));
    assert_message(host, "Hello");
    click(host, 5, 5);
    tap(host, "rm");
    play_pointer_move(&host->play, 360, baseline_of(host, LABEL_QUIT));
    assert_int_equal(selected_option(host), LABEL_QUIT);
    click(host, 360, baseline_of(host, LABEL_UNDO_MOVE));
    assert_int_equal(host->play.scene, SCENE_BOARD);
    assert_int_equal(player_x(host), 0);
}

static void a_resized_screen_equals_one_that_began_at_that_size(void **state) {
    (void)state;
    const CompiledGame *compiled =
        compile_play_game((PlayGameSpec){.levels = "message Hello\n\nP..G"});
    static const char *const walks[] = {"", "x", "xxr", "xxrm"};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        HostGame *host = host_start(compiled, NULL);
        tap(host, walks[i]);
        const uint8_t *expected = picture(host);
        host = host_start_with_screen(compiled, NULL, 700, 500);
        tap(host, walks[i]);
        play_resize(&host->play, 240, 160);
        host->canvas.width = 240;
        host->canvas.height = 160;
        assert_memory_equal(picture(host), expected, (size_t)240 * 160);
    }
}

static void hints_name_the_keys_of_the_device_in_use(void **state) {
    (void)state;
    HostGame *host = host_start(compile_play_game((PlayGameSpec){.levels = "P..G"}), NULL);
    assert_true(page_has(host, LABEL_KEY_MENU));
    play_set_key_names(&host->play, KEYS_OF_KEYBOARD);
    assert_true(page_has(host, LABEL_KEYBOARD_MENU));
    assert_true(page_has(host, LABEL_KEYBOARD_UNDO));
    assert_false(page_has(host, LABEL_KEY_MENU));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_steps_towards_its_cell_and_acts_on_the_player),
        cmocka_unit_test(menus_follow_the_pointer_and_ignore_clicks_beside_them),
        cmocka_unit_test(a_resized_screen_equals_one_that_began_at_that_size),
        cmocka_unit_test(hints_name_the_keys_of_the_device_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
