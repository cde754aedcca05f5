// Which variants a rule has, and in what order. Random rules and competing ones depend on both.
#include "tests/lang/source.h"

// A cell is written as the motion and initial of each object that it needs.
static const char *cell_text(const Game *game, uint32_t index) {
    if (index == ELLIPSIS) {
        return "...";
    }
    const char *text = "";
    for (uint32_t i = 0; i < game->cells[index].test_count; i++) {
        const LayerTest test = game->cells[index].tests[i];
        for (uint32_t motion = 0; motion < MOTION_COUNT; motion++) {
            text = arena_format(test_arena(), "%s%.*s", text, test.motions >> motion & 1,
                                &"^v<>!"[motion]);
        }
        for (uint32_t j = 0; j < test.one_of.count; j++) {
            text = arena_format(test_arena(), "%s%c", text,
                                game->objects[test.one_of.objects[j]].name[0]);
        }
    }
    return text;
}

// Each variant of the first group: its direction's initial, and the cells of its first pattern.
static const char *variants_of(const char *rules) {
    const Game *game = compile_parts((SourceParts){.rules = rules});
    const char *text = "";
    for (uint32_t i = 0; i < game->early.groups[0].rule_count; i++) {
        const Rule *rule = &game->early.groups[0].rules[i];
        text = arena_format(test_arena(), "%s%s%c", text, i ? " " : "", "UDLR"[rule->direction]);
        for (uint32_t j = 0; j < rule->patterns[0].cell_count; j++) {
            text = arena_format(test_arena(), "%s%c%s", text, j ? '|' : ':',
                                cell_text(game, rule->patterns[0].cells[j]));
        }
    }
    return text;
}

static void variants_come_in_puzzlescript_order(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"[ > P | C ] -> win", "D:c|^p D:vp|c R:c|<p R:>p|c"},
        {"[ P | ... | C ] -> win", "U:p|...|c D:p|...|c L:p|...|c R:p|...|c"},
        {"[ P ] -> win", "D:p"},
        {"left up [ P ] -> win", "R:p"},
        {"[ C | C ] -> win", "D:c|c R:c|c"},
        {"right down right [ P | C ] -> win", "D:p|c R:p|c"},
        {"[ parallel P ] -> win", "D:^p D:vp R:<p R:>p"},
        {"[ moving P ] -> win", "D:^p D:vp D:<p D:>p D:!p"},
        {"right [ vertical P | horizontal C ] -> win", "R:^p|<c R:vp|<c R:^p|>c R:vp|>c"},
        {"right [ Anything | Anything ] -> win", "R:t|t R:t|c R:c|t R:c|c"},
        {"horizontal [ Anything | Anything ] -> win", "R:t|t R:t|c R:c|t R:c|c"},
        {"[ vertical Anything ] -> win", "D:^t D:^c D:vt D:vc"},
        {"right [ Thing | ] -> [ > Thing | ]", "R:cw|"},
        {"right [ Thing | ] -> [ | Thing ]", "R:c| R:w|"},
        {"[ Anything Wall ] -> win", "D:tw"},
        {"[ Anything no Target ] -> win", "D:c"},
        {"horizontal [ Crate no Wall | Crate ] -> win", "R:c|c"},
        {"horizontal [ C no Wall | C ] -> win", "R:c|c R:c|c"},
        {"[ P ] -> win\n+ [ P ] -> win", "D:p D:p"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_string_equal(variants_of(CASES[i][0]), CASES[i][1]);
    }
}

static void groups_and_loops_are_laid_out_for_each_phase(void **state) {
    (void)state;
    const Game *game =
        compile_parts((SourceParts){.rules = "[ P ] -> win\nstartloop\nrandom [ C ] -> [ ]\n"
                                             "+ [ T ] -> [ ]\nlate [ C ] -> [ ]\n[ # ] -> [ ]\n"
                                             "endloop\nstartloop\nendloop\n[ P ] -> win"});
    assert_int_equal(game->early.group_count, 4);
    assert_true(game->early.groups[1].random);
    assert_int_equal(game->early.groups[1].rule_count, 2);
    assert_int_equal(game->early.loop_count, 1);
    assert_int_equal(game->early.loops[0].first_group, 1);
    assert_int_equal(game->early.loops[0].end_group, 3);
    assert_int_equal(game->late.group_count, 1);
    assert_int_equal(game->late.loop_count, 1);
}

static void equal_cells_are_stored_once(void **state) {
    (void)state;
    const SourceParts parts = {
        .rules = "[ Stored ] -> win\n[ T C ] -> cancel\n[ Crate Target ] -> again"};
    assert_int_equal(compile_parts(parts)->cell_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_come_in_puzzlescript_order),
        cmocka_unit_test(groups_and_loops_are_laid_out_for_each_phase),
        cmocka_unit_test(equal_cells_are_stored_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
