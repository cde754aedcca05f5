// A build without the cross-compilers refuses their targets, and does all else.
#include <unistd.h>

#include "tests/support/command.h"

#define BARE(...) run_program((const char *const[]){"tesela-bare", __VA_ARGS__, NULL})

static const char GAME[] = TESELA_SOURCE_DIR "/games/example/game.txt";

static void assert_refused(CommandResult result, const char *output, const char *reason) {
    assert_int_equal(result.status, 1);
    assert_contains(result.err, reason);
    assert_int_not_equal(access(output, F_OK), 0);
}

static void each_target_names_its_missing_compiler(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"a.gba", "cannot make GBA ROMs, because it was built without an ARM compiler"},
        {"a.nds", "cannot make DS ROMs, because it was built without an ARM compiler"},
        {"a.html", "cannot make web pages, because it was built without a WebAssembly compiler"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *output = scratch_path(cases[i][0]);
        assert_refused(BARE("build", GAME, "-o", output), output, cases[i][1]);
    }
    const char *folder = scratch_path("firmware");
    assert_refused(BARE("build", GAME, "--target", "arduino", "-o", folder), folder,
                   "cannot make Arduino firmware, because it was built without an AVR compiler");
}

static void the_other_verbs_need_no_runtime(void **state) {
    (void)state;
    assert_int_equal(BARE("check", GAME).status, 0);
    assert_int_equal(BARE("verify", GAME).status, 0);
    assert_int_equal(BARE("shot", GAME, "--target", "nds", "-o", scratch_path("a.png")).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_names_its_missing_compiler),
        cmocka_unit_test(the_other_verbs_need_no_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
