// Solutions stored beside a game: `solve --save` and `verify`.
#include <glob.h>

#include "tests/rules/board.h"

static const char *game_with(const char *levels) {
    const RulesGameSpec game = {.rules = "[ > player | thing ] -> [ > player | > thing ]",
                                .win = "all target on crate",
                                .level = levels};
    return scratch_file("my game.txt", rules_game_source(game));
}

static const char *stored(void) {
    return read_file(scratch_path("my game.solutions"), NULL);
}

static void store(const char *text) {
    scratch_file("my game.solutions", text);
}

static void verify_needs_a_file(void **state) {
    (void)state;
    const CommandResult result = TESELA("verify", game_with("pct"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "--save");
}

static void saved_solutions_verify_until_an_edit_breaks_one(void **state) {
    (void)state;
    assert_int_equal(TESELA("solve", game_with("pct//t.cp"), "--save").status, 0);
    assert_contains(stored(), "\n1: r\n2: ll\n");
    assert_string_equal(TESELA("verify", game_with("pct//t.cp")).out,
                        "2 of 2 stored solutions win.\n");

    const CommandResult broken = TESELA("verify", game_with("pct//twcp"));
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "my game.solutions:3:1: error: these moves no longer win level 2");
    assert_contains(TESELA("verify", game_with("pc.t//pct//t.cp")).err, "these moves win level 2");
    assert_contains(TESELA("verify", game_with("pct")).err, "there is no level 2");
}

static void a_short_cut_or_a_missing_solution_is_a_warning(void **state) {
    (void)state;
    store("1: rr\n");
    const CommandResult result = TESELA("verify", game_with("pct//tcp"));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "now won after 1 of these 2 moves");
    assert_contains(result.err, "level 2 has no solution");
}

static void saving_keeps_comments_and_all_that_it_cannot_better(void **state) {
    (void)state;
    store("# mine\n1: lr\n3: R # fine\n4: rrr\n");
    TESELA("solve", game_with("pct//tcp//pct//cpt"), "--save");
    assert_string_equal(stored(), "# mine\n1: r\n2: l\n3: R # fine\n4: rrr\n");
}

static void saving_follows_levels_that_have_moved(void **state) {
    (void)state;
    store("1: urr # by hand\n2: uu\n");
    TESELA("solve", game_with("tcp//pc.t//pct"), "--level", "1", "--save");
    assert_string_equal(stored(), "# was 2: uu\n1: l\n2: urr # by hand\n");
    TESELA("solve", game_with("tcp//pc.t//pct"), "--level", "2", "--save");
    assert_string_equal(stored(), "# was 2: uu\n1: l\n2: rr # by hand\n");
}

static void a_file_from_another_editor_reads_the_same(void **state) {
    (void)state;
    store("\xEF\xBB\xBF\t1 :  R R \r\n\r\n2:l SEED 5 # lucky");
    assert_string_equal(TESELA("verify", game_with("pc.t//tcp")).out,
                        "2 of 2 stored solutions win.\n");
}

static void a_faulty_file_is_reported_and_left_alone(void **state) {
    (void)state;
    store("1: rq\nsecond: l\n");
    const CommandResult result = TESELA("solve", game_with("pct"), "--save");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, ":1:5: error: expected a move");
    assert_contains(result.err, ":2:1: error: expected a level's number");
    assert_string_equal(stored(), "1: rq\nsecond: l\n");
}

static void every_level_of_the_bundled_games_has_a_solution(void **state) {
    (void)state;
    glob_t games;
    assert_int_equal(glob(TESELA_SOURCE_DIR "/games/*/game.txt", 0, NULL, &games), 0);
    for (size_t i = 0; i < games.gl_pathc; i++) {
        const CommandResult result = TESELA("verify", games.gl_pathv[i]);
        assert_string_equal(result.err, "");
        assert_int_equal(result.status, 0);
    }
    globfree(&games);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verify_needs_a_file),
        cmocka_unit_test(saved_solutions_verify_until_an_edit_breaks_one),
        cmocka_unit_test(a_short_cut_or_a_missing_solution_is_a_warning),
        cmocka_unit_test(saving_keeps_comments_and_all_that_it_cannot_better),
        cmocka_unit_test(saving_follows_levels_that_have_moved),
        cmocka_unit_test(a_file_from_another_editor_reads_the_same),
        cmocka_unit_test(a_faulty_file_is_reported_and_left_alone),
        cmocka_unit_test(every_level_of_the_bundled_games_has_a_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
