// A source means the same however an editor has saved it.
#include <string.h>

#include "tests/lang/source.h"

static const SourceParts GAME = {
    .prelude = "title Café (a comment)",
    .legend = "É = Crate and Target",
    .rules = "[ > Player | Crate ] -> [ > Player | > Crate ] // and another",
    .levels = "=== \nPC.\n(a comment)\né.#\n",
};

static void assert_same_game(const char *source) {
    const CommandResult result = replay_source(source, "r");
    assert_string_equal(result.err, "");
    assert_string_equal(board_text(result), "|player|crate/crate target||wall");
}

static void line_ends_spaces_and_marks_change_nothing(void **state) {
    (void)state;
    static const char *const CHANGES[][2] = {
        {"\n", "\r\n"},     {"\n", "\r"},   {" ", "\t"},      {" ", "\u00A0"},
        {" ", "\u3000"},    {"\n", "\n  "}, {"é.#\n", "é.#"}, {"title", "\uFEFFtitle"},
        {"Crate", "cRATE"},
    };
    for (size_t i = 0; i < COUNT(CHANGES); i++) {
        assert_same_game(replaced(source_of(GAME), CHANGES[i][0], CHANGES[i][1]));
    }
}

static void places_are_the_same_with_a_mark_and_windows_line_ends(void **state) {
    (void)state;
    assert_contains(check_source("\uFEFFtitel A\r\n\r\nautor B\r\n").err, ":1:1: error");
    assert_contains(check_source("\uFEFFtitel A\r\n\r\nautor B\r\n").err, ":3:1: error");
}

static void other_encodings_are_named_with_the_place(void **state) {
    (void)state;
    static const char *const BAD_BYTES[] = {"\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT(BAD_BYTES); i++) {
        const CommandResult result = check_source(replaced(source_of(GAME), "é (", BAD_BYTES[i]));
        assert_int_equal(result.status, 1);
        assert_int_equal(json_array_size(json_object_get(result.json, "diagnostics")), 1);
        assert_contains(result.err, ":1:10: error: the file is not UTF-8");
        assert_null(strchr(result.err, BAD_BYTES[i][0]));
    }
    static const char UTF16[] = "\xFF\xFEt\0i\0";
    assert_contains(TESELA("check", scratch_bytes("wide.txt", UTF16, sizeof UTF16)).err, "UTF-16");
    assert_contains(TESELA("check", scratch_bytes("zero.txt", "\ntitle \0", 8)).err,
                    ":2:7: error: the file is not UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_spaces_and_marks_change_nothing),
        cmocka_unit_test(places_are_the_same_with_a_mark_and_windows_line_ends),
        cmocka_unit_test(other_encodings_are_named_with_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
