// Commands, sounds, winning, undo and restart.
#include "tests/rules/board.h"

#define PUSH "[ > player | thing ] -> [ > player | > thing ]\n"
#define FALL "down [ crate | no solid ] -> [ > crate | ] again\n"

static void stops_at_the_move_that_wins(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .sounds = "endlevel 7", .rules = PUSH, .win = "all target on crate", .level = "pc.t."};
    const CommandResult result = replay_rules_game(game, "rrr");
    assert_string_equal(board_of(result), "..pC.");
    assert_string_equal(field_of(result, "won"), "true");
    assert_string_equal(field_of(result, "moves"), "2");
    assert_string_equal(field_of(result, "sounds"), "[7]");
}

static void every_win_condition_must_hold(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ > player | ball ] -> [ > player | ]",
                                .win = "some player on target\nno ball",
                                .level = "ptb"};
    assert_string_equal(field_of(replay_rules_game(game, "r"), "won"), "false");
    assert_string_equal(field_of(replay_rules_game(game, "rr"), "won"), "false");
    assert_string_equal(field_of(replay_rules_game(game, "rrl"), "won"), "true");
}

static void cancel_takes_the_turn_back_and_overrides_other_commands(void **state) {
    (void)state;
    const RulesGameSpec game = {.sounds = "sfx0 1\nsfx1 2\ncancel 3\nplayer move 4",
                                .rules =
                                    "[ player ] -> sfx0 win\nlate [ player target ] -> cancel sfx1",
                                .level = "pt"};
    const CommandResult result = replay_rules_game(game, "r");
    assert_string_equal(board_of(result), "pt");
    assert_string_equal(field_of(result, "sounds"), "[2,3]");
    assert_string_equal(field_of(result, "won"), "false");
}

static void sounds_come_in_the_languages_order(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .sounds = "sfx0 1\nball destroy 2\nmark create 3\nplayer move 4\n"
                  "crate cantmove up 5\ncrate cantmove down 6",
        .rules = "[ ball ] -> [ mark ] sfx0 message Gone!\n[ crate ] -> [ up crate ]",
        .level = "p.bc"};
    const CommandResult result = replay_rules_game(game, "r");
    assert_string_equal(field_of(result, "sounds"), "[5,4,3,2,1]");
    assert_string_equal(field_of(result, "messages"), "[\"Gone!\"]");
}

static void an_again_chain_is_undone_as_one_move(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH FALL "[ > crate ] -> again",
                                .level = "pc./ww./ww./ww."};
    assert_board(game, "r", ".p./ww./ww./wwc");
    assert_board(game, "rz", "pc./ww./ww./ww.");
}

static void undo_skips_moves_that_changed_nothing(void **state) {
    (void)state;
    const RulesGameSpec game = {.level = "p..w"};
    assert_board(game, "rrrrz", ".p.w");
    assert_board(game, "rrzzzz", "p..w");
    assert_board(game, "rrsz", "..pw");
    assert_board(game, "rssz", ".p.w");
}

static void restart_returns_to_the_checkpoint(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "late [ player target ] -> checkpoint\nlate [ player mark ] -> restart",
        .level = "pt.m"};
    assert_board(game, "rrs", ".P.m");
    assert_board(game, "rrr", ".P.m");
    assert_board(game, "rrrz", ".tpm");
    assert_board(game, "rzs", ".P.m");
}

static void the_status_line_follows_undo_and_checkpoints(void **state) {
    (void)state;
    const RulesGameSpec game = {.prelude = "step_counter",
                                .rules =
                                    "late [ player target ] -> checkpoint status On (the) spot\n"
                                    "late [ player mark ] -> restart",
                                .level = "pt.m"};
    static const char *const CASES[][3] = {
        {"lr", "1", "\"On (the) spot\""},
        {"rr", "2", "\"\""},
        {"rrz", "1", "\"On (the) spot\""},
        {"rrs", "1", "\"On (the) spot\""},
        {"rrsz", "2", "\"\""},
        {"rrrz", "2", "\"\""},
        {"rrzz", "0", "\"\""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const CommandResult result = replay_rules_game(game, CASES[i][0]);
        assert_string_equal(field_of(result, "steps"), CASES[i][1]);
        assert_string_equal(field_of(result, "status"), CASES[i][2]);
    }
}

static void the_prelude_can_forbid_inputs(void **state) {
    (void)state;
    RulesGameSpec game = {.rules = "[ action player ] -> [ crate ]", .level = "p."};
    game.prelude = "noundo\nnorestart\nnoaction";
    assert_board(game, "rzsx", ".p");
    game.prelude = "require_player_movement";
    game.rules = "[ player ] [ crate ] -> [ player ] [ ball ]";
    game.level = "p.c";
    assert_board(game, "l", "p.c");
    assert_board(game, "r", ".pb");
}

static void start_rules_run_on_restart_and_cannot_win(void **state) {
    (void)state;
    const RulesGameSpec game = {.prelude = "run_rules_on_level_start",
                                .rules = "[ crate ] -> [ ball ] win",
                                .level = "p.c"};
    const CommandResult result = replay_rules_game(game, "rs");
    assert_string_equal(board_of(result), "p.b");
    assert_string_equal(field_of(result, "won"), "false");
}

static void an_endless_chain_is_cut_and_can_be_undone(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules =
                                    "[ action player ] [ wall ] -> [ player ] [ crate ]\n"
                                    "[ crate ] -> [ mark ] again\n[ ball ] -> [ crate ] again\n"
                                    "[ mark ] -> [ ball ]",
                                .level = "p.w"};
    const CommandResult result = replay_rules_game(game, "rxz");
    assert_string_equal(board_of(result), ".pw");
    assert_string_equal(field_of(result, "endless"), "true");
    assert_contains(result.err, "did not end");
}

static void an_endless_loop_ends_after_its_rounds(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "startloop\n[ crate ] -> [ ball ]\n+ [ ball ] -> [ crate ]\nendloop",
        .level = "p.c"};
    assert_board(game, "r", ".pc");
}

static void a_turn_with_billions_of_matches_is_given_up(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "[ action player ] [ ] [ ] [ ] [ ] [ ] [ ] [ ] [ ] -> "
                 "[ action player ] [ ] [ ] [ ] [ ] [ ] [ ] [ mark ] [ no mark ]",
        .level = "p......../........./........."};
    const CommandResult result = replay_rules_game(game, "xr");
    assert_string_equal(board_of(result), ".p......./........./.........");
    assert_string_equal(field_of(result, "endless"), "true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_at_the_move_that_wins),
        cmocka_unit_test(every_win_condition_must_hold),
        cmocka_unit_test(cancel_takes_the_turn_back_and_overrides_other_commands),
        cmocka_unit_test(sounds_come_in_the_languages_order),
        cmocka_unit_test(an_again_chain_is_undone_as_one_move),
        cmocka_unit_test(undo_skips_moves_that_changed_nothing),
        cmocka_unit_test(restart_returns_to_the_checkpoint),
        cmocka_unit_test(the_status_line_follows_undo_and_checkpoints),
        cmocka_unit_test(the_prelude_can_forbid_inputs),
        cmocka_unit_test(start_rules_run_on_restart_and_cannot_win),
        cmocka_unit_test(an_endless_chain_is_cut_and_can_be_undone),
        cmocka_unit_test(an_endless_loop_ends_after_its_rounds),
        cmocka_unit_test(a_turn_with_billions_of_matches_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
