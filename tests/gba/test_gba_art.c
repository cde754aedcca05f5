// Art of any size, in motion: every frame of the ROM is one of the software renderer's, and where
// the hardware has a way, it is the right one for its time.
#include <string.h>

#include "tests/emulated/fair.h"
#include "tests/emulated/twin.h"

static Twin *open_fair(Fair fair, uint32_t art) {
    Twin *twin = twin_open(fair_game(fair), 1, art);
    twin_align(twin);
    return twin;
}

// Scrolls each way, pushes the crate under an awning, and jumps back. Returns the late frames.
static uint32_t stroll(Fair fair, uint32_t art) {
    Twin *twin = open_fair(fair, art);
    twin_play(twin, "rrlllrudd", 7);
    twin_play(twin, "z", 16);
    twin_close(twin);
    return twin->late_frames;
}

static void usual_sizes_scroll_and_slide_in_every_frame(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 2},  {6, 2},  {8, 1}, {8, 2}, {10, 1}, {12, 1}, {12, 2},
                                        {16, 1}, {32, 1}, {5, 3}, {5, 4}, {8, 5},  {7, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const uint32_t late = stroll(scrolling_fair(sizes[i][0], sizes[i][1]), 1);
        if (late > 0) {
            fail_msg("size %u at scale %u: %u frames are late", sizes[i][0], sizes[i][1], late);
        }
    }
}

// The ROM is slow at some of these, so each move is given time, and nothing idles meanwhile.
// Returns the display's last mode.
static uint32_t take_slow_steps(Fair fair, const char *moves) {
    fair.prelude = arena_format(test_arena(), "tween_length 0.05\nanimate_interval 60\n%s",
                                fair.prelude ? fair.prelude : "");
    Twin *twin = open_fair(fair, 1);
    for (; *moves; moves++) {
        twin_step(twin, *moves);
    }
    session_assert_equals_shot(twin->session);
    const uint32_t mode = emulator_mode(twin->session->emulator);
    twin_close(twin);
    return mode;
}

static void every_size_is_exact(void **state) {
    (void)state;
    for (uint32_t size = 1; size <= 32; size++) {
        Fair fair = scrolling_fair(size, (size + 4) / size > 1 ? (size + 4) / size : 1);
        fair.prelude = size % 2 ? "step_counter" : NULL;
        take_slow_steps(fair, "rd");
    }
}

static void large_scales_and_scanlines_are_exact(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 2}, {12, 2}, {7, 2}, {5, 5}, {5, 7}, {3, 12}, {32, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Fair fair = scrolling_fair(sizes[i][0], sizes[i][1]);
        fair.prelude = "scanline";
        take_slow_steps(fair, "rd");
        fair.prelude = "step_counter";
        take_slow_steps(fair, "ru");
    }
}

static void both_art_modes_run_with_a_status_line(void **state) {
    (void)state;
    const Fair fair = {{5, 12},
                       30,
                       20,
                       20,
                       0,
                       smooth_camera(17, 12),
                       SLIDING "step_counter",
                       "late [ Player Awning ] -> status In the shade"};
    assert_int_equal(stroll(fair, 1), 0);
    assert_int_equal(stroll(fair, 2), 0);
}

static Twin *open_with_limit(Fair fair, uint32_t limit) {
    const char *source = read_file(fair_game(fair), NULL);
    const char *level = strstr(source, "LEVELS\n") + strlen("LEVELS\n");
    const char *limited = arena_format(test_arena(), "%.*smove_limit %u\n%s", (int)(level - source),
                                       source, limit, level);
    Twin *twin = twin_open(scratch_file("limited.txt", limited), 1, 1);
    twin_align(twin);
    return twin;
}

static void the_bar_of_a_move_limit_costs_no_frame(void **state) {
    (void)state;
    const Fair fairs[] = {scrolling_fair(16, 1), scrolling_fair(5, 2)};
    for (size_t i = 0; i < sizeof fairs / sizeof *fairs; i++) {
        Twin *twin = open_with_limit(fairs[i], 10);
        twin_play(twin, "rrlllruddlzzzzs", 7);
        twin_hold(twin, 0, 16);
        twin_close(twin);
        assert_int_equal(twin->late_frames, 0);
    }
}

static void a_long_walk_through_many_looks_stays_on_tiles(void **state) {
    (void)state;
    // Over 300 looks pass by, which is more than either cache holds.
    char moves[91] = {0};
    memset(moves, 'l', 90);
    const Fair fair = {{12}, 200, 14, 4, 4, "zoomscreen 20x13", NULL, NULL};
    assert_int_equal(take_slow_steps(fair, moves), 2);
}

static void scenes_too_busy_for_the_hardware_are_still_right(void **state) {
    (void)state;
    take_slow_steps((Fair){{12}, 30, 20, 200, 0, smooth_camera(20, 13), NULL, NULL}, "rdl");
    take_slow_steps((Fair){{10}, 30, 20, 400, 0, smooth_camera(24, 16), NULL, NULL}, "ru");
    // More figures side by side than the hardware can draw on a line.
    const char *all_slide = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]\n"
                            "[ > Player ] [ Awning ] -> [ > Player ] [ > Awning ]";
    take_slow_steps((Fair){{20}, 30, 20, 2, 0, smooth_camera(6, 4), NULL, all_slide}, "rd");
}

static void switch_art(Twin *twin) {
    const uint32_t before = twin->console->play.animator.art_mode;
    twin_step(twin, 'm');
    while (selected_option(twin->console) != (before ? LABEL_SECOND_ART : LABEL_FIRST_ART)) {
        twin_step(twin, 'u');
    }
    twin_step(twin, 'x');
    twin_step(twin, 'm');
    assert_int_equal(twin->console->play.screen.kind, SCREEN_BOARD);
    assert_int_equal(twin->console->play.screen.view.art_mode, 1 - before);
}

static void any_play_is_right_as_the_art_mode_is_switched(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 12}, {12, 12}, {16, 7}};
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const char *prelude = "tween_length 0.05\nanimate_interval 60\nstep_counter";
        Twin *twin = open_fair(
            (Fair){{sizes[i][0], sizes[i][1]}, 24, 16, 30, 6, smooth_camera(14, 9), prelude, NULL},
            1);
        for (uint32_t step = 1; step <= 40; step++) {
            twin_step(twin, "udlrudlrlrzs"[random_below(&seed, 12)]);
            if (step % 10 == 0) {
                switch_art(twin);
            }
        }
        twin_close(twin);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_sizes_scroll_and_slide_in_every_frame),
        cmocka_unit_test(every_size_is_exact),
        cmocka_unit_test(large_scales_and_scanlines_are_exact),
        cmocka_unit_test(both_art_modes_run_with_a_status_line),
        cmocka_unit_test(any_play_is_right_as_the_art_mode_is_switched),
        cmocka_unit_test(the_bar_of_a_move_limit_costs_no_frame),
        cmocka_unit_test(a_long_walk_through_many_looks_stays_on_tiles),
        cmocka_unit_test(scenes_too_busy_for_the_hardware_are_still_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
