// What a window adds to a console: a pointer, a screen that changes size, and a keyboard's names.
#include "format/art.h"
#include "runtime/play/play.h"
#include "tests/play/console.h"

static void click(Console *console, int32_t x, int32_t y) {
    play_pointer_click(&console->play, x, y);
    idle(console, 2);
}

static void click_cell(Console *console, int32_t column, int32_t row) {
    const View *view = &console->play.screen.view;
    const int32_t size = view->cell_size;
    click(console, view->x + column * size, view->y + row * size + size - 1);
}

static int32_t baseline_of(const Console *console, PackLabel label) {
    const Page *page = &console->play.screen.page;
    const PageItem *item = page->items;
    assert_true(page_has(console, label));
    while (item->kind != PAGE_TEXT ||
           item->content.at != pack_label(console->cartridge->pack, label)->letters.at) {
        item++;
    }
    return item->y * page->zoom;
}

static void a_click_steps_towards_its_cell_and_acts_on_the_player(void **state) {
    (void)state;
    Console *console = switch_on_in_level((Recipe){.rules = "[ action Player ] -> [ Player Heart ]",
                                                   .levels = open_level(9, 7, 4, 3)});
    click_cell(console, 8, 1);
    assert_true(board_has(console, "player", 5, 3));
    click_cell(console, 5, 2);
    assert_true(board_has(console, "player", 5, 2));
    click(console, -50, 80);
    click_cell(console, 3, 6);
    assert_true(board_has(console, "player", 4, 3));
    assert_false(board_has(console, "heart", 4, 3));
    click_cell(console, 4, 3);
    assert_true(board_has(console, "heart", 4, 3));
}

static void menus_follow_the_pointer_and_ignore_clicks_beside_them(void **state) {
    (void)state;
    Console *console = switch_on_with_screen(
        cartridge_make((Recipe){.levels = "message Hello\n\nP..G"}), NULL, 720, 480);
    click(console, 5, baseline_of(console, LABEL_NEW_GAME));
    click(console, 360, 2);
    assert_int_equal(console->play.scene, SCENE_TITLE);
    click(console, 360, baseline_of(console, LABEL_NEW_GAME));
    assert_message(console, "Hello");
    click(console, 5, 5);
    tap(console, "rm");
    play_pointer_move(&console->play, 360, baseline_of(console, LABEL_QUIT));
    assert_int_equal(selected_option(console), LABEL_QUIT);
    click(console, 360, baseline_of(console, LABEL_UNDO_MOVE));
    assert_int_equal(console->play.scene, SCENE_BOARD);
    assert_int_equal(player_x(console), 0);
}

static void a_resized_screen_equals_one_that_began_at_that_size(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_make((Recipe){.levels = "message Hello\n\nP..G"});
    static const char *const walks[] = {"", "x", "xxr", "xxrm"};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        Console *console = switch_on(cartridge, NULL);
        tap(console, walks[i]);
        const uint8_t *expected = picture(console);
        console = switch_on_with_screen(cartridge, NULL, 700, 500);
        tap(console, walks[i]);
        play_resize(&console->play, 240, 160);
        console->canvas.width = 240;
        console->canvas.height = 160;
        assert_memory_equal(picture(console), expected, (size_t)240 * 160);
    }
}

static void hints_name_the_keys_of_the_device_in_use(void **state) {
    (void)state;
    Console *console = switch_on(cartridge_make((Recipe){.levels = "P..G"}), NULL);
    assert_true(page_has(console, LABEL_KEY_MENU));
    play_set_key_names(&console->play, KEYS_OF_KEYBOARD);
    assert_true(page_has(console, LABEL_KEYBOARD_MENU));
    assert_true(page_has(console, LABEL_KEYBOARD_UNDO));
    assert_false(page_has(console, LABEL_KEY_MENU));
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
