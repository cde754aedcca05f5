// A host can get from the number of a pack's rule to its place in the source.
#include <string.h>

#include "src/pack/rules/program.h"
#include "tests/lang/source.h"

// The late rule moves to the end, the second has two directions, and the next two are dropped.
static const SourceParts GAME = {
    .rules = "late [ Player Target ] -> win\n"
             "  horizontal [ > Player | Crate ] -> [ > Player | > Crate ]\n"
             "[ Wall ] -> [ Crate ]\n"
             "[ Player ] -> [ Player ]\n"
             "up [ Crate | ... | Target ] -> cancel\n",
    .levels = "PCT\n",
};

static uint32_t line_of(const char *source, const char *text) {
    uint32_t line = 1;
    for (const char *at = strstr(source, text); at > source; at--) {
        line += at[-1] == '\n';
    }
    return line;
}

static void a_pack_rule_number_leads_to_its_line(void **state) {
    (void)state;
    static const char *const RULES[] = {"horizontal [", "horizontal [", "up [", "late ["};
    const RuleProgram *program = rule_program_build(compile_parts(GAME), test_arena());
    const Pack *pack = pack_parts(GAME);
    const PackRule *packed = pack_at(pack, pack_rules(pack)->rules.at);
    assert_int_equal(pack_rules(pack)->rules.count, COUNT(RULES));
    assert_int_equal(program->rules.count, COUNT(RULES));
    for (uint32_t number = 0; number < COUNT(RULES); number++) {
        const ProgramRule *rule = &program->rules.items[number];
        assert_int_equal(rule->source->place.line, line_of(source_of(GAME), RULES[number]));
        assert_int_equal(rule->source->direction, packed[number].direction);
        assert_int_equal(rule->segment_count, packed[number].segment_count);
        const PackSegment *segment = pack_at(pack, packed[number].segments);
        for (uint32_t i = 0; i < rule->segment_count; i++, segment = pack_next_segment(segment)) {
            assert_memory_equal(&rule->segments[i].header, segment, sizeof *segment);
            assert_memory_equal(rule->segments[i].terms, pack_terms(segment),
                                segment->term_count * sizeof(PackTerm));
        }
    }
    assert_int_equal(program->rules.items[0].source->place.column, 3);
}

static void places_add_nothing_to_a_pack(void **state) {
    (void)state;
    SourceParts moved = GAME;
    moved.rules = replaced(GAME.rules, "\n", "\n\n\n    ");
    const Pack *pack = pack_parts(GAME);
    assert_int_equal(pack_parts(moved)->size, pack->size);
    assert_memory_equal(pack_parts(moved), pack, pack->size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_rule_number_leads_to_its_line),
        cmocka_unit_test(places_add_nothing_to_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
