// Maps on the text backgrounds: every frame of the ROM is the software renderer's, on time.
#include "tests/emulated/lockstep.h"
#include "tests/emulated/noise_map.h"

// Returns how many layers the scenery has.
static uint32_t walk_on_time(NoiseMapSpec map_spec, uint32_t frames_per_direction) {
    Lockstep *lockstep = lockstep_open(write_noise_map(map_spec), FROM_TITLE, 1);
    lockstep_align(lockstep);
    lockstep_walk_figure_eight(lockstep, frames_per_direction);
    assert_int_equal(lockstep->late_frames, 0);
    assert_int_equal(emulator_mode(lockstep->session->emulator), 0);
    lockstep_close(lockstep);
    return lockstep->host->play.screen.appearance.scenery->layers.count;
}

static void a_huge_map_scrolls_in_all_directions_in_every_frame(void **state) {
    (void)state;
    walk_on_time((NoiseMapSpec){500, 500, 16, 15, 3, 40, NULL}, 150);
}

static void tiles_of_any_size_and_depth_scroll(void **state) {
    (void)state;
    walk_on_time((NoiseMapSpec){70, 50, 8, 40, 2, 30, NULL}, 30);
    walk_on_time((NoiseMapSpec){40, 30, 12, 15, 0, 3, NULL}, 30);
    walk_on_time((NoiseMapSpec){20, 20, 32, 60, 1, 8, NULL}, 30);
}

// Flattened, the leaves on the ground would need too many characters, so they stay a third layer.
static void three_layers_scroll(void **state) {
    (void)state;
    NoiseMapSpec map_spec = {50, 40, 16, 15, 0, 100, NULL};
    map_spec.objects =
        layer_xml("name='fallen'", 50, 40, scattered_csv(map_spec, 101, 101, 60), "");
    assert_int_equal(walk_on_time(map_spec, 30), 3);
}

static void the_view_stops_at_the_edges(void **state) {
    (void)state;
    walk_on_time((NoiseMapSpec){17, 12, 16, 15, 1, 9, NULL}, 70);
    walk_on_time((NoiseMapSpec){5, 4, 16, 15, 1, 9, NULL}, 20);
}

static void a_screen_full_of_animations_never_tears(void **state) {
    (void)state;
    walk_on_time((NoiseMapSpec){40, 30, 16, 15, 100, 101, NULL}, 30);
}

static void step_and_compare(Lockstep *lockstep, const char *moves) {
    for (; *moves; moves++) {
        lockstep_step(lockstep, *moves);
    }
    session_assert_equals_shot(lockstep->session);
}

static void a_camera_that_jumps_shows_whole_pictures(void **state) {
    (void)state;
    const NoiseMapSpec map_spec = {45, 20, 16, 15, 0, 20, player_and_crates(16, 20, 3)};
    Lockstep *lockstep = lockstep_open(write_noise_map_game(map_spec, "flickscreen 15x9"), 1, 1);
    lockstep_align(lockstep);
    step_and_compare(lockstep, "rlrdlzzzs");
    assert_int_equal(emulator_mode(lockstep->session->emulator), 0);
    lockstep_close(lockstep);
}

static void more_objects_than_sprites_scroll_on_time(void **state) {
    (void)state;
    for (uint32_t side = 8; side <= 16; side += 8) {
        const NoiseMapSpec map_spec = {60, 30, side, 15, 1, 20, player_and_crates(side, 50, 20)};
        const char *camera = TEXT("smoothscreen %ux%u\ntween_length 0.1", 240 / side, 144 / side);
        Lockstep *lockstep = lockstep_open(write_noise_map_game(map_spec, camera), 1, 1);
        lockstep_align(lockstep);
        lockstep_play(lockstep, "rrrlldz", 7);
        assert_int_equal(lockstep->late_frames, 0);
        assert_int_equal(emulator_mode(lockstep->session->emulator), 0);
        lockstep_close(lockstep);
    }
}

// Cells of 12 pixels cannot go on a text background.
static void a_crowd_that_no_hardware_can_show_is_still_right(void **state) {
    (void)state;
    const NoiseMapSpec map_spec = {40, 12, 12, 15, 0, 3, player_and_crates(12, 20, 8)};
    Session *session = session_open(write_noise_map_game(map_spec, "flickscreen 20x12"), 1);
    session_settle(session, 200);
    assert_int_equal(emulator_mode(session->emulator), 4);
    session_assert_equals_shot(session);
    session_play(session, "r");
    assert_int_equal(emulator_mode(session->emulator), 0);
    session_play(session, "l");
    session_close(session);
}

static void levels_with_and_without_scenery_follow_each_other(void **state) {
    (void)state;
    const NoiseMapSpec map_spec = {20, 12, 16, 15, 0, 20, player_and_crates(16, 3, 3)};
    Session *session = session_open(write_noise_map_game(map_spec, "zoomscreen 15x9"), 1);
    for (; session->level <= 4; session->level++) {
        session_settle(session, 20);
        session_assert_equals_shot(session);
        session_frame(session, PAD_A);
        session_settle(session, 40);
    }
    session_close(session);
}

static void assert_fit_error(NoiseMapSpec map_spec, const char *message) {
    const CommandResult built =
        TESELA("build", write_noise_map(map_spec), "-o", scratch_path("no.gba"));
    assert_int_equal(built.status, 3);
    assert_contains(built.err, message);
}

static void more_animation_than_a_blank_has_time_for_is_refused(void **state) {
    (void)state;
    assert_fit_error((NoiseMapSpec){60, 60, 16, 15, 130, 131, NULL},
                     "needs 16640 bytes of animated characters and there are 16384");
    assert_fit_error((NoiseMapSpec){60, 60, 8, 15, 130, 131, NULL},
                     "has 130 animations and there is time for 128");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_map_scrolls_in_all_directions_in_every_frame),
        cmocka_unit_test(tiles_of_any_size_and_depth_scroll),
        cmocka_unit_test(three_layers_scroll),
        cmocka_unit_test(the_view_stops_at_the_edges),
        cmocka_unit_test(a_screen_full_of_animations_never_tears),
        cmocka_unit_test(a_camera_that_jumps_shows_whole_pictures),
        cmocka_unit_test(more_objects_than_sprites_scroll_on_time),
        cmocka_unit_test(a_crowd_that_no_hardware_can_show_is_still_right),
        cmocka_unit_test(levels_with_and_without_scenery_follow_each_other),
        cmocka_unit_test(more_animation_than_a_blank_has_time_for_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
