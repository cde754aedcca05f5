// Each fault gets exactly one diagnostic, of the right severity, at the place marked with '`'.
#include <string.h>

#include "tests/lang/source.h"

typedef struct {
    SourceParts parts;
    const char *words; // that the message or the fix has
} ErrorCase;

#define ROWS "00000\n00000\n00000\n00000\n"

// clang-format off
static const ErrorCase ERRORS[] = {
    {{.prelude = "`titel Pond"}, "did you mean 'title'?"},
    {{.objects = "Gem\n`gren", .layers = "Gem"}, "did you mean 'green'?"},
    {{.objects = "Gem\n`red, blue\n11111\n" ROWS, .layers = "Gem"}, "not commas"},
    {{.objects = "Gem\n`#12", .layers = "Gem"}, "hexadecimal"},
    {{.objects = "`Gem", .layers = "Gem"}, "has no colours"},
    {{.objects = "Gem\n`00000\n" ROWS, .layers = "Gem"}, "before its pixels"},
    {{.objects = "Gem\nred\n00`110\n" ROWS, .layers = "Gem"}, "no colour number 1"},
    {{.objects = "Gem\nred\n00`o00\n" ROWS, .layers = "Gem"}, "not a pixel"},
    {{.objects = "Gem\nred\n00000\n" ROWS "`00000\n00000", .layers = "Gem"}, "too many rows"},
    {{.objects = "`Gem G\nred", .levels = "PG"}, "in no layer"},
    {{.legend = "X = `Crat", .rules = "[ X ] -> [ ]", .levels = "PX"}, "did you mean 'Crate'?"},
    {{.legend = "X = `Y\nY = Wall", .rules = "[ X ] -> [ ]"}, "before its definition"},
    {{.legend = "X` Wall", .rules = "[ X ] -> [ ]"}, "expected '='"},
    {{.legend = "X = Wall or`", .rules = "[ X ] -> [ ]"}, "ends where a name should come"},
    {{.legend = "X = Wall `Crate", .rules = "[ X ] -> [ ]"}, "expected 'and' or 'or'"},
    {{.legend = "X = Wall or Crate `and Target", .rules = "[ X ] -> [ ]"}, "both 'and' and 'or'"},
    {{.legend = "X = `Thing and Target", .rules = "[ X ] -> [ ]"}, "defined with 'or'"},
    {{.legend = "X = Wall or `Stored", .rules = "[ X ] -> [ ]"}, "defined with 'and'"},
    {{.legend = "X = `X", .rules = "[ X ] -> [ ]"}, "its own definition"},
    {{.legend = "`X = Wall and Crate", .levels = "PX"}, "share a layer"},
    {{.rules = "[ `Crtae ] -> [ ]\n+ [ Wall ] -> [ ]"}, "did you mean 'Crate'?"},
    {{.rules = "[ `movng Crate ] -> [ ]"}, "did you mean 'moving'?"},
    {{.rules = "[ `>Crate ] -> [ ]"}, "a space has to follow"},
    {{.rules = "`lat [ Crate ] -> [ ]"}, "did you mean 'late'?"},
    {{.rules = "`> [ Crate ] -> [ ]"}, "relative"},
    {{.rules = "[ Crate ] -> `cancle"}, "did you mean 'cancel'?"},
    {{.rules = "[ Crate ] [ Wall ]`"}, "expected '->'"},
    {{.rules = "[ Crate ]` (why) -> [ ]"}, "a comment ends a rule"},
    {{.rules = "[ Crate ] -> [ ] `-> [ ]"}, "only one '->'"},
    {{.rules = "[ Crate | ] -> `[ Crate ]"}, "has 1 cell, but the one it replaces has 2"},
    {{.rules = "[ `> | ] -> [ | ]"}, "needs a name"},
    {{.rules = "late [ `> Crate ] -> [ ]"}, "after movement"},
    {{.rules = "[ `random Thing ] -> [ ]"}, "cannot be matched"},
    {{.rules = "[ `no Stored ] -> [ ]"}, "defined with 'and'"},
    {{.rules = "[ `... | Crate ] -> win"}, "start or end"},
    {{.rules = "[ P | `... C | C ] -> win"}, "a cell to itself"},
    {{.rules = "[ P | ... | C | ... | C | `... | C ] -> win"}, "twice at most"},
    {{.rules = "[ Crate ] -> [ `moving Crate ]"}, "which way 'moving'"},
    {{.rules = "[ Thing | Thing | ] -> [ | | `Thing ]"}, "which object 'Thing'"},
    {{.rules = "[ Target ] -> `[ Crate Wall ]"}, "share a layer"},
    {{.rules = "`startloop\n[ C ] -> [ ]"}, "has no 'endloop'"},
    {{.rules = "startloop\n`startloop\nendloop\nendloop"}, "cannot nest"},
    {{.rules = "`startloop (why)\nendloop"}, "a line to itself"},
    {{.rules = "`endloop\nstartloop\nendloop"}, "has no 'startloop'"},
    {{.rules = "`start loop"}, "cannot start with"},
    {{.rules = "[ P | `... | C ] -> [ P | T | C ]"}, "same place"},
    {{.objects = "`Wall W\nred"}, "already an object named 'Wall'"},
    {{.win = "all Crate `Target"}, "expected 'on'"},
    {{.rules = "`(never closed"}, "never closed"},
    {{.win = "`alll Crate on Target"}, "did you mean 'all'?"},
    {{.win = "no`"}, "ends where a name should come"},
    {{.win = "no Crate on Target `and Wall"}, "its own line"},
    {{.levels = "P`Q\nQQ"}, "'Q' is not in the legend"},
    {{.levels = "P` ."}, "cannot have a space"},
    {{.legend = "X = Thing", .levels = "P`X"}, "defined with 'or'"},
    {{.levels = "`mesage Hello\nP."}, "did you mean 'message'?"},
};

static const ErrorCase FOREIGN_FEATURES[] = {
    {{.prelude = "`level_select_lock"}, "PuzzleScript Plus"},
    {{.prelude = "`mouse_left Crate"}, "PuzzleScript Plus"},
    {{.prelude = "`case_sensitive", .objects = "wall\nred"}, "PuzzleScript Plus"},
    {{.prelude = "`auto_level_titles"}, "PuzzleScript Next"},
    {{.prelude = "`TAGS\nShade = Light Dark"}, "PuzzleScript Next"},
    {{.legend = "`MAPPINGS\nA => B"}, "PuzzleScript Next"},
    {{.sounds = "sfx0 `123:4"}, "PuzzleScript Next"},
    {{.rules = "`global [ C ] -> [ ]"}, "PuzzleScript Plus"},
    {{.rules = "`once [ C ] -> [ ]"}, "PuzzleScript Next"},
    {{.rules = "[ C ] -> `goto The Attic"}, "PuzzleScript Plus"},
    {{.rules = "[ C ] -> `again_interval 1"}, "PuzzleScript Plus"},
    {{.rules = "[ C ] -> `sfx11"}, "PuzzleScript Next"},
    {{.rules = "[ `Player:left ] -> [ ]"}, "PuzzleScript Next"},
    {{.levels = "`goto The Attic\nP."}, "PuzzleScript Plus"},
};

static const ErrorCase WARNINGS[] = {
    {{.prelude = "color_palette `pastle"}, "did you mean 'pastel'?"},
    {{.prelude = "text_color `whte"}, "did you mean 'white'?"},
    {{.prelude = "again_interval `0,5"}, "a point for decimals"},
    {{.prelude = "flickscreen `8"}, "not a size"},
    {{.prelude = "noundo `false"}, "takes no value"},
    {{.prelude = "`title"}, "needs a value"},
    {{.prelude = "title A\n`title B"}, "on line 1"},
    {{.prelude = "title A (b) `c"}, "a comment ends"},
    {{.prelude = "(a)`)"}, "closes no comment"},
    {{.objects = "`Gem\nred"}, "in no layer"},
    {{.objects = "`Up\nred", .layers = "Up"}, "keyword"},
    {{.objects = "Gem `copy:Wall\nred", .layers = "Gem"}, "only a name"},
    {{.objects = "Gem\n`#11223344", .layers = "Gem"}, "opacity"},
    {{.objects = "Gem\nred\n00000`0\n" ROWS, .layers = "Gem"}, "'sprite_size'"},
    {{.objects = "`Gem\nred\n" ROWS, .layers = "Gem"}, "does not have 5 rows"},
    {{.legend = "`C = Wall"}, "already defined, on line 13"},
    {{.legend = "`X = Wall and Crate"}, "share a layer"},
    {{.sounds = "undo 1\n`undo 2"}, "replaces"},
    {{.layers = "`Wall"}, "earlier layer"},
    {{.rules = "[ C ] -> `sfx3"}, "SOUNDS does not define"},
    {{.rules = "`[ C ] ->"}, "this rule is ignored"},
    {{.rules = "`[ Crate Wall ] -> win"}, "can never apply"},
    {{.rules = "`[ Crate no Thing ] -> win"}, "both needs and forbids"},
    {{.rules = "[ Target ] -> [ Crate `no Thing ]"}, "does not remove"},
    {{.rules = "[ C ] -> [ ] (why) `again"}, "a comment ends"},
    {{.rules = "(why) `[ C ] -> [ ]"}, "new line"},
    {{.rules = "`+ [ C ] -> [ ]"}, "no rule above"},
    {{.rules = "late [ `stationary C ] -> [ ]"}, "is ignored"},
    {{.rules = "[ P | ... | `... | C ] -> win"}, "taken as one"},
    {{.rules = "[ C ] -> [ ]\n`startloop\n+ [ T ] -> [ ]\nendloop"}, "middle of the group"},
    {{.levels = "P..\n..`"}, "last cell is repeated"},
    {{.levels = "P.\n..`."}, "it is cut"},
    {{.levels = "P.\n\n`(P."}, "never closed"},
    {{.prelude = "`Once upon a time"}, "(parentheses)"},
    {{.objects = "`Wall\nred\n00000\n" ROWS}, "already an object named 'Wall', on line 16"},
    {{.sounds = "`endlevl 1"}, "did you mean 'endlevel'?"},
    {{.sounds = "Crate `mov 1"}, "did you mean 'move'?"},
    {{.sounds = "Crate create `up 1"}, "take a direction"},
    {{.sounds = "Crate move`"}, "number of a sound"},
    {{.sounds = "sfx0 1 `2"}, "nothing can follow"},
    {{.sounds = "`Stored move 1"}, "cannot have a sound"},
    {{.layers = "`Stored"}, "cannot share a layer"},
    {{.layers = "`Plyer"}, "did you mean 'Player'?"},
    {{.rules = "[ Crate `win ] -> [ ]"}, "belongs at the end"},
    {{.rules = "[ P | `... | C ] -> [ P | | C ]"}, "same place"},
    {{.rules = "`endloop"}, "has no 'startloop'"},
    {{.win = "all Crate `in Target"}, "expected 'on'"},
    {{.legend = "X = `Crat"}, "did you mean 'Crate'?"},
    {{.rules = "(why)`."}, "not a rule"},
    {{.rules = "[ P | C ] -> [ `... | P ]"}, "empties its cell"},
    {{.rules = "late [ C ] -> [ `up C ]"}, "nothing is moving"},
    {{.win = "`Collect every gem"}, "is ignored"},
};
// clang-format on

static void assert_fault(const char *marked, const char *severity, const char *words) {
    json_int_t line = 1;
    json_int_t column = 1;
    for (const char *at = marked; *at != '`'; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    const CommandResult result = check_source(replaced(marked, "`", ""));
    const json_t *list = json_object_get(result.json, "diagnostics");
    const json_t *first = json_array_get(list, 0);
    if (json_array_size(list) != 1 || result.status != (strcmp(severity, "error") == 0) ||
        strcmp(string_of(first, "severity"), severity) != 0 ||
        json_integer_value(json_object_get(first, "line")) != line ||
        json_integer_value(json_object_get(first, "column")) != column ||
        !(strstr(string_of(first, "message"), words) || strstr(string_of(first, "fix"), words))) {
        fail_msg("expected one %s at %d:%d with \"%s\", but got:\n%s", severity, (int)line,
                 (int)column, words, result.err);
    }
}

static void assert_faults(const ErrorCase *faults, size_t count, const char *severity) {
    for (size_t i = 0; i < count; i++) {
        assert_fault(source_of(faults[i].parts), severity, faults[i].words);
    }
}

static void errors_are_placed_and_explained(void **state) {
    (void)state;
    assert_faults(ERRORS, COUNT(ERRORS), "error");
}

static void other_dialects_are_named(void **state) {
    (void)state;
    assert_faults(FOREIGN_FEATURES, COUNT(FOREIGN_FEATURES), "error");
}

static void plain_meanings_get_warnings(void **state) {
    (void)state;
    assert_faults(WARNINGS, COUNT(WARNINGS), "warning");
}

static void the_outline_is_checked(void **state) {
    (void)state;
    const char *source = source_of((SourceParts){0});
    assert_fault(replaced(source, "COLLISIONLAYERS", "`COLLISION LAYERS"), "error",
                 "did you mean 'COLLISIONLAYERS'?");
    assert_fault(replaced(source, "LEGEND", "===\n`LEGNED\n==="), "error", "'LEGEND'?");
    assert_fault(replaced(source, "RULES", "RULES\n`RULES"), "error", "already begun");
    assert_fault(replaced(source, "WINCONDITIONS\n\n", "`"), "warning", "WINCONDITIONS");
    assert_fault(replaced(source, "LEVELS\nP.", "`LEVELS"), "error", "no levels");
    assert_contains(check_source(replaced(source, "Player", "Hero")).err, "named 'Player'");
    assert_contains(check_source("").err, "no OBJECTS section");
}

static void a_sound_game_gets_no_diagnostics(void **state) {
    (void)state;
    const CommandResult result =
        check_source(source_of((SourceParts){.levels = "message Hi\nP.\n\n.P"}));
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "{\"levels\": 2, \"diagnostics\": []}\n");
    assert_string_equal(result.err, "");
}

static void several_faults_come_in_line_order(void **state) {
    (void)state;
    const CommandResult result = check_source(source_of(
        (SourceParts){.objects = "Gem G\nred", .rules = "[ Foo | Bar ] -> win", .levels = "PGQ"}));
    const json_t *list = json_object_get(result.json, "diagnostics");
    const char *const expected[] = {"'Gem'", "'Foo'", "'Bar'", "'Q'"};
    assert_int_equal(json_array_size(list), COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_contains(string_of(json_array_get(list, i), "message"), expected[i]);
    }
}

static void an_error_is_not_lost_to_a_warning_in_the_same_words(void **state) {
    (void)state;
    const SourceParts parts = {.rules = "right [ moving Anything | moving Thing ] -> "
                                        "[ moving Anything moving Thing | ]"};
    assert_int_equal(check_source(source_of(parts)).status, 1);
}

static void diagnostics_are_capped(void **state) {
    (void)state;
    const CommandResult errors =
        check_source(source_of((SourceParts){.rules = repeated("[ X$ ] -> win\n", 500)}));
    assert_int_equal(json_array_size(json_object_get(errors.json, "diagnostics")), 31);
    assert_contains(errors.err, "too many errors");

    const SourceParts parts = {.legend = repeated("C = Crate\n", 500), .levels = "PQ"};
    const CommandResult warnings = check_source(source_of(parts));
    assert_int_equal(json_array_size(json_object_get(warnings.json, "diagnostics")), 52);
    assert_contains(warnings.err, "'Q' is not in the legend");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_placed_and_explained),
        cmocka_unit_test(other_dialects_are_named),
        cmocka_unit_test(plain_meanings_get_warnings),
        cmocka_unit_test(the_outline_is_checked),
        cmocka_unit_test(a_sound_game_gets_no_diagnostics),
        cmocka_unit_test(several_faults_come_in_line_order),
        cmocka_unit_test(an_error_is_not_lost_to_a_warning_in_the_same_words),
        cmocka_unit_test(diagnostics_are_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
