// The way through a game: title, messages, levels, menu and ending.
#include "tests/play/host_game.h"

static const PlayGameSpec story = {
    .levels = "message Hello\nmessage\n\nP.G\n\nmessage Between\n\nP..G\n\nmessage Goodbye",
};

static void a_game_runs_from_title_to_ending(void **state) {
    (void)state;
    SaveMemory save_memory = {0};
    HostGame *host = host_start(compile_play_game(story), &save_memory);
    assert_true(page_has(host, LABEL_NEW_GAME));
    assert_false(page_has(host, LABEL_CONTINUE));
    tap(host, "x");
    assert_message(host, "Hello");
    tap(host, "x");
    assert_message(host, "");
    tap(host, "xrr");
    idle(host, SECOND / 4);
    assert_int_equal(player_x(host), 2); // the winning board stays a moment
    tap(host, "xx.");                    // and presses made then do not close what follows
    assert_message(host, "Between");
    tap(host, "x");
    assert_int_equal(level_shown(host), 2);
    tap(host, "rrr.");
    assert_message(host, "Goodbye");
    tap(host, "x");
    assert_true(page_has(host, LABEL_THE_END));
    tap(host, "x");
    assert_true(page_has(host, LABEL_NEW_GAME));
    assert_false(page_has(host, LABEL_CONTINUE));
}

static void a_game_of_messages_alone_can_be_read(void **state) {
    (void)state;
    SaveMemory save_memory = {0};
    HostGame *host =
        host_start(compile_play_game((PlayGameSpec){.levels = "message Only"}), &save_memory);
    tap(host, "xmx");
    assert_message(host, "Only");
    tap(host, "x");
    assert_true(page_has(host, LABEL_THE_END));
}

static void new_game_asks_before_it_erases(void **state) {
    (void)state;
    const CompiledGame *compiled = compile_play_game(story);
    SaveMemory save_memory = {0};
    tap(host_start(compiled, &save_memory), "xxxrr.x");
    HostGame *host = host_start(compiled, &save_memory);
    assert_int_equal(selected_option(host), LABEL_CONTINUE);
    tap(host, "ux");
    assert_int_equal(selected_option(host), LABEL_KEEP_PROGRESS);
    tap(host, "xx");
    assert_int_equal(level_shown(host), 2);

    host = host_start(compiled, &save_memory);
    tap(host, "uxdx");
    assert_message(host, "Hello");
    assert_false(page_has(host_start(compiled, &save_memory), LABEL_CONTINUE));
}

static void the_menu_undoes_restarts_and_quits(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){.levels = "P.....G\n\nPG"});
    tap(host, "rrrm");
    assert_true(page_has(host, LABEL_LEVEL));
    tap(host, "m");
    assert_int_equal(player_x(host), 3);
    tap(host, "mdx");
    assert_int_equal(player_x(host), 2);
    tap(host, "mz"); // leaves the menu, and is no undo
    assert_int_equal(player_x(host), 2);
    tap(host, "mddx");
    assert_int_equal(player_x(host), 0);
    tap(host, "mux");
    assert_true(page_has(host, LABEL_NEW_GAME));
}

static void forbidden_controls_are_neither_offered_nor_obeyed(void **state) {
    (void)state;
    HostGame *host = host_start_in_level(
        (PlayGameSpec){.prelude = "noundo\nnorestart\nnoaction", .levels = "P.....G"});
    tap(host, "rrzs");
    assert_int_equal(player_x(host), 2);
    tap(host, "m");
    assert_false(page_has(host, LABEL_UNDO_MOVE) || page_has(host, LABEL_RESTART_LEVEL));
    tap(host, "dx");
    assert_true(page_has(host, LABEL_NEW_GAME) && page_has(host, LABEL_HINT_MOVE));
    assert_false(page_has(host, LABEL_HINT_UNDO) || page_has(host, LABEL_HINT_RESTART) ||
                 page_has(host, LABEL_HINT_ACTION));
}

static void a_rules_message_comes_before_the_win(void **state) {
    (void)state;
    HostGame *host = host_start_in_level(
        (PlayGameSpec){.rules = "late [ Player Goal ] -> message Made it", .levels = "PG\n\nP.G"});
    tap(host, "r..");
    assert_message(host, "Made it");
    tap(host, "x");
    assert_int_equal(level_shown(host), 1);
    tap(host, ".");
    assert_int_equal(level_shown(host), 2);
}

static void an_again_chain_waits_for_a_message(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){
        .rules = "right [ stationary Crate | no Wall ] -> [ > Crate | ] again\n"
                 "late [ Player Sign ] -> [ Player ] message Look",
        .levels = "PS.*.....#",
    });
    tap(host, "r..");
    assert_message(host, "Look");
    assert_true(board_has(host, "crate", 4, 0));
    tap(host, "mm");
    assert_message(host, "Look");
    tap(host, "x.");
    assert_true(board_has(host, "crate", 8, 0));
}

static void a_message_that_keeps_returning_locks_nobody_out(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){
        .prelude = "realtime_interval 0.01",
        .rules = "late [ Player Sign ] -> message You fell",
        .levels = "P.S",
    });
    tap(host, "rrx");
    assert_message(host, "You fell");
    tap(host, "mdx.");
    assert_int_equal(player_x(host), 1);
}

static void the_opening_turn_can_show_a_message(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){
        .prelude = "run_rules_on_level_start",
        .rules = "[ Sign ] -> [ ] message Welcome",
        .levels = "P.S",
    });
    assert_message(host, "Welcome");
    tap(host, "x");
    assert_int_equal(player_x(host), 0);
}

static uint32_t random_outcome_after(uint32_t frames, uint32_t start_level) {
    HostGame *host = host_start(compile_play_game((PlayGameSpec){
                                    .prelude = "run_rules_on_level_start",
                                    .rules = "random [ no Player ] -> [ Crate ]",
                                    .levels = open_level(40, 1, 0, 0),
                                    .start_level = start_level,
                                }),
                                NULL);
    idle(host, frames);
    tap(host, start_level > 0 ? "" : "x");
    uint32_t x = 0;
    while (!board_has(host, "crate", x, 0)) {
        x++;
    }
    return x;
}

static void chance_depends_on_timing_except_with_a_start_level(void **state) {
    (void)state;
    assert_int_equal(random_outcome_after(1, 1), random_outcome_after(9, 1));
    assert_true(random_outcome_after(1, 0) != random_outcome_after(2, 0) ||
                random_outcome_after(1, 0) != random_outcome_after(3, 0));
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
