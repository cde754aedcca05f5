// Walks about Tiled maps in the emulator, and checks every frame against the software renderer.
//
//     map_walks MAP...
#include <stdio.h>

#include "tests/emulated/lockstep.h"

static void the_map_scrolls_in_every_frame(void **state) {
    const char *map = *state;
    Lockstep *lockstep = lockstep_open(map, FROM_TITLE, 1);
    lockstep_align(lockstep);
    lockstep_walk_figure_eight(lockstep, 300);
    printf("%s: %u frames, %u of them late\n", map, lockstep->frame, lockstep->late_frames);
    assert_int_equal(lockstep->late_frames, 0);
    lockstep_close(lockstep);
}

int main(int argc, char **argv) {
    int failures = argc < 2;
    for (int i = 1; i < argc; i++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(the_map_scrolls_in_every_frame, argv[i]),
        };
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
