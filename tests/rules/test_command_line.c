// Usage, exit statuses, and the forms of replay's answer.
#include <string.h>

#include "tests/rules/board.h"

static const char *game(void) {
    return scratch_file("a game.txt", rules_game_source((RulesGameSpec){.level = "p.w"}));
}

static void assert_refused(CommandResult result, int32_t status, const char *reason) {
    assert_int_equal(result.status, status);
    assert_string_equal(result.out, "");
    assert_contains(result.err, reason);
}

static void every_command_has_help(void **state) {
    (void)state;
    static const char *const VERBS[] = {"build", "check", "replay", "shot", "solve", "verify"};
    for (size_t i = 0; i < sizeof VERBS / sizeof *VERBS; i++) {
        const CommandResult result = TESELA(VERBS[i], "--help");
        assert_int_equal(result.status, 0);
        assert_contains(result.out, arena_format(test_arena(), "Usage: tesela %s", VERBS[i]));
        assert_contains(TESELA("--help").out, VERBS[i]);
    }
}

static void wrong_usage_says_what_is_wrong(void **state) {
    (void)state;
    assert_refused(TESELA("bake", game()), 2, "'bake' is not a command");
    assert_refused(TESELA("replay"), 2, "takes one game file");
    assert_refused(TESELA("replay", game(), "--fast"), 2, "'--fast' is not an option");
    assert_refused(TESELA("replay", game(), "-o", "x"), 2, "has no option --output");
    assert_refused(TESELA("replay", game(), "--level"), 2, "'--level' needs a value");
    assert_refused(TESELA("replay", game(), "--level", "0"), 2, "levels count from 1");
    assert_refused(TESELA("replay", game(), "--level", "2"), 2, "there is no level 2");
    assert_refused(TESELA("replay", game(), "--moves", "ruq"), 2, "move 3 is not one of");
    assert_refused(TESELA("build", game()), 2, "add -o FILE");
}

static void an_unreadable_game_is_a_fault(void **state) {
    (void)state;
    assert_refused(TESELA("replay", scratch_path("none.txt")), 1, "No such file");
    assert_refused(TESELA("replay", scratch_path("")), 1, "Is a directory");
}

static void no_command_overwrites_its_game(void **state) {
    (void)state;
    const char *source = rules_game_source((RulesGameSpec){.level = "p"});
    const char *path = scratch_file("game.gba", source);
    assert_refused(TESELA("build", path, "-o", scratch_path("./game.gba")), 2, "the game itself");
    assert_string_equal(read_file(path, NULL), source);
}

static void moves_may_be_capitals_with_spaces(void **state) {
    (void)state;
    const CommandResult result = TESELA("replay", game(), "--moves", "R L\nR", "--json");
    assert_string_equal(board_of(result), ".pw");
    assert_string_equal(field_of(result, "moves"), "3");
}

static void the_plain_answer_draws_the_board(void **state) {
    (void)state;
    assert_string_equal(TESELA("replay", game(), "--moves", "r").out,
                        "#.a\n\n#  background\n.  background player\na  background wall\n\n"
                        "Not won after 1 move.\n");
}

static void a_trace_has_a_line_for_the_start_and_each_move(void **state) {
    (void)state;
    const CommandResult result = TESELA("replay", game(), "--moves", "rl", "--trace", "--json");
    assert_string_equal(field_of(result, "moves"), "0");
    assert_contains(strchr(result.out, '\n'), "\"moves\": 1, \"board\": [[\"background\", ");
    assert_contains(result.out, "\"moves\": 2");
}

static void a_game_of_messages_alone_builds(void **state) {
    (void)state;
    const char *path =
        scratch_file("words.txt", rules_game_source((RulesGameSpec){.level = "message Hello"}));
    assert_int_equal(TESELA("build", path, "-o", scratch_path("words.gba")).status, 0);
    assert_int_equal(TESELA("build", path, "-o", scratch_path("words.nds")).status, 0);
    assert_int_equal(TESELA("build", path, "-o", scratch_path("words.html")).status, 0);
    assert_refused(TESELA("build", path, "--target", "arduino", "-o", scratch_path("words")), 3,
                   "world");
    assert_refused(TESELA("replay", path), 1, "messages but no level");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(wrong_usage_says_what_is_wrong),
        cmocka_unit_test(an_unreadable_game_is_a_fault),
        cmocka_unit_test(no_command_overwrites_its_game),
        cmocka_unit_test(moves_may_be_capitals_with_spaces),
        cmocka_unit_test(the_plain_answer_draws_the_board),
        cmocka_unit_test(a_trace_has_a_line_for_the_start_and_each_move),
        cmocka_unit_test(a_game_of_messages_alone_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
