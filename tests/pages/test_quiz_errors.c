// Each misuse of a quiz or a move limit gets one diagnostic, on its line.
#include <string.h>

#include "tests/play/host_game.h"

#define ASKED "PG\nquestion Q\nright R\nwrong W\n"

typedef struct {
    const char *levels;
    const char *line; // The diagnostic must name the last line with this text.
    const char *message;
} ErrorCase;

static CommandResult check(PlayGameSpec spec) {
    return TESELA("check", scratch_file("game.txt", play_game_source(spec)), "--json");
}

static json_int_t last_line_of(const char *source, const char *start) {
    json_int_t found = 0;
    json_int_t line = 1;
    for (const char *at = source; *at; at = strchr(at, '\n') + 1, line++) {
        found = strncmp(at, start, strlen(start)) == 0 ? line : found;
    }
    return found;
}

static void assert_reported(const char *prelude, ErrorCase fault, int32_t status) {
    const PlayGameSpec spec = {.prelude = prelude, .levels = fault.levels};
    const CommandResult result = check(spec);
    const json_t *list = json_object_get(result.json, "diagnostics");
    assert_contains(result.out, fault.message);
    assert_int_equal(result.status, status);
    assert_int_equal(json_array_size(list), 1);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(list, 0), "line")),
                     last_line_of(play_game_source(spec), fault.line));
}

static void errors_name_their_line(void **state) {
    (void)state;
    static const ErrorCase FAULTS[] = {
        {"question Q\nright R\nwrong W\nPG", "question", "straight after its level"},
        {"PG\nmessage M\nquestion Q\nright R\nwrong W", "question", "straight after its level"},
        {"PG\nsection S\nquestion Q\nright R\nwrong W\nPG", "question", "straight after"},
        {"PG\nquestion Q", "question", "no 'right' or 'wrong' answer"},
        {"PG\nquestion Q\nright R\nPG", "question", "no 'wrong' answer"},
        {"PG\nquestion Q\nwrong W\nsuccess S", "question", "no 'right' answer"},
        {"PG\nquestion\nright R\nwrong W", "question", "needs a text"},
        {"PG\nquestion Q\nright\nwrong W", "right", "needs the text of the answer"},
        {"PG\nright R", "right", "no 'question' comes right before it"},
        {ASKED "wrong V", "wrong", "already has its 'wrong' answer"},
        {ASKED "failure F\nfailure G", "failure", "already has its 'failure'"},
        {ASKED "success", "success", "needs a text"},
        {ASKED "sucess Good", "sucess", "no command called 'sucess'"},
        {"PG\nsuccess S", "success", "no 'question' comes before it"},
        {"PG\nquestion Q\nwrong W\nright 123456789 123456789 123456789 123456789 123456789 "
         "1234567890x",
         "right", "longer than 60"},
        {"move_limit\nPG", "move_limit", "from 1 to 9999"},
        {"move_limit 0\nPG", "move_limit", "from 1 to 9999"},
        {"move_limit -3\nPG", "move_limit", "from 1 to 9999"},
        {"move_limit 2.5\nPG", "move_limit", "from 1 to 9999"},
        {"move_limit 10000\nPG", "move_limit", "from 1 to 9999"},
        {"move_limit nine\nPG", "move_limit", "from 1 to 9999"},
        {"movelimit 9\nPG", "movelimit", "no command called"},
        {"PG\nmove_limit 9\nmessage M", "move_limit", "no level follows"},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        assert_reported(NULL, FAULTS[i], 1);
    }
    assert_reported("move_limit 9", (ErrorCase){"PG", "move_limit", "belongs in LEVELS"}, 1);
    assert_reported(NULL, (ErrorCase){"PG\n\ncredits Me", "credits", "belongs in the prelude"}, 1);
}

static void what_can_run_is_warned_of(void **state) {
    (void)state;
    assert_reported(NULL, (ErrorCase){"move_limit 1\nmove_limit 2\nPG", "move_limit", "replaces"},
                    0);
    assert_reported(NULL, (ErrorCase){"PG\nquestion Q\nright A\nwrong A", "wrong", "the same"}, 0);
    assert_reported("noundo\nnorestart", (ErrorCase){"move_limit 2\nPG", "move_limit", "only quit"},
                    0);
}

static void rows_that_spell_these_words_stay_rows(void **state) {
    (void)state;
    const CommandResult result =
        check((PlayGameSpec){.legend = "r = Wall\ni = Wall\nt = Wall\nl = Wall",
                             .levels = "right\nP...G\n\nright (a comment)\nP...G\n\nlight "
                                       "(another)\nP...G\n\nP.G\nright away"});
    assert_int_equal(result.status, 0);
    assert_int_equal(json_integer_value(json_object_get(result.json, "levels")), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_their_line),
        cmocka_unit_test(what_can_run_is_warned_of),
        cmocka_unit_test(rows_that_spell_these_words_stay_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
