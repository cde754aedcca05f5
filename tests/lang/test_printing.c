// Diagnostics as they look on standard error.
#include <string.h>

#include "tests/lang/source.h"

static const char *printed(SourceParts parts) {
    return check_source(source_of(parts)).err;
}

static void a_diagnostic_has_place_line_caret_and_fix(void **state) {
    (void)state;
    const char *path =
        scratch_file("game.txt", source_of((SourceParts){.rules = "[ Crtae ] -> win"}));
    const CommandResult result = TESELA("check", path);
    assert_string_equal(result.out, "");
    assert_string_equal(replaced(result.err, path, "GAME"),
                        "GAME:34:3: error: nothing is named 'Crtae'\n"
                        "   34 | [ Crtae ] -> win\n"
                        "      |   ^~~~~\n"
                        "      = did you mean 'Crate'?\n");
}

static void the_caret_allows_for_tabs_and_wide_characters(void **state) {
    (void)state;
    assert_contains(printed((SourceParts){.legend = "箱 = Crate\né = Wall",
                                          .rules = "\t[ 箱 |\té | 壁 ] -> win"}),
                    ":35:12: error: nothing is named '壁'\n"
                    "   35 |     [ 箱 |  é | 壁 ] -> win\n"
                    "      |                 ^~\n");
}

static void long_lines_are_clipped_around_the_fault(void **state) {
    (void)state;
    const char *walls = repeated("Wall | ", 100);
    const char *text = printed(
        (SourceParts){.rules = arena_format(test_arena(), "[ %sWal | %s] -> win", walls, walls)});
    const char *line = strstr(text, "   34 | ...");
    assert_non_null(line);
    const char *marks = strchr(line, '\n') + 1;
    assert_in_range(marks - line, 60, 120);
    assert_memory_equal(line + (strchr(marks, '^') - marks), "Wal |", 5);
    assert_memory_equal(marks - 4, "...\n", 4);
}

static void control_characters_are_never_echoed(void **state) {
    (void)state;
    const char *text = printed((SourceParts){.prelude = "\033[2J\a\xC2\x9B"});
    assert_contains(text, "<U+001B>[2J<U+0007><U+009B>");
    assert_null(strpbrk(text, "\033\a\x9B"));
}

static void a_sound_game_is_summed_up(void **state) {
    (void)state;
    const SourceParts parts = {.rules = "[ > Player | Crate ] -> [ > Player | > Crate ]"};
    const CommandResult result = TESELA("check", scratch_file("game.txt", source_of(parts)));
    assert_string_equal(result.out, "1 level, 5 objects, 4 rules once expanded, 0 warnings\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagnostic_has_place_line_caret_and_fix),
        cmocka_unit_test(the_caret_allows_for_tabs_and_wide_characters),
        cmocka_unit_test(long_lines_are_clipped_around_the_fault),
        cmocka_unit_test(control_characters_are_never_echoed),
        cmocka_unit_test(a_sound_game_is_summed_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
