// Whatever is done to a source, the compiler either gives an error with a true place or gives a
// game that keeps the promises of src/lang/game.h.
#include <string.h>

#include "tests/lang/source.h"

enum {
    TRIALS = 5000,
    MOST_EDITS = 3,
    LONGEST_CUT = 6,
};

static const char *const SCRAPS[] = {
    "(",           ")",
    "\n",          "\n\n",
    "[",           "]",
    "|",           "->",
    " ... ",       " no ",
    " > ",         " moving ",
    "+",           " late ",
    " random ",    " Player ",
    " Light ",     " and ",
    " or ",        "=",
    "0",           ".",
    "é",           "\xFF",
    "\nRULES\n",   "\nstartloop\n",
    "\nendloop\n", " message ",
};

static uint32_t pick(uint64_t *seed, size_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 33) % count);
}

static const char *damage(Arena *arena, const char *text, uint64_t *seed) {
    const size_t size = strlen(text);
    const uint32_t at = pick(seed, size - LONGEST_CUT);
    const char *scrap = pick(seed, 3) ? SCRAPS[pick(seed, COUNT(SCRAPS))] : "";
    return arena_format(arena, "%.*s%s%s", (int)at, text, scrap,
                        text + at + pick(seed, LONGEST_CUT));
}

static void assert_set(const Game *game, ObjectSet set) {
    assert_non_null(set.objects);
    for (uint32_t i = 0; i < set.count; i++) {
        assert_in_range(set.objects[i], i ? set.objects[i - 1] + 1U : 0, game->object_count - 1);
    }
}

static void assert_cell(const Game *game, const Cell *cell) {
    assert_set(game, cell->forbidden);
    assert_set(game, cell->removed);
    assert_set(game, cell->added);
    assert_set(game, cell->random_choices);
    for (uint32_t i = 0; i < cell->test_count; i++) {
        const LayerTest *test = &cell->tests[i];
        assert_true(i == 0 || test[-1].layer < test->layer);
        assert_set(game, test->one_of);
        assert_int_equal(game->objects[test->one_of.objects[0]].layer, test->layer);
    }
}

static void assert_rule(const Game *game, const Rule *rule) {
    for (uint32_t i = 0; i < rule->pattern_count; i++) {
        const Pattern pattern = rule->patterns[i];
        assert_true(pattern.cell_count > 0);
        for (uint32_t j = 0; j < pattern.cell_count; j++) {
            const bool is_inside = j > 0 && j + 1 < pattern.cell_count;
            assert_true(
                pattern.cells[j] < game->cell_count ||
                (pattern.cells[j] == ELLIPSIS && is_inside && pattern.cells[j - 1] != ELLIPSIS));
        }
    }
}

static void assert_phase(const Game *game, const RulePhase *phase) {
    for (uint32_t i = 0; i < phase->group_count; i++) {
        assert_true(phase->groups[i].rule_count > 0);
        for (uint32_t j = 0; j < phase->groups[i].rule_count; j++) {
            assert_rule(game, &phase->groups[i].rules[j]);
        }
    }
    for (uint32_t i = 0; i < phase->loop_count; i++) {
        assert_in_range(phase->loops[i].end_group, phase->loops[i].first_group + 1,
                        phase->group_count);
    }
}

static void assert_level(const Game *game, const Level *level) {
    for (uint32_t i = 0; i < level->content_count; i++) {
        assert_set(game, level->contents[i]);
    }
    for (uint32_t i = 0; i < (uint32_t)level->width * level->height; i++) {
        assert_true(level->cells[i] < level->content_count);
    }
}

static void assert_game(const Game *game) {
    assert_true(game->player.set.count > 0);
    for (uint32_t i = 0; i < game->cell_count; i++) {
        assert_cell(game, &game->cells[i]);
    }
    assert_phase(game, &game->early);
    assert_phase(game, &game->late);
    for (uint32_t i = 0; i < game->level_count; i++) {
        assert_level(game, &game->levels[i]);
    }
}

static void assert_places(const Diagnostics *diagnostics, const char *source) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        const char *line = source;
        for (uint32_t number = 1; number < diagnostic->place.line; number++) {
            line = strchr(line, '\n') + 1;
        }
        if (diagnostic->place.line) {
            assert_int_equal(strlen(diagnostic->source_line), strcspn(line, "\n"));
            assert_in_range(diagnostic->place.column, 1, strcspn(line, "\n") + 1);
        }
    }
}

static File read_empty_file(void *context, const char *name, const File *named_in) {
    (void)context, (void)named_in;
    return (File){.path = name, .bytes = (const uint8_t *)""};
}

static void a_damaged_source_gives_a_game_or_an_error(void **state) {
    (void)state;
    const char *example = read_file(TESELA_SOURCE_DIR "/games/example/game.txt", NULL);
    uint64_t seed = 1;
    uint32_t games = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        Arena arena = {0};
        const char *source = example;
        for (uint32_t edits = pick(&seed, MOST_EDITS) + 1; edits > 0; edits--) {
            source = damage(&arena, source, &seed);
        }
        Diagnostics diagnostics = {.arena = &arena};
        const Game *game =
            lang_compile(source, strlen(source), (Files){.read = read_empty_file}, &diagnostics);
        assert_int_equal(game == NULL, diagnostics.error_count > 0);
        assert_places(&diagnostics, source);
        if (game) {
            assert_game(game);
            games++;
        }
        arena_free(&arena);
    }
    assert_in_range(games, TRIALS / 10, TRIALS - TRIALS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_source_gives_a_game_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
