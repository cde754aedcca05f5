// Web pages on the command line: written by `build`, played by on-web, and read as games.
#include <string.h>

#include "tests/support/command.h"

#define JSON_BODY                                                                                  \
    "\\nOBJECTS\\n\\nBackground .\\nblue\\n\\nPlayer P\\nred\\n\\nLEGEND\\nSOUNDS\\n"              \
    "COLLISIONLAYERS\\nBackground\\nPlayer\\nRULES\\n[ > Player ] -> message %s\\n"                \
    "WINCONDITIONS\\nLEVELS\\nP.\\n"

static const char EXAMPLE[] = TESELA_SOURCE_DIR "/games/example/game.txt";

static const char *example_page(const char *name) {
    assert_int_equal(TESELA("build", EXAMPLE, "-o", scratch_path(name)).status, 0);
    return read_file(scratch_path(name), NULL);
}

static void a_page_is_small_complete_and_always_the_same(void **state) {
    (void)state;
    const char *page = example_page("one.html");
    assert_string_equal(page, example_page("two.HTML"));
    assert_in_range(strlen(page), 20000, 200000);
    assert_contains(page, "<title>Moonflower</title>");
    assert_null(strstr(page, "@@"));
}

static json_t *replay_in(const char *program, const char *moves) {
    const char *const arguments[] = {program,   "replay", EXAMPLE,  "--level", "3",
                                     "--moves", moves,    "--json", NULL};
    const CommandResult result = run_program(arguments);
    assert_int_equal(result.status, 0);
    json_object_del(result.json, "seconds");
    return result.json;
}

static void the_page_plays_as_the_command_line_does(void **state) {
    (void)state;
    static const char *const plays[] = {"dllxdddllllx", "dlzlxsddluurxzzl"};
    for (size_t i = 0; i < sizeof plays / sizeof *plays; i++) {
        assert_true(json_equal(replay_in("on-web", plays[i]), replay_in("tesela", plays[i])));
    }
}

// An export whose one rule shows `message`, written as it is in the page's string.
static const char *exported(const char *opening, const char *message) {
    return arena_format(test_arena(), "%s\"title T" JSON_BODY "\";compile(sourceCode);</script>",
                        opening, message);
}

static const char *message_of(const char *page) {
    const CommandResult result =
        TESELA("replay", scratch_file("export.html", page), "--moves", "r", "--json");
    assert_string_equal(result.err, "");
    return json_string_value(json_array_get(json_object_get(result.json, "messages"), 0));
}

static void exports_old_and_new_are_games(void **state) {
    (void)state;
    static const char *const openings[] = {
        "<!DOCTYPE html>\n<script>const sourceCode=",
        "\xEF\xBB\xBF\r\n<html><script>sourceCode=\"\";f(sourceCode);var sourceCode=",
        "<!-- saved from a browser -->\n<html><script>\n\tconst sourceCode =\n ",
    };
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        assert_string_equal(message_of(exported(openings[i], "Hello")), "Hello");
    }
}

static void escapes_in_an_export_are_undone(void **state) {
    (void)state;
    const char *page = exported("<html>sourceCode=", "\\\"a\\\\n\\\" <\\/script> \\u003cb> "
                                                     "é\\u00E9 \\ud83d\\ude00 \\ud83d $$");
    assert_string_equal(message_of(page), "\"a\\n\" </script> <b> éé 😀 \xEF\xBF\xBD $$");
}

static void errors_in_an_export_are_at_the_lines_of_its_game(void **state) {
    (void)state;
    const char *page = exported("<html>\n\n\nsourceCode=", "Hello\\n[ Playr ] -> [ ]");
    const CommandResult result = TESELA("check", scratch_file("wrong.html", page));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "wrong.html:17:3: error");
}

static void a_page_with_no_game_is_refused(void **state) {
    (void)state;
    static const char *const pages[] = {
        "<html>",
        "<html>sourceCode",
        "<html>sourceCode=",
        "<html>sourceCode=\"title cut short\\",
        "<html>sourceCode=\"\\u12",
    };
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) {
        const CommandResult result = TESELA("check", scratch_file("empty.html", pages[i]));
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "holds no game's source");
    }
    example_page("own.html");
    assert_contains(TESELA("check", scratch_path("own.html")).err, "made by Tesela");
}

static void an_export_is_not_overwritten_by_its_own_page(void **state) {
    (void)state;
    const char *page = exported("<html>sourceCode=", "Hello");
    const char *path = scratch_file("only.html", page);
    assert_int_equal(TESELA("build", path, "-o", path).status, 2);
    assert_string_equal(read_file(path, NULL), page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_small_complete_and_always_the_same),
        cmocka_unit_test(the_page_plays_as_the_command_line_does),
        cmocka_unit_test(exports_old_and_new_are_games),
        cmocka_unit_test(escapes_in_an_export_are_undone),
        cmocka_unit_test(errors_in_an_export_are_at_the_lines_of_its_game),
        cmocka_unit_test(a_page_with_no_game_is_refused),
        cmocka_unit_test(an_export_is_not_overwritten_by_its_own_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
