// Plays each bundled game's stored solutions on the WebAssembly runtime of its page.
#include <glob.h>
#include <string.h>

#include "src/solver/solutions.h"
#include "tests/support/command.h"

static json_t *replay_in(const char *program, const char *game, const SolutionLine *solution) {
    const char *level = arena_format(test_arena(), "%u", solution->level);
    const char *seed = solution->seed ? solution->seed : "0";
    const char *const arguments[] = {program,         "replay", game, "--level", level, "--moves",
                                     solution->moves, "--seed", seed, "--json",  NULL};
    const CommandResult result = run_program(arguments);
    assert_int_equal(result.status, 0);
    json_object_del(result.json, "seconds");
    return result.json;
}

static void play_solutions(const char *path) {
    const char *game =
        arena_format(test_arena(), "%.*s.txt", (int)(strrchr(path, '.') - path), path);
    size_t size = 0;
    const char *text = read_file(path, &size);
    const Solutions solutions = solutions_parse(text, size, &(Diagnostics){.arena = test_arena()});
    assert_non_null(solutions_find(&solutions, 1));
    for (size_t i = 0; i < solutions.count; i++) {
        const SolutionLine *solution = &solutions.items[i];
        if (solution->level > 0) {
            const json_t *on_web = replay_in("on-web", game, solution);
            assert_true(json_is_true(json_object_get(on_web, "won")));
            assert_true(json_equal(on_web, replay_in("tesela", game, solution)));
        }
    }
}

static void every_stored_solution_wins_as_on_the_command_line(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(TESELA_SOURCE_DIR "/games/*/game.solutions", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        play_solutions(found.gl_pathv[i]);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stored_solution_wins_as_on_the_command_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
