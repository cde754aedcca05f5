// tesela new.
#include "tests/support/command.h"

static void the_new_game_is_clean_can_be_won_and_fits_the_console(void **state) {
    (void)state;
    const CommandResult made = TESELA("new", scratch_path("games/my game/"));
    const char *game = scratch_path("games/my game/game.txt");
    assert_int_equal(made.status, 0);
    assert_contains(made.out, arena_format(test_arena(), "tesela play '%s'", game));
    const CommandResult checked = TESELA("check", game, "--json");
    assert_int_equal(json_integer_value(json_object_get(checked.json, "levels")), 3);
    assert_string_equal(checked.err, "");
    assert_int_equal(TESELA("solve", game).status, 0);
    assert_int_equal(TESELA("build", game, "-o", scratch_path("game.gba")).status, 0);
}

static void nothing_is_written_over(void **state) {
    (void)state;
    const char *game = scratch_file("game.txt", "a year's work");
    const CommandResult result = TESELA("new", scratch_path(""));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "already there");
    assert_int_equal(TESELA("new", game).status, 1);
    assert_string_equal(read_file(game, NULL), "a year's work");
}

static void a_folder_must_be_named(void **state) {
    (void)state;
    assert_contains(TESELA("new").err, "one folder");
    assert_int_equal(TESELA("new", "").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_new_game_is_clean_can_be_won_and_fits_the_console),
        cmocka_unit_test(nothing_is_written_over),
        cmocka_unit_test(a_folder_must_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
