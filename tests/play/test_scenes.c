// The way through a game: title, messages, levels, menu and ending.
#include "tests/play/console.h"

static const Recipe story = {
    .levels = "message Hello\nmessage\n\nP.G\n\nmessage Between\n\nP..G\n\nmessage Goodbye",
};

static void a_game_runs_from_title_to_ending(void **state) {
    (void)state;
    Battery battery = {0};
    Console *console = switch_on(cartridge_make(story), &battery);
    assert_true(page_has(console, LABEL_NEW_GAME));
    assert_false(page_has(console, LABEL_CONTINUE));
    tap(console, "x");
    assert_message(console, "Hello");
    tap(console, "x");
    assert_message(console, "");
    tap(console, "xrr");
    idle(console, SECOND / 4);
    assert_int_equal(player_x(console), 2); // the winning board stays a moment
    tap(console, "xx.");                    // and presses made then do not close what follows
    assert_message(console, "Between");
    tap(console, "x");
    assert_int_equal(level_shown(console), 2);
    tap(console, "rrr.");
    assert_message(console, "Goodbye");
    tap(console, "x");
    assert_true(page_has(console, LABEL_THE_END));
    tap(console, "x");
    assert_true(page_has(console, LABEL_NEW_GAME));
    assert_false(page_has(console, LABEL_CONTINUE));
}

static void a_game_of_messages_alone_can_be_read(void **state) {
    (void)state;
    Battery battery = {0};
    Console *console = switch_on(cartridge_make((Recipe){.levels = "message Only"}), &battery);
    tap(console, "xmx");
    assert_message(console, "Only");
    tap(console, "x");
    assert_true(page_has(console, LABEL_THE_END));
}

static void new_game_asks_before_it_erases(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_make(story);
    Battery battery = {0};
    tap(switch_on(cartridge, &battery), "xxxrr.x");
    Console *console = switch_on(cartridge, &battery);
    assert_int_equal(selected_option(console), LABEL_CONTINUE);
    tap(console, "ux");
    assert_int_equal(selected_option(console), LABEL_KEEP_PROGRESS);
    tap(console, "xx");
    assert_int_equal(level_shown(console), 2);

    console = switch_on(cartridge, &battery);
    tap(console, "uxdx");
    assert_message(console, "Hello");
    assert_false(page_has(switch_on(cartridge, &battery), LABEL_CONTINUE));
}

static void the_menu_undoes_restarts_and_quits(void **state) {
    (void)state;
    Console *console = switch_on_in_level((Recipe){.levels = "P.....G\n\nPG"});
    tap(console, "rrrm");
    assert_true(page_has(console, LABEL_LEVEL));
    tap(console, "m");
    assert_int_equal(player_x(console), 3);
    tap(console, "mdx");
    assert_int_equal(player_x(console), 2);
    tap(console, "mz"); // leaves the menu, and is no undo
    assert_int_equal(player_x(console), 2);
    tap(console, "mddx");
    assert_int_equal(player_x(console), 0);
    tap(console, "mux");
    assert_true(page_has(console, LABEL_NEW_GAME));
}

static void forbidden_controls_are_neither_offered_nor_obeyed(void **state) {
    (void)state;
    Console *console =
        switch_on_in_level((Recipe){.prelude = "noundo\nnorestart\nnoaction", .levels = "P.....G"});
    tap(console, "rrzs");
    assert_int_equal(player_x(console), 2);
    tap(console, "m");
    assert_false(page_has(console, LABEL_UNDO_MOVE) || page_has(console, LABEL_RESTART_LEVEL));
    tap(console, "dx");
    assert_true(page_has(console, LABEL_NEW_GAME) && page_has(console, LABEL_HINT_MOVE));
    assert_false(page_has(console, LABEL_HINT_UNDO) || page_has(console, LABEL_HINT_RESTART) ||
                 page_has(console, LABEL_HINT_ACTION));
}

static void a_rules_message_comes_before_the_win(void **state) {
    (void)state;
    Console *console = switch_on_in_level(
        (Recipe){.rules = "late [ Player Goal ] -> message Made it", .levels = "PG\n\nP.G"});
    tap(console, "r..");
    assert_message(console, "Made it");
    tap(console, "x");
    assert_int_equal(level_shown(console), 1);
    tap(console, ".");
    assert_int_equal(level_shown(console), 2);
}

static void an_again_chain_waits_for_a_message(void **state) {
    (void)state;
    Console *console = switch_on_in_level((Recipe){
        .rules = "right [ stationary Crate | no Wall ] -> [ > Crate | ] again\n"
                 "late [ Player Sign ] -> [ Player ] message Look",
        .levels = "PS.*.....#",
    });
    tap(console, "r..");
    assert_message(console, "Look");
    assert_true(board_has(console, "crate", 4, 0));
    tap(console, "mm");
    assert_message(console, "Look");
    tap(console, "x.");
    assert_true(board_has(console, "crate", 8, 0));
}

static void a_message_that_keeps_returning_locks_nobody_out(void **state) {
    (void)state;
    Console *console = switch_on_in_level((Recipe){
        .prelude = "realtime_interval 0.01",
        .rules = "late [ Player Sign ] -> message You fell",
        .levels = "P.S",
    });
    tap(console, "rrx");
    assert_message(console, "You fell");
    tap(console, "mdx.");
    assert_int_equal(player_x(console), 1);
}

static void the_opening_turn_can_show_a_message(void **state) {
    (void)state;
    Console *console = switch_on_in_level((Recipe){
        .prelude = "run_rules_on_level_start",
        .rules = "[ Sign ] -> [ ] message Welcome",
        .levels = "P.S",
    });
    assert_message(console, "Welcome");
    tap(console, "x");
    assert_int_equal(player_x(console), 0);
}

static uint32_t dice_after(uint32_t frames, uint32_t start_level) {
    Console *console = switch_on(cartridge_make((Recipe){
                                     .prelude = "run_rules_on_level_start",
                                     .rules = "random [ no Player ] -> [ Crate ]",
                                     .levels = open_level(40, 1, 0, 0),
                                     .start_level = start_level,
                                 }),
                                 NULL);
    idle(console, frames);
    tap(console, start_level > 0 ? "" : "x");
    uint32_t x = 0;
    while (!board_has(console, "crate", x, 0)) {
        x++;
    }
    return x;
}

static void chance_depends_on_timing_except_with_a_start_level(void **state) {
    (void)state;
    assert_int_equal(dice_after(1, 1), dice_after(9, 1));
    assert_true(dice_after(1, 0) != dice_after(2, 0) || dice_after(1, 0) != dice_after(3, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_runs_from_title_to_ending),
        cmocka_unit_test(a_game_of_messages_alone_can_be_read),
        cmocka_unit_test(new_game_asks_before_it_erases),
        cmocka_unit_test(the_menu_undoes_restarts_and_quits),
        cmocka_unit_test(forbidden_controls_are_neither_offered_nor_obeyed),
        cmocka_unit_test(a_rules_message_comes_before_the_win),
        cmocka_unit_test(an_again_chain_waits_for_a_message),
        cmocka_unit_test(a_message_that_keeps_returning_locks_nobody_out),
        cmocka_unit_test(the_opening_turn_can_show_a_message),
        cmocka_unit_test(chance_depends_on_timing_except_with_a_start_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
