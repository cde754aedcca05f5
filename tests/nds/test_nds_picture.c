// Every frame of both screens is the software renderer's, and the right one for its time.
#include "tests/emulated/animated_game.h"
#include "tests/emulated/crate_game.h"
#include "tests/emulated/lockstep.h"
#include "tests/emulated/noise_map.h"

static Lockstep *open_aligned(const char *game, uint32_t start_level) {
    Lockstep *lockstep = lockstep_open(game, start_level, 1);
    lockstep_align(lockstep);
    return lockstep;
}

static uint32_t close_and_count_late(Lockstep *lockstep) {
    lockstep_close(lockstep);
    return lockstep->late_frames;
}

// Pushes the crate under an awning, scrolls both ways, and jumps back.
static uint32_t late_frames_of_short_walk(AnimatedGameSpec spec) {
    Lockstep *lockstep = open_aligned(write_animated_game(spec), 1);
    lockstep_play(lockstep, "rldzs", 6);
    return close_and_count_late(lockstep);
}

// Between them these take each of the painter's ways, and both grids.
static void cells_of_any_size_scroll_and_slide_in_every_frame(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{5, 1},  {7, 1}, {12, 1}, {16, 1}, {32, 1}, {5, 2},
                                        {13, 2}, {1, 5}, {5, 3},  {8, 5},  {32, 2}, {32, 6}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const uint32_t late =
            late_frames_of_short_walk(scrolling_game_spec(sizes[i][0], sizes[i][1]));
        if (late > 0) {
            fail_msg("size %u at scale %u: %u frames are late", sizes[i][0], sizes[i][1], late);
        }
    }
}

static void scanlines_are_exact(void **state) {
    (void)state;
    for (uint32_t scale = 2; scale <= 7; scale += 5) {
        AnimatedGameSpec spec = scrolling_game_spec(5, scale);
        spec.prelude = SLIDING "scanline";
        assert_int_equal(late_frames_of_short_walk(spec), 0);
    }
}

static void step_and_compare(Lockstep *lockstep, const char *moves) {
    for (; *moves; moves++) {
        lockstep_step(lockstep, *moves);
    }
    session_assert_equals_shot(lockstep->session);
}

// There are more looks than the cache holds, and every crate and awning slides at once.
static void the_busiest_scene_is_still_right(void **state) {
    (void)state;
    const char *all_slide = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]\n"
                            "[ > Player ] [ Awning ] -> [ > Player ] [ > Awning ]";
    const char *prelude = "tween_length 0.05\nanimate_interval 60";
    const AnimatedGameSpec spec = {{10}, 30, 22, 400, 0, smooth_camera(25, 19), prelude, all_slide};
    Lockstep *lockstep = open_aligned(write_animated_game(spec), 1);
    step_and_compare(lockstep, "rdz");
    lockstep_close(lockstep);
}

// From the smallest cells, which fill both grids, to two that fill the screen.
static void a_press_shows_in_two_frames(void **state) {
    (void)state;
    const CrateGameSpec specs[] = {{51, 38, .prelude = NULL},
                                   {13, 12, .prelude = NULL},
                                   {3, 1, .prelude = "zoomscreen 2x1"},
                                   {90, 70, .prelude = "zoomscreen 25x19"},
                                   {90, 70, .prelude = "flickscreen 23x18"}};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        Session *session = session_open(write_crate_game(specs[i]), 1);
        session_assert_equals_shot(session);
        assert_int_equal(session_play(session, "rluldz"), 2);
        session_close(session);
    }
}

static void roam_on_time(NoiseMapSpec map_spec, uint32_t frames_per_direction) {
    Lockstep *lockstep = open_aligned(write_noise_map(map_spec), FROM_TITLE);
    lockstep_walk_figure_eight(lockstep, frames_per_direction);
    assert_int_equal(close_and_count_late(lockstep), 0);
}

// Far enough for the hardware's maps to wrap round.
static void a_huge_map_scrolls_in_all_directions_in_every_frame(void **state) {
    (void)state;
    Lockstep *lockstep =
        open_aligned(write_noise_map((NoiseMapSpec){500, 500, 32, 60, 3, 8, NULL}), FROM_TITLE);
    lockstep_hold(lockstep, PAD_RIGHT, 180);
    lockstep_hold(lockstep, PAD_DOWN, 100);
    lockstep_walk_figure_eight(lockstep, 10);
    assert_int_equal(close_and_count_late(lockstep), 0);
}

static void three_layers_odd_tiles_and_many_animations_are_on_time(void **state) {
    (void)state;
    NoiseMapSpec map_spec = {50, 40, 16, 15, 0, 100, NULL};
    map_spec.objects =
        layer_xml("name='fallen'", 50, 40, scattered_csv(map_spec, 101, 101, 60), "");
    roam_on_time(map_spec, 10);
    roam_on_time((NoiseMapSpec){40, 30, 12, 15, 0, 3, NULL}, 10);
    roam_on_time((NoiseMapSpec){40, 30, 16, 15, 100, 101, NULL}, 10);
}

static void a_crowd_over_scenery_keeps_up_with_a_camera_that_jumps(void **state) {
    (void)state;
    const NoiseMapSpec map_spec = {45, 20, 16, 15, 0, 20, player_and_crates(16, 40, 15)};
    Lockstep *lockstep = open_aligned(write_noise_map_game(map_spec, "flickscreen 16x12"), 1);
    step_and_compare(lockstep, "rlrdlzzzs");
    assert_int_equal(close_and_count_late(lockstep), 0);
}

static void levels_with_and_without_scenery_follow_each_other(void **state) {
    (void)state;
    const NoiseMapSpec map_spec = {20, 14, 16, 15, 0, 20, player_and_crates(16, 3, 3)};
    Lockstep *lockstep = open_aligned(write_noise_map_game(map_spec, "zoomscreen 15x9"), 1);
    for (Session *session = lockstep->session; session->level <= 4; session->level++) {
        session->moves = "";
        step_and_compare(lockstep, "l");
        lockstep_step(lockstep, 'x');
    }
    lockstep_close(lockstep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_of_any_size_scroll_and_slide_in_every_frame),
        cmocka_unit_test(scanlines_are_exact),
        cmocka_unit_test(the_busiest_scene_is_still_right),
        cmocka_unit_test(a_press_shows_in_two_frames),
        cmocka_unit_test(a_huge_map_scrolls_in_all_directions_in_every_frame),
        cmocka_unit_test(three_layers_odd_tiles_and_many_animations_are_on_time),
        cmocka_unit_test(a_crowd_over_scenery_keeps_up_with_a_camera_that_jumps),
        cmocka_unit_test(levels_with_and_without_scenery_follow_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
