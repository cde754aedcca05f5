// Art of any size, in motion: every frame of the ROM is one of the software renderer's, and where
// the hardware has a way, it is the right one for its time.
#include <string.h>

#include "tests/emulated/animated_game.h"
#include "tests/emulated/lockstep.h"

static Lockstep *open_animated_game(AnimatedGameSpec spec, uint32_t art) {
    Lockstep *lockstep = lockstep_open(write_animated_game(spec), 1, art);
    lockstep_align(lockstep);
    return lockstep;
}

// Scrolls each way, pushes the crate under an awning, and jumps back. Returns the late frames.
static uint32_t late_frames_of_short_walk(AnimatedGameSpec spec, uint32_t art) {
    Lockstep *lockstep = open_animated_game(spec, art);
    lockstep_play(lockstep, "rrlllrudd", 7);
    lockstep_play(lockstep, "z", 16);
    lockstep_close(lockstep);
    return lockstep->late_frames;
}

static void usual_sizes_scroll_and_slide_in_every_frame(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 2},  {6, 2},  {8, 1}, {8, 2}, {10, 1}, {12, 1}, {12, 2},
                                        {16, 1}, {32, 1}, {5, 3}, {5, 4}, {8, 5},  {7, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const uint32_t late =
            late_frames_of_short_walk(scrolling_game_spec(sizes[i][0], sizes[i][1]), 1);
        if (late > 0) {
            fail_msg("size %u at scale %u: %u frames are late", sizes[i][0], sizes[i][1], late);
        }
    }
}

// The ROM is slow at some of these, so each move is given time, and nothing idles meanwhile.
// Returns the display's last mode.
static uint32_t take_slow_steps(AnimatedGameSpec spec, const char *moves) {
    spec.prelude = arena_format(test_arena(), "tween_length 0.05\nanimate_interval 60\n%s",
                                spec.prelude ? spec.prelude : "");
    Lockstep *lockstep = open_animated_game(spec, 1);
    for (; *moves; moves++) {
        lockstep_step(lockstep, *moves);
    }
    session_assert_equals_shot(lockstep->session);
    const uint32_t mode = emulator_mode(lockstep->session->emulator);
    lockstep_close(lockstep);
    return mode;
}

static void every_size_is_exact(void **state) {
    (void)state;
    for (uint32_t size = 1; size <= 32; size++) {
        AnimatedGameSpec spec =
            scrolling_game_spec(size, (size + 4) / size > 1 ? (size + 4) / size : 1);
        spec.prelude = size % 2 ? "step_counter" : NULL;
        take_slow_steps(spec, "rd");
    }
}

static void large_scales_and_scanlines_are_exact(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 2}, {12, 2}, {7, 2}, {5, 5}, {5, 7}, {3, 12}, {32, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        AnimatedGameSpec spec = scrolling_game_spec(sizes[i][0], sizes[i][1]);
        spec.prelude = "scanline";
        take_slow_steps(spec, "rd");
        spec.prelude = "step_counter";
        take_slow_steps(spec, "ru");
    }
}

static void both_art_modes_run_with_a_status_line(void **state) {
    (void)state;
    const AnimatedGameSpec spec = {{5, 12},
                                   30,
                                   20,
                                   20,
                                   0,
                                   smooth_camera(17, 12),
                                   SLIDING "step_counter",
                                   "late [ Player Awning ] -> status In the shade"};
    assert_int_equal(late_frames_of_short_walk(spec, 1), 0);
    assert_int_equal(late_frames_of_short_walk(spec, 2), 0);
}

static Lockstep *open_with_limit(AnimatedGameSpec spec, uint32_t limit) {
    const char *source = read_file(write_animated_game(spec), NULL);
    const char *level = strstr(source, "LEVELS\n") + strlen("LEVELS\n");
    const char *limited = arena_format(test_arena(), "%.*smove_limit %u\n%s", (int)(level - source),
                                       source, limit, level);
    Lockstep *lockstep = lockstep_open(scratch_file("limited.txt", limited), 1, 1);
    lockstep_align(lockstep);
    return lockstep;
}

static void the_bar_of_a_move_limit_costs_no_frame(void **state) {
    (void)state;
    const AnimatedGameSpec specs[] = {scrolling_game_spec(16, 1), scrolling_game_spec(5, 2)};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        Lockstep *lockstep = open_with_limit(specs[i], 10);
        lockstep_play(lockstep, "rrlllruddlzzzzs", 7);
        lockstep_hold(lockstep, 0, 16);
        lockstep_close(lockstep);
        assert_int_equal(lockstep->late_frames, 0);
    }
}

static void a_long_walk_through_many_looks_stays_on_tiles(void **state) {
    (void)state;
    // Over 300 looks pass by, which is more than either cache holds.
    char moves[91] = {0};
    memset(moves, 'l', 90);
    const AnimatedGameSpec spec = {{12}, 200, 14, 4, 4, "zoomscreen 20x13", NULL, NULL};
    assert_int_equal(take_slow_steps(spec, moves), 2);
}

static void scenes_too_busy_for_the_hardware_are_still_right(void **state) {
    (void)state;
    take_slow_steps((AnimatedGameSpec){{12}, 30, 20, 200, 0, smooth_camera(20, 13), NULL, NULL},
                    "rdl");
    take_slow_steps((AnimatedGameSpec){{10}, 30, 20, 400, 0, smooth_camera(24, 16), NULL, NULL},
                    "ru");
    // More figures side by side than the hardware can draw on a line.
    const char *all_slide = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]\n"
                            "[ > Player ] [ Awning ] -> [ > Player ] [ > Awning ]";
    take_slow_steps((AnimatedGameSpec){{20}, 30, 20, 2, 0, smooth_camera(6, 4), NULL, all_slide},
                    "rd");
}

static void switch_art(Lockstep *lockstep) {
    const uint32_t before = lockstep->host->play.animator.art_mode;
    lockstep_step(lockstep, 'm');
    while (selected_option(lockstep->host) != (before ? LABEL_SECOND_ART : LABEL_FIRST_ART)) {
        lockstep_step(lockstep, 'u');
    }
    lockstep_step(lockstep, 'x');
    lockstep_step(lockstep, 'm');
    assert_int_equal(lockstep->host->play.screen.kind, SCREEN_BOARD);
    assert_int_equal(lockstep->host->play.screen.view.art_mode, 1 - before);
}

static void any_play_is_right_as_the_art_mode_is_switched(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 12}, {12, 12}, {16, 7}};
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const char *prelude = "tween_length 0.05\nanimate_interval 60\nstep_counter";
        Lockstep *lockstep = open_animated_game(
            (AnimatedGameSpec){
                {sizes[i][0], sizes[i][1]}, 24, 16, 30, 6, smooth_camera(14, 9), prelude, NULL},
            1);
        for (uint32_t step = 1; step <= 40; step++) {
            lockstep_step(lockstep, "udlrudlrlrzs"[random_below(&seed, 12)]);
            if (step % 10 == 0) {
                switch_art(lockstep);
            }
        }
        lockstep_close(lockstep);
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
