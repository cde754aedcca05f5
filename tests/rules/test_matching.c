// Where rules match, in what order, and what they and movement then do.
#include "tests/rules/board.h"

#define PUSH "[ > player | thing ] -> [ > player | > thing ]\n"

static void pushes_until_blocked(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .level = "pc.w"};
    assert_board(game, "r", ".pcw");
    assert_board(game, "rr", ".pcw");
    assert_board(game, "lud", "pc.w");
}

static void moves_a_chain_in_any_direction(void **state) {
    (void)state;
    const char *rules = PUSH "[ > thing | thing ] -> [ > thing | > thing ]";
    assert_board(((RulesGameSpec){.rules = rules, .level = "pcbc."}), "r", ".pcbc");
    assert_board(((RulesGameSpec){.rules = rules, .level = ".cbcp"}), "l", "cbcp.");
    assert_board(((RulesGameSpec){.rules = rules, .level = "p/c/b/."}), "d", "./p/c/b");
}

static void patterns_do_not_wrap_round_the_edges(void **state) {
    (void)state;
    const RulesGameSpec column = {.rules = "down [ crate | | ] -> [ crate | | mark ]",
                                  .level = "p./c./.."};
    assert_board(column, "t", "p./c./..");
    const RulesGameSpec row = {.rules = "right [ no wall | crate ] -> [ mark | crate ]",
                               .level = "p./cw"};
    assert_board(row, "t", "p./cw");
}

static void the_leftmost_mover_takes_a_contested_cell(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ crate ] -> [ down crate ]\n[ ball ] -> [ right ball ]",
                                .level = "pc/b."};
    assert_board(game, "t", "pc/.b");
}

static void horizontal_matches_go_row_by_row(void **state) {
    (void)state;
    const char *level = "p.c./c..b";
    assert_board(((RulesGameSpec){.rules = "right [ crate | ] [ ball ] -> [ crate | mark ] [ ]",
                                  .level = level}),
                 "t", "p.cm/c...");
    assert_board(((RulesGameSpec){.rules = "[ crate ] [ ball ] -> [ mark ] [ ]", .level = level}),
                 "t", "p.c./m...");
}

static void a_match_is_checked_again_before_it_is_applied(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "right [ crate | crate ] -> [ ball | ball ]",
                                .level = "pccc"};
    assert_board(game, "t", "pbbc");
}

static void an_ellipsis_tries_the_nearest_first(void **state) {
    (void)state;
    const char *rules = "[ > player | ... | crate ] -> [ player | ... | ball ]";
    assert_board(((RulesGameSpec){.rules = rules, .level = "c.cp.cc"}), "l", "c.bp.cc");
    assert_board(((RulesGameSpec){.rules = rules, .level = "c.cp.cc"}), "r", "c.cp.bc");
    assert_board(((RulesGameSpec){.rules = rules, .level = "c./.c/pc"}), "u", "b./.c/pc");
    assert_board(((RulesGameSpec){.rules = rules, .level = ".p/c."}), "r", ".p/c.");
}

static void two_ellipses_find_three_things_in_line(void **state) {
    (void)state;
    const char *rules = "[ player | ... | wall | ... | crate ] -> [ player | ... | wall | ... | ]";
    assert_board(((RulesGameSpec){.rules = rules, .level = "cw.pcw.c"}), "t", ".w.pcw..");
}

static void patterns_may_fall_on_one_cell(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ crate ] [ crate ] -> [ ball ] [ wall ]", .level = "pc"};
    assert_board(game, "t", "pw");
}

static void a_rule_acts_again_when_its_work_is_reversed(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ action player ] [ mark ] -> [ player ] [ ]\n"
                                         "[ wall ] -> [ wall mark ]",
                                .level = "p.w"};
    assert_board(game, "rlxx", "p.m");
}

static void a_loop_repeats_until_nothing_changes(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "startloop\nright [ crate | no solid ] -> [ | ball ]\n"
                                         "[ ball ] -> [ crate ]\nendloop",
                                .level = "pc...."};
    assert_board(game, "t", "p....c");
}

static void a_blocked_rigid_body_stays_whole(void **state) {
    (void)state;
    const char *rules = "rigid [ > player | crate ] -> [ > player | > crate ]\n"
                        "+ rigid [ moving crate | crate ] -> [ moving crate | moving crate ]";
    assert_board(((RulesGameSpec){.rules = rules, .level = "pc./.c."}), "r", ".pc/..c");
    assert_board(((RulesGameSpec){.rules = rules, .level = "pc./.cw"}), "r", "pc./.cw");
}

static void random_rules_follow_the_seed(void **state) {
    (void)state;
    RulesGameSpec game = {.rules = "random [ no solid ] -> [ random thing ]", .level = "p......."};
    assert_board(game, "ttt", "p..cc..c");
    game.seed = "tesela";
    assert_board(game, "ttt", "p.c..bc.");
    game.seed = "é日😀";
    assert_board(game, "ttt", "pb..cc..");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_until_blocked),
        cmocka_unit_test(moves_a_chain_in_any_direction),
        cmocka_unit_test(patterns_do_not_wrap_round_the_edges),
        cmocka_unit_test(the_leftmost_mover_takes_a_contested_cell),
        cmocka_unit_test(horizontal_matches_go_row_by_row),
        cmocka_unit_test(a_match_is_checked_again_before_it_is_applied),
        cmocka_unit_test(an_ellipsis_tries_the_nearest_first),
        cmocka_unit_test(two_ellipses_find_three_things_in_line),
        cmocka_unit_test(patterns_may_fall_on_one_cell),
        cmocka_unit_test(a_rule_acts_again_when_its_work_is_reversed),
        cmocka_unit_test(a_loop_repeats_until_nothing_changes),
        cmocka_unit_test(a_blocked_rigid_body_stays_whole),
        cmocka_unit_test(random_rules_follow_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
