// What `tesela solve` says, and what it declines to say.
#include <signal.h>
#include <string.h>

#include "tests/rules/board.h"

#define PUSH "[ > player | thing ] -> [ > player | > thing ]\n"
#define FILL "all target on crate"
// More states than a test has time for, and no way to win.
#define VAST                                                                                       \
    "p........./.c.c.c.c../........../.c.c.c.c../........../.b.b.b.b../........ww/........wt"

#define SOLVE(spec, ...)                                                                           \
    TESELA("solve", scratch_file("game.txt", rules_game_source(spec)), __VA_ARGS__)

static const char *text_of(CommandResult result, const char *name) {
    return json_string_value(json_object_get(result.json, name));
}

static void assert_wins(RulesGameSpec game, CommandResult solved) {
    assert_int_equal(solved.status, 0);
    assert_string_equal(text_of(solved, "status"), "solved");
    assert_string_equal(field_of(replay_rules_game(game, text_of(solved, "moves")), "won"), "true");
}

static void assert_unknown(CommandResult result, const char *reason) {
    assert_int_equal(result.status, 1);
    assert_string_equal(text_of(result, "status"), "unknown");
    assert_string_equal(text_of(result, "reason"), reason);
}

static void finds_a_solution_and_a_shortest_one(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .win = FILL, .level = "...../.c.w./p...t"};
    assert_wins(game, SOLVE(game, "--json"));
    const CommandResult shortest = SOLVE(game, "--optimal", "--json");
    assert_string_equal(text_of(shortest, "moves"), "uurdldrrr");
    assert_string_equal(field_of(shortest, "optimal"), "true");
}

static void proves_a_level_unsolvable(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .win = FILL, .level = "cp./..t"};
    const CommandResult result = SOLVE(game, "--jobs", "1", "--json");
    assert_int_equal(result.status, 1);
    assert_string_equal(text_of(result, "status"), "unsolvable");
    assert_string_equal(field_of(result, "unique"), "5");
    assert_string_equal(field_of(result, "states"), "25");
}

static void decoration_is_no_part_of_a_state(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH "[ player no mark ] -> [ player mark ]\n"
                                              "random [ mark ] -> [ ]",
                                .win = FILL,
                                .level = "cp./..t"};
    const CommandResult result = SOLVE(game, "--jobs", "1", "--json");
    assert_string_equal(text_of(result, "status"), "unsolvable");
    assert_string_equal(field_of(result, "unique"), "5");
}

static void decoration_that_keeps_a_chain_going_still_counts(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ action player ] -> [ action player mark ] again\n"
                                         "[ stationary player ] -> win",
                                .level = "p"};
    assert_string_equal(text_of(SOLVE(game, "--json"), "moves"), "x");
    assert_string_equal(text_of(SOLVE(game, "--optimal", "--json"), "moves"), "x");
}

static void respects_cancel_restart_and_noaction(void **state) {
    (void)state;
    RulesGameSpec game = {.rules =
                              "late [ player mark ] -> cancel\n[ > player | ball ] -> restart\n"
                              "[ action player ] -> win",
                          .win = "some player on target",
                          .level = "pmt/.b./..."};
    assert_string_equal(text_of(SOLVE(game, "--optimal", "--json"), "moves"), "x");
    game.prelude = "noaction";
    assert_string_equal(text_of(SOLVE(game, "--optimal", "--json"), "moves"), "ddrruu");
}

static void a_chain_that_repeats_is_a_dead_end(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules =
                                    "[ > player | wall ] -> [ player | crate ]\n"
                                    "[ crate ] -> [ mark ] again\n[ ball ] -> [ crate ] again\n"
                                    "[ mark ] -> [ ball ]",
                                .win = "some player on target",
                                .level = "pwt"};
    assert_string_equal(text_of(SOLVE(game, "--json"), "status"), "unsolvable");
}

static void checkpoints_with_restart_prevent_a_proof(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "late [ player mark ] -> checkpoint\n[ action player ] -> restart",
        .win = "some player on target",
        .level = "pmwt"};
    assert_unknown(SOLVE(game, "--json"), "unproved");
}

static void a_restart_that_runs_rules_on_a_checkpoint_prevents_a_proof(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .prelude = "run_rules_on_level_start",
        .rules = "[ action player ] -> checkpoint\n[ stationary player target ] -> [ player mark ]",
        .win = "some mark",
        .level = "pt"};
    assert_string_equal(field_of(replay_rules_game(game, "rxst"), "won"), "true");
    assert_unknown(SOLVE(game, "--json"), "unproved");
}

static void motion_left_by_a_late_rule_prevents_a_claim_of_shortest(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "late [ ball ] -> [ randomdir ball ]\nlate [ ball target ] -> win",
        .win = "some player on mark",
        .level = "p.....m/wwwwwww/ww.t.ww/wwtbtww/ww.t.ww"};
    const CommandResult result = SOLVE(game, "--optimal", "--json");
    assert_string_equal(field_of(result, "optimal"), "false");
}

static void an_again_that_looks_like_decoration_is_searched_in_the_end(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH "[ action player ] -> [ action player mark ] again\n"
                                              "[ stationary player ] -> win",
                                .win = FILL,
                                .level = VAST};
    assert_wins(game, SOLVE(game, "--memory", "2M", "--jobs", "1", "--time-limit", "60", "--json"));
}

#define TEN(text) text text text text text text text text text text

static void a_long_chain_is_taken_back_whole(void **state) {
    (void)state;
    const RulesGameSpec game = {
        .rules = "[ left player ] [ wall target ] -> [ player ] [ wall mark ]\n"
                 "[ mark ] [ crate ] -> [ mark ] [ crate target ]\n"
                 "[ mark ] [ ball ] -> [ mark ] [ crate ]\n"
                 "[ crate target ] -> [ ball ]\n"
                 "right [ mark | wall ] -> [ > mark | wall ] again",
        .win = "some player on target\nno ball\nno mark",
        .level = "Www" TEN(TEN("w")) "/ccc" TEN(TEN("c")) "/p.t" TEN(TEN("."))};
    assert_string_equal(text_of(SOLVE(game, "--optimal", "--json"), "moves"), "rr");
}

static void chance_ties_an_answer_to_its_seed(void **state) {
    (void)state;
    RulesGameSpec game = {.rules = "[ action player ] [ ball ] -> [ player ] [ randomdir ball ]",
                          .win = "some ball on target",
                          .level = "pw.../ww.b./....t",
                          .seed = "7"};
    const CommandResult result = SOLVE(game, "--seed", "7", "--json");
    assert_wins(game, result);
    assert_string_equal(text_of(result, "seed"), "7");
    assert_contains(SOLVE(game, "--seed", "7").out, "win with seed '7'");

    game.prelude = "run_rules_on_level_start";
    game.rules = "[ wall ] -> [ random thing ]\n[ ball ] -> [ ]";
    game.level = "pw";
    assert_unknown(SOLVE(game, "--json"), "chance");
}

static void real_time_has_ticks(void **state) {
    (void)state;
    const RulesGameSpec game = {.prelude = "realtime_interval 0.2",
                                .rules =
                                    "[ stationary player ] [ ball ] -> [ player ] [ right ball ]",
                                .win = "some ball on target",
                                .level = "pb.t"};
    const CommandResult result = SOLVE(game, "--optimal", "--json");
    assert_string_equal(text_of(result, "moves"), "tt");
    assert_string_equal(field_of(result, "realtime"), "true");
    assert_contains(SOLVE(game, "--optimal").out, "runs in real time");
}

static void limits_give_unknown(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .win = FILL, .level = VAST};
    assert_unknown(SOLVE(game, "--time-limit", "0.01", "--json"), "time");
    const CommandResult result = SOLVE(game, "--memory", "2M", "--time-limit", "60", "--json");
    assert_unknown(result, "memory");
    assert_in_range(json_integer_value(json_object_get(result.json, "bytes")), 1, 2 << 20);
    assert_int_equal(SOLVE(game, "--memory", "lots").status, 2);
    assert_int_equal(SOLVE(game, "--time-limit", "-1").status, 2);
}

static void the_table_lists_levels_in_order(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .win = FILL, .level = "pc.t//cpt//message Hi//tcp"};
    const CommandResult result = SOLVE(game, "--optimal", "--jobs", "3");
    assert_int_equal(result.status, 1);
    const char *second = strstr(result.out, "    2  unsolvable      -");
    assert_non_null(second);
    assert_true(strstr(result.out, "    1  shortest        2") < second);
    assert_contains(second, "    3  shortest        1");
    assert_contains(second, "2 solved, 1 unsolvable, 0 unknown.");
}

static void an_interrupt_prints_and_saves_what_is_known(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = PUSH, .win = FILL, .level = "pct//" VAST "//pct"};
    const char *path = scratch_file("long.txt", rules_game_source(game));
    const ChildProcess running = start_program((const char *const[]){
        "tesela", "solve", path, "--jobs", "1", "--time-limit", "600", "--save", NULL});
    wait_for_output("solved");
    scratch_file("long.solutions", "# written meanwhile\n");
    kill(running, SIGINT);
    const CommandResult result = finish_program(running);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "(interrupted)");
    assert_contains(result.out, "1 solved, 0 unsolvable, 2 unknown.");
    assert_contains(read_file(scratch_path("long.solutions"), NULL), "meanwhile\n1: r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_solution_and_a_shortest_one),
        cmocka_unit_test(proves_a_level_unsolvable),
        cmocka_unit_test(decoration_is_no_part_of_a_state),
        cmocka_unit_test(decoration_that_keeps_a_chain_going_still_counts),
        cmocka_unit_test(respects_cancel_restart_and_noaction),
        cmocka_unit_test(a_chain_that_repeats_is_a_dead_end),
        cmocka_unit_test(checkpoints_with_restart_prevent_a_proof),
        cmocka_unit_test(a_restart_that_runs_rules_on_a_checkpoint_prevents_a_proof),
        cmocka_unit_test(motion_left_by_a_late_rule_prevents_a_claim_of_shortest),
        cmocka_unit_test(an_again_that_looks_like_decoration_is_searched_in_the_end),
        cmocka_unit_test(a_long_chain_is_taken_back_whole),
        cmocka_unit_test(chance_ties_an_answer_to_its_seed),
        cmocka_unit_test(real_time_has_ticks),
        cmocka_unit_test(limits_give_unknown),
        cmocka_unit_test(the_table_lists_levels_in_order),
        cmocka_unit_test(an_interrupt_prints_and_saves_what_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
