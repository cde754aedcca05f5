// Tweens, frame by frame. Levels are 6 cells wide, so a cell is 40 pixels and an art pixel 8.
#include "tests/art/scene.h"

#define TWEEN "tween_length 0.08\n" // 5 frames: an art pixel each

enum {
    CELL = 40,
    STEP = 8,
    FRAMES = 5,
};

static int32_t left_of(Console *console, char letter) {
    return bounds_of(screen_of(console), letter).left;
}

static uint32_t floating_sprites(const Console *console) {
    return console->play.screen.appearance.floating_count;
}

static void what_movement_carries_slides_from_the_first_frame(void **state) {
    (void)state;
    const Scenario scenario = {.prelude = TWEEN, .background = YELLOW, .level = "PC...."};
    Console *console = scenario_play(scenario);
    for (int32_t frame = 1; frame <= FRAMES; frame++) {
        hold(console, frame == 1 ? BUTTON_RIGHT : 0, 1);
        assert_true(board_has(console, "crate", 2, 0));
        const uint32_t *screen = screen_of(console);
        assert_int_equal(bounds_of(screen, 'r').left, frame * STEP);
        assert_int_equal(bounds_of(screen, 'g').left, frame * STEP + CELL);
        assert_int_equal(bounds_of(screen, 'g').right, frame * STEP + 2 * CELL);
        assert_int_equal(bounds_of(screen, 'y').left, 0);
    }
    idle(console, 1);
    assert_int_equal(floating_sprites(console), 0);
    assert_same_screen(screen_of(console), shot_of(scenario_file(scenario), "r", "1"));
}

static void input_never_waits_and_undo_jumps(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){.prelude = TWEEN, .level = "P....."});
    tap(console, "r");
    hold(console, BUTTON_RIGHT, 1);
    assert_int_equal(player_x(console), 2);
    assert_int_equal(left_of(console, 'r'), CELL + STEP);
    hold(console, BUTTON_UNDO, 1);
    assert_int_equal(left_of(console, 'r'), CELL);
    assert_int_equal(floating_sprites(console), 0);
}

static void a_turn_that_moves_nothing_lets_a_slide_finish(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){.prelude = TWEEN, .level = "P....."});
    hold(console, BUTTON_RIGHT, 1);
    hold(console, BUTTON_UP, 1);
    assert_int_equal(left_of(console, 'r'), 2 * STEP);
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
        Console *console = scenario_play((Scenario){
            .prelude = TWEEN, .roof = "transparent", .rules = RULES[i], .level = "PR...."});
        hold(console, BUTTON_RIGHT, 1);
        assert_int_equal(floating_sprites(console), 0);
        assert_int_equal(left_of(console, 'r'), 0);
    }
}

// The first attempt carries the left crate and is rolled back, as the right one is blocked.
static void a_rolled_back_attempt_does_not_slide(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){
        .prelude = TWEEN,
        .rules = "rigid [ action Player ] [ Crate ] -> [ action Player ] [ right Crate ]",
        .level = "C.C.CP"});
    hold(console, BUTTON_ACTION, 1);
    assert_true(board_has(console, "crate", 0, 0));
    assert_int_equal(floating_sprites(console), 0);
}

static void an_again_turn_slides_when_it_is_played(void **state) {
    (void)state;
    Console *console =
        scenario_play((Scenario){.prelude = TWEEN "again_interval 0.33",
                                 .rules = "[ stationary Crate ] -> [ right Crate ] again",
                                 .level = "C....P"});
    hold(console, BUTTON_ACTION, 1);
    for (uint32_t frame = 1; frame < 20; frame++) {
        idle(console, 1);
        assert_int_equal(left_of(console, 'g'), frame < FRAMES ? (frame + 1) * STEP : CELL);
    }
    idle(console, 1);
    assert_int_equal(left_of(console, 'g'), CELL + STEP);
}

static void what_rules_place_jumps(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){
        .prelude = TWEEN, .rules = "right [ action Player | ] -> [ | Player ]", .level = "P....."});
    hold(console, BUTTON_ACTION, 1);
    assert_int_equal(left_of(console, 'r'), CELL);
}

static void an_object_changed_on_arrival_slides_in_its_new_form(void **state) {
    (void)state;
    Console *console = scenario_play(
        (Scenario){.prelude = TWEEN, .rules = "late [ Crate ] -> [ Wall ]", .level = "PC...."});
    hold(console, BUTTON_RIGHT, 1);
    assert_int_equal(left_of(console, 'w'), CELL + STEP);
}

static void higher_layers_stay_over_a_sliding_object(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){.prelude = TWEEN, .level = "PR...."});
    hold(console, BUTTON_RIGHT, 1);
    assert_int_equal(bounds_of(screen_of(console), 'r').right, CELL);
    idle(console, FRAMES);
    hold(console, BUTTON_RIGHT, 1);
    assert_int_equal(left_of(console, 'r'), 2 * CELL);
    assert_int_equal(bounds_of(screen_of(console), 'r').right, 2 * CELL + STEP);
}

static void a_walk_cycle_spans_two_steps(void **state) {
    (void)state;
    Console *console = scenario_play(
        (Scenario){.prelude = "tween_length 0.065\nkey_repeat_interval 0.065", // 4 frames
                   .player = RED "\nframe:\n" RED "\nwalking:right\n" GREEN "\nframe:\n" BLUE
                                 "\nframe:\n" YELLOW "\nframe:\n#fff",
                   .level = ".P...."});
    const char *expected = "ggbbryywwrggbbr";
    for (uint32_t frame = 0; expected[frame]; frame++) {
        hold(console, frame % 5 ? 0 : frame < 10 ? BUTTON_RIGHT : BUTTON_LEFT, 1);
        const Bounds bounds = bounds_of(screen_of(console), expected[frame]);
        assert_int_equal(bounds.right - bounds.left, CELL);
    }
}

static void past_the_bound_objects_jump_but_the_player_slides(void **state) {
    (void)state;
    char *level = (char *)open_level(24, 16, 22, 0);
    for (uint32_t i = 0; i < 16 * 8; i++) {
        level[i / 8 * 25 + i % 8 * 2] = 'C';
    }
    const Scenario scenario = {.prelude = TWEEN,
                               .rules = "[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]",
                               .level = level};
    Console *console = scenario_play(scenario);
    hold(console, BUTTON_RIGHT, 1);
    assert_int_equal(floating_sprites(console), MAX_FLOATING_SPRITES);
    assert_int_equal(left_of(console, 'r'), 222);
    idle(console, FRAMES);
    assert_same_screen(screen_of(console), shot_of(scenario_file(scenario), "r", "1"));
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
