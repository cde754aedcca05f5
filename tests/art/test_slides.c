// Tweens, frame by frame. Levels are 6 cells wide, so a cell is 40 pixels and an art pixel 8.
#include "tests/art/art_game.h"

#define TWEEN "tween_length 0.08\n" // 5 frames: an art pixel each

enum {
    CELL = 40,
    STEP = 8,
    FRAMES = 5,
};

static int32_t left_of(HostGame *host, char letter) {
    return bounds_of(screen_of(host), letter).left;
}

static uint32_t floating_sprites(const HostGame *host) {
    return host->play.screen.appearance.floating_count;
}

static void what_movement_carries_slides_from_the_first_frame(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = TWEEN, .background = YELLOW, .level = "PC...."};
    HostGame *host = start_art_game(spec);
    for (int32_t frame = 1; frame <= FRAMES; frame++) {
        hold(host, frame == 1 ? BUTTON_RIGHT : 0, 1);
        assert_true(board_has(host, "crate", 2, 0));
        const uint32_t *screen = screen_of(host);
        assert_int_equal(bounds_of(screen, 'r').left, frame * STEP);
        assert_int_equal(bounds_of(screen, 'g').left, frame * STEP + CELL);
        assert_int_equal(bounds_of(screen, 'g').right, frame * STEP + 2 * CELL);
        assert_int_equal(bounds_of(screen, 'y').left, 0);
    }
    idle(host, 1);
    assert_int_equal(floating_sprites(host), 0);
    assert_same_screen(screen_of(host), shot_of(write_art_game(spec), "r", "1"));
}

static void input_never_waits_and_undo_jumps(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){.prelude = TWEEN, .level = "P....."});
    tap(host, "r");
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(player_x(host), 2);
    assert_int_equal(left_of(host, 'r'), CELL + STEP);
    hold(host, BUTTON_UNDO, 1);
    assert_int_equal(left_of(host, 'r'), CELL);
    assert_int_equal(floating_sprites(host), 0);
}

static void a_turn_that_moves_nothing_lets_a_slide_finish(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){.prelude = TWEEN, .level = "P....."});
    hold(host, BUTTON_RIGHT, 1);
    hold(host, BUTTON_UP, 1);
    assert_int_equal(left_of(host, 'r'), 2 * STEP);
}

static void nothing_slides_for_a_move_that_does_not_stand(void **state) {
    (void)state;
    static const char *const RULES[] = {
        "late [ Player Roof ] -> cancel",
        "late [ Player Roof ] -> restart",
        "late right [ | Player Roof ] -> [ Player | Roof ]",
        "[ > Player | ] -> [ Player | ]",
    };
    for (uint32_t i = 0; i < COUNT(RULES); i++) {
        HostGame *host = start_art_game((ArtGameSpec){
            .prelude = TWEEN, .roof = "transparent", .rules = RULES[i], .level = "PR...."});
        hold(host, BUTTON_RIGHT, 1);
        assert_int_equal(floating_sprites(host), 0);
        assert_int_equal(left_of(host, 'r'), 0);
    }
}

// The first attempt carries the left crate and is rolled back, as the right one is blocked.
static void a_rolled_back_attempt_does_not_slide(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){
        .prelude = TWEEN,
        .rules = "rigid [ action Player ] [ Crate ] -> [ action Player ] [ right Crate ]",
        .level = "C.C.CP"});
    hold(host, BUTTON_ACTION, 1);
    assert_true(board_has(host, "crate", 0, 0));
    assert_int_equal(floating_sprites(host), 0);
}

static void an_again_turn_slides_when_it_is_played(void **state) {
    (void)state;
    HostGame *host =
        start_art_game((ArtGameSpec){.prelude = TWEEN "again_interval 0.33",
                                     .rules = "[ stationary Crate ] -> [ right Crate ] again",
                                     .level = "C....P"});
    hold(host, BUTTON_ACTION, 1);
    for (uint32_t frame = 1; frame < 20; frame++) {
        idle(host, 1);
        assert_int_equal(left_of(host, 'g'), frame < FRAMES ? (frame + 1) * STEP : CELL);
    }
    idle(host, 1);
    assert_int_equal(left_of(host, 'g'), CELL + STEP);
}

static void what_rules_place_jumps(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){
        .prelude = TWEEN, .rules = "right [ action Player | ] -> [ | Player ]", .level = "P....."});
    hold(host, BUTTON_ACTION, 1);
    assert_int_equal(left_of(host, 'r'), CELL);
}

static void an_object_changed_on_arrival_slides_in_its_new_form(void **state) {
    (void)state;
    HostGame *host = start_art_game(
        (ArtGameSpec){.prelude = TWEEN, .rules = "late [ Crate ] -> [ Wall ]", .level = "PC...."});
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(left_of(host, 'w'), CELL + STEP);
}

static void higher_layers_stay_over_a_sliding_object(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){.prelude = TWEEN, .level = "PR...."});
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(bounds_of(screen_of(host), 'r').right, CELL);
    idle(host, FRAMES);
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(left_of(host, 'r'), 2 * CELL);
    assert_int_equal(bounds_of(screen_of(host), 'r').right, 2 * CELL + STEP);
}

static void a_walk_cycle_spans_two_steps(void **state) {
    (void)state;
    HostGame *host = start_art_game(
        (ArtGameSpec){.prelude = "tween_length 0.065\nkey_repeat_interval 0.065", // 4 frames
                      .player = RED "\nframe:\n" RED "\nwalking:right\n" GREEN "\nframe:\n" BLUE
                                    "\nframe:\n" YELLOW "\nframe:\n#fff",
                      .level = ".P...."});
    const char *expected = "ggbbryywwrggbbr";
    for (uint32_t frame = 0; expected[frame]; frame++) {
        hold(host, frame % 5 ? 0 : frame < 10 ? BUTTON_RIGHT : BUTTON_LEFT, 1);
        const Bounds bounds = bounds_of(screen_of(host), expected[frame]);
        assert_int_equal(bounds.right - bounds.left, CELL);
    }
}

static void past_the_bound_objects_jump_but_the_player_slides(void **state) {
    (void)state;
    char *level = (char *)open_level(24, 16, 22, 0);
    for (uint32_t i = 0; i < 16 * 8; i++) {
        level[i / 8 * 25 + i % 8 * 2] = 'C';
    }
    const ArtGameSpec spec = {.prelude = TWEEN,
                              .rules = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]",
                              .level = level};
    HostGame *host = start_art_game(spec);
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(floating_sprites(host), MAX_FLOATING_SPRITES);
    assert_int_equal(left_of(host, 'r'), 222);
    idle(host, FRAMES);
    assert_same_screen(screen_of(host), shot_of(write_art_game(spec), "r", "1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_movement_carries_slides_from_the_first_frame),
        cmocka_unit_test(input_never_waits_and_undo_jumps),
        cmocka_unit_test(a_turn_that_moves_nothing_lets_a_slide_finish),
        cmocka_unit_test(nothing_slides_for_a_move_that_does_not_stand),
        cmocka_unit_test(a_rolled_back_attempt_does_not_slide),
        cmocka_unit_test(an_again_turn_slides_when_it_is_played),
        cmocka_unit_test(what_rules_place_jumps),
        cmocka_unit_test(an_object_changed_on_arrival_slides_in_its_new_form),
        cmocka_unit_test(higher_layers_stay_over_a_sliding_object),
        cmocka_unit_test(a_walk_cycle_spans_two_steps),
        cmocka_unit_test(past_the_bound_objects_jump_but_the_player_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
