// A game at a limit is accepted, and one past it is refused with the limit named.
#include "src/text/lexer.h"
#include "tests/lang/source.h"

enum {
    BASE_OBJECTS = 5,
    BASE_LAYERS = 3,
};

static void assert_refused(SourceParts parts, const char *words) {
    const CommandResult result = check_source(source_of(parts));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, words);
}

static const char *rule_of(const char *format, const char *piece, uint32_t count) {
    return replaced(format, "$", repeated(piece, count));
}

static SourceParts with_objects(uint32_t count, const char *listing) {
    return (SourceParts){.objects = repeated("O$\nred\n\n", count),
                         .layers = repeated(listing, count)};
}

static void objects_and_layers(void **state) {
    (void)state;
    const uint32_t objects = MAX_OBJECTS - BASE_OBJECTS;
    assert_int_equal(compile_parts(with_objects(objects, "O$ "))->object_count, MAX_OBJECTS);
    assert_refused(with_objects(objects + 1, "O$ "), "more than 4000 objects");
    const uint32_t layers = MAX_LAYERS - BASE_LAYERS;
    assert_int_equal(compile_parts(with_objects(layers, "O$\n"))->layer_count, MAX_LAYERS);
    assert_refused(with_objects(layers + 1, "O$\n"), "more than 1000 layers");
}

static void the_size_of_a_rule(void **state) {
    (void)state;
    compile_parts((SourceParts){.rules = rule_of("[ $ ] -> win", "|", MAX_RULE_CELLS - 1)});
    assert_refused((SourceParts){.rules = rule_of("[ $ ] -> win", "|", MAX_RULE_CELLS)},
                   "1000 cells");
    compile_parts((SourceParts){.rules = rule_of("$ -> win", "[ P ]", MAX_RULE_PATTERNS)});
    assert_refused((SourceParts){.rules = rule_of("$ -> win", "[ P ]", MAX_RULE_PATTERNS + 1)},
                   "32 patterns");
    compile_parts((SourceParts){.rules = rule_of("[ $ ] -> win", "no P ", MAX_CELL_TERMS)});
    assert_refused((SourceParts){.rules = rule_of("[ $ ] -> win", "no P ", MAX_CELL_TERMS + 1)},
                   "1000 names");
}

static void the_number_of_rules(void **state) {
    (void)state;
    const Game *game =
        compile_parts((SourceParts){.rules = rule_of("right [ $ ] -> win", "Anything |", 17)});
    assert_int_equal(game->early.groups[0].rule_count, 1 << 17);
    assert_refused((SourceParts){.rules = rule_of("right [ $ ] -> win", "Anything |", 18)},
                   "250000 rules");
    assert_refused((SourceParts){.rules = rule_of("[ $ ] -> win", "moving P |", 900)},
                   "250000 rules");
    compile_parts((SourceParts){.rules = repeated("rigid [ P ] -> [ > P ]\n", MAX_RIGID_GROUPS)});
    assert_refused(
        (SourceParts){.rules = repeated("rigid [ P ] -> [ > P ]\n", MAX_RIGID_GROUPS + 1)},
        "30 groups");
}

static const char *level_of(uint32_t width, uint32_t height) {
    return arena_format(test_arena(), "%s\n%s\n", repeated(".", width),
                        repeated(".\n", height - 1));
}

static void the_size_of_levels(void **state) {
    (void)state;
    const uint32_t rows = MAX_LEVEL_CELLS / MAX_LEVEL_SIDE;
    assert_int_equal(
        compile_parts((SourceParts){.levels = level_of(MAX_LEVEL_SIDE, rows)})->levels->height,
        rows);
    assert_refused((SourceParts){.levels = level_of(MAX_LEVEL_SIDE, rows + 1)}, "1048576 cells");
    assert_refused((SourceParts){.levels = level_of(MAX_LEVEL_SIDE + 1, 1)}, "16384 cells");
    assert_refused((SourceParts){.levels = level_of(1, MAX_LEVEL_SIDE + 1)}, "16384 cells");
}

static void the_size_of_the_source(void **state) {
    (void)state;
    assert_refused((SourceParts){.prelude = repeated(" ", MAX_LINE_BYTES + 1)},
                   "longer than the limit");
    assert_refused(
        (SourceParts){.prelude = repeated(repeated("\n", 1024), MAX_SOURCE_BYTES / 1024)}, "16 MB");
    SourceParts parts = with_objects(3000, "O$ ");
    parts.legend = arena_format(test_arena(), "Every = %sWall\n%s", repeated("O$ or ", 3000),
                                repeated("E$ = Every\n", 5000));
    assert_refused(parts, "96 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_layers),     cmocka_unit_test(the_size_of_a_rule),
        cmocka_unit_test(the_number_of_rules),    cmocka_unit_test(the_size_of_levels),
        cmocka_unit_test(the_size_of_the_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
