// The example game compiles cleanly, and each of its levels can be won.
#include <string.h>

#include "tests/lang/source.h"

static const char EXAMPLE[] = TESELA_SOURCE_DIR "/games/example/game.txt";

static const char *const SOLUTIONS[] = {
    "rrrrrrdd", "rrrrruu",          "dllxdddllllx",
    "ddr",      "rlddrrurxrdddllx", "rrdullxdddrrddrxrrrruluuuddlrurxluux",
};

static void it_has_no_warnings(void **state) {
    (void)state;
    const Outcome outcome = TESELA("check", EXAMPLE, "--json");
    assert_string_equal(outcome.err, "");
    assert_int_equal(json_integer_value(json_object_get(outcome.json, "levels")), COUNT(SOLUTIONS));
}

static void every_level_is_won_on_the_last_move_of_its_solution(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(SOLUTIONS); i++) {
        const char *level = arena_format(test_arena(), "%zu", i + 1);
        const Outcome outcome =
            TESELA("replay", EXAMPLE, "--level", level, "--moves", SOLUTIONS[i], "--json");
        assert_true(json_is_true(json_object_get(outcome.json, "won")));
        assert_int_equal(json_integer_value(json_object_get(outcome.json, "moves")),
                         strlen(SOLUTIONS[i]));
    }
}

static void a_careless_light_draws_a_moth_into_a_web(void **state) {
    (void)state;
    const Outcome outcome = TESELA("replay", EXAMPLE, "--level", "3", "--moves", "dd", "--json");
    assert_contains(outcome.out, "tangledmoth");
    assert_contains(outcome.out, "caught in a web");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_no_warnings),
        cmocka_unit_test(every_level_is_won_on_the_last_move_of_its_solution),
        cmocka_unit_test(a_careless_light_draws_a_moth_into_a_web),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
