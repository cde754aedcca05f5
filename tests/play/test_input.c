// Presses, repeats and the passing of time.
#include "tests/play/handheld.h"

static const char blinking[] = "[ Heart ] -> [ Goal ] again\n[ Sign ] -> [ Heart ] again\n"
                               "[ Goal ] -> [ Sign ]\n";

static Console *corridor(const char *prelude, const char *rules) {
    return switch_on_in_level(
        (Recipe){.prelude = prelude, .rules = rules, .levels = open_level(200, 2, 0, 0)});
}

static void an_ordinary_tap_is_one_move(void **state) {
    (void)state;
    Console *console = corridor("key_repeat_interval 0.02", NULL);
    hold(console, BUTTON_RIGHT, 12);
    assert_int_equal(player_x(console), 1);
}

static void held_buttons_repeat_at_the_games_interval(void **state) {
    (void)state;
    Console *console = corridor("key_repeat_interval 0.1", NULL);
    hold(console, BUTTON_RIGHT, 16 + 6 * 10);
    assert_int_equal(player_x(console), 12);
    hold(console, BUTTON_UNDO, 16 + 6 * 3);
    assert_int_equal(player_x(console), 7);
}

static void a_held_button_takes_over_when_a_later_one_is_let_go(void **state) {
    (void)state;
    Console *console = corridor(NULL, NULL);
    hold(console, BUTTON_RIGHT, 2);
    hold(console, BUTTON_RIGHT | BUTTON_DOWN, SECOND);
    assert_int_equal(player_x(console), 1);
    hold(console, BUTTON_RIGHT, SECOND);
    assert_true(player_x(console) > 5);
}

static void presses_during_a_slow_turn_are_played_in_order(void **state) {
    (void)state;
    Console *console = corridor(NULL, NULL);
    tap_while_busy(console, "rrrzdrrlsrrdrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrz");
    idle(console, 1);
    assert_true(board_has(console, "player", 31, 1));
}

static void repeats_do_not_pile_up_behind_a_slow_turn(void **state) {
    (void)state;
    Console *console = corridor(NULL, NULL);
    for (uint32_t frame = 0; frame < 5 * SECOND; frame++) {
        play_sample_buttons(&console->play, BUTTON_RIGHT);
    }
    idle(console, SECOND);
    assert_int_equal(player_x(console), 1);
}

static uint32_t steps_from_holding_action(const char *prelude) {
    Console *console = corridor(prelude, "[ action Player ] -> [ right Player ]");
    hold(console, BUTTON_ACTION, SECOND);
    return player_x(console);
}

static void action_repeats_unless_the_game_forbids_it(void **state) {
    (void)state;
    assert_true(steps_from_holding_action(NULL) > 3);
    assert_int_equal(steps_from_holding_action("norepeat_action"), 1);
}

static void throttling_ignores_quick_presses_of_one_direction(void **state) {
    (void)state;
    Console *console = corridor("throttle_movement\nkey_repeat_interval 0.2", NULL);
    tap(console, "rrrr");
    assert_int_equal(player_x(console), 1);
    tap(console, "dr.r");
    assert_int_equal(player_x(console), 3);
}

static void one_long_press_closes_one_page_and_no_more(void **state) {
    (void)state;
    Console *console = switch_on(cartridge_make((Recipe){
                                     .rules = "[ action Player ] -> [ right Player ]",
                                     .levels = "message One\nmessage Two\n\nP....",
                                 }),
                                 NULL);
    hold(console, BUTTON_ACTION, 3 * SECOND);
    assert_message(console, "One");
    tap(console, ".x");
    hold(console, BUTTON_ACTION, 3 * SECOND);
    assert_int_equal(player_x(console), 0);
}

static void presses_made_before_a_message_do_not_close_it(void **state) {
    (void)state;
    Console *console = switch_on_in_level(
        (Recipe){.rules = "late [ Player Sign ] -> message Read me", .levels = "PS.."});
    tap_while_busy(console, "rxx");
    idle(console, SECOND);
    assert_message(console, "Read me");
}

static void a_quick_player_loses_no_move_to_again(void **state) {
    (void)state;
    Console *console = corridor("again_interval 0.5", "[ Heart ] -> [ ]\n"
                                                      "[ > Player ] -> [ > Player Heart ] again");
    for (uint32_t i = 0; i < 150; i++) {
        tap(console, "r");
    }
    assert_int_equal(player_x(console), 150);
}

static Console *blinker(const char *prelude) {
    return switch_on_in_level((Recipe){.prelude = prelude, .rules = blinking, .levels = "P...#H"});
}

static uint32_t blinks_in(Console *console, uint32_t frames) {
    uint32_t blinks = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const bool before = board_has(console, "heart", 5, 0);
        idle(console, 1);
        blinks += board_has(console, "heart", 5, 0) != before;
    }
    return blinks;
}

static void again_turns_keep_their_interval(void **state) {
    (void)state;
    Console *console = blinker("again_interval 0.1");
    tap(console, "r");
    assert_int_equal(blinks_in(console, SECOND), 10);
    console = blinker("again_interval 0");
    tap(console, "r");
    assert_int_equal(blinks_in(console, SECOND), SECOND);
}

static void an_endless_chain_locks_nobody_out(void **state) {
    (void)state;
    Console *console = blinker(NULL);
    tap(console, "r.z");
    assert_int_equal(player_x(console), 0);
    tap(console, "r.m");
    assert_true(page_has(console, LABEL_PAUSED));
    tap(console, "m");
    for (uint32_t i = 0; i < 100; i++) {
        tap_while_busy(console, "r");
    }
    tap(console, "s...");
    assert_int_equal(player_x(console), 0);
    assert_int_equal(blinks_in(console, SECOND), 0);
}

static void real_time_ticks_keep_the_beat_and_stop_in_the_menu(void **state) {
    (void)state;
    Console *console =
        corridor("realtime_interval 0.125", "[ stationary Player ] -> [ right Player ]");
    idle(console, 10 * SECOND);
    assert_int_equal(player_x(console), 80);
    tap(console, "m...m");
    assert_int_equal(player_x(console), 80);
}

static void slow_ticks_leave_room_for_the_player(void **state) {
    (void)state;
    Console *console =
        corridor("realtime_interval 0.01", "[ Player no Heart ] -> [ Player Heart ]");
    for (uint32_t step = 0; step < 20; step++) {
        for (uint32_t frame = 0; frame < SECOND; frame++) {
            play_sample_buttons(&console->play, BUTTON_RIGHT);
        }
        play_step(&console->play);
    }
    assert_int_equal(player_x(console), 10);
}

// Stands in for the interrupt: a frame passes each time that the engine asks whether to give up.
typedef struct {
    Console *console;
    EngineHooks hooks;
    uint32_t button;
    uint32_t frames;
} Interrupt;

static bool interrupt_then_ask(void *context) {
    Interrupt *interrupt = context;
    interrupt->frames++;
    const uint32_t early_move = interrupt->frames == 2 ? BUTTON_DOWN : 0;
    Console *console = interrupt->console;
    if (console->is_dual && !console->dual.has_hud) {
        dual_screen_sample(&console->dual, 0, (Touch){interrupt->frames > SECOND, 0, 0});
    } else if (console->is_dual) {
        const Touch undo = touch_at_label(console, LABEL_UNDO_MOVE);
        dual_screen_sample(&console->dual, early_move, interrupt->frames == 5 ? undo : (Touch){0});
    } else {
        play_sample_buttons(&console->play,
                            interrupt->frames == 5 ? interrupt->button : early_move);
    }
    return interrupt->hooks.should_give_up(interrupt->hooks.context);
}

// Presses Down and then `button` during the slow turn that `letters` set off. On two screens it
// touches Undo in place of that button, or a corner of a page once a second has passed.
static Console *interrupted(Console *console, const char *letters, uint32_t button) {
    Interrupt interrupt = {.console = console, .button = button};
    Engine *engine = console->play.game.engine;
    interrupt.hooks = engine_set_hooks(engine, (EngineHooks){&interrupt, NULL, interrupt_then_ask});
    tap(console, letters);
    engine_set_hooks(engine, interrupt.hooks);
    assert_in_range(interrupt.frames, SECOND - 1, SECOND + 5);
    return console;
}

// A heart under the player sets off a loop that runs as long as the language lets it, and leaves a
// sign. `cause` is the rule that places the heart.
static Recipe looping(const char *prelude, const char *cause) {
    static const char loop[] =
        "startloop\n[ Player Heart ] [ no Crate no Player ] -> [ Player Heart ] [ Crate ]\n"
        "+ [ Player Heart ] [ Crate ] -> [ Player Heart ] [ ]\nendloop\n"
        "late [ Player Heart ] -> [ Player Sign ]\n";
    return (Recipe){
        .prelude = prelude,
        .rules = arena_format(test_arena(), "%s\n%s", cause, loop),
        .levels = open_level(400, 2, 0, 0),
    };
}

static Console *after_slow_move(uint32_t button) {
    Console *console = switch_on_in_level(looping(NULL, "[ action Player ] -> [ Player Heart ]"));
    tap(console, "rr");
    return interrupted(console, "x", button);
}

static void an_endless_rule_loop_locks_nobody_out(void **state) {
    (void)state;
    Console *console = after_slow_move(BUTTON_UNDO);
    assert_true(board_has(console, "player", 2, 0) && !board_has(console, "sign", 2, 0));
    assert_true(board_has(after_slow_move(BUTTON_RESTART), "player", 0, 0));
    console = after_slow_move(BUTTON_MENU);
    tap(console, "dx");
    assert_true(board_has(console, "player", 2, 0) && !board_has(console, "sign", 2, 0));
}

static void a_touch_ends_an_endless_rule_loop(void **state) {
    (void)state;
    Console *console = switch_on_dual(
        cartridge_make(looping(NULL, "[ action Player ] -> [ Player Heart ]")), NULL);
    tap(console, "xrr");
    interrupted(console, "x", 0);
    assert_true(board_has(console, "player", 2, 0) && !board_has(console, "sign", 2, 0));
}

static const Cartridge *slow_opening(void) {
    return cartridge_make(
        looping("run_rules_on_level_start", "[ Player no Sign ] -> [ Player Heart ]"));
}

static void and_an_opening_turn_behind_the_title(void **state) {
    (void)state;
    Console *console = interrupted(switch_on_dual(slow_opening(), NULL), "x", 0);
    lift_stylus(console);
    touch_label(console, LABEL_QUIT);
    assert_true(lower_has(console, LABEL_NEW_GAME));
}

static void assert_resume_finishes_turn(Console *console, uint32_t x) {
    assert_true(page_has(console, LABEL_PAUSED));
    assert_false(board_has(console, "sign", x, 0));
    tap(console, "m.");
    assert_true(board_has(console, "sign", x, 0));
}

static void pausing_during_a_slow_turn_loses_nothing(void **state) {
    (void)state;
    assert_resume_finishes_turn(after_slow_move(BUTTON_MENU), 2);

    Console *console =
        switch_on_in_level(looping(NULL, "[ Player | Wall ] -> [ Player Heart | ]\n"
                                         "right [ action Player | ] -> [ Player | Wall ] again"));
    assert_resume_finishes_turn(interrupted(console, "x", BUTTON_MENU), 0);

    console = switch_on(slow_opening(), NULL);
    assert_resume_finishes_turn(interrupted(console, "x", BUTTON_MENU), 0);
    assert_resume_finishes_turn(interrupted(console, "s", BUTTON_MENU), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_tap_is_one_move),
        cmocka_unit_test(held_buttons_repeat_at_the_games_interval),
        cmocka_unit_test(a_held_button_takes_over_when_a_later_one_is_let_go),
        cmocka_unit_test(presses_during_a_slow_turn_are_played_in_order),
        cmocka_unit_test(repeats_do_not_pile_up_behind_a_slow_turn),
        cmocka_unit_test(action_repeats_unless_the_game_forbids_it),
        cmocka_unit_test(throttling_ignores_quick_presses_of_one_direction),
        cmocka_unit_test(one_long_press_closes_one_page_and_no_more),
        cmocka_unit_test(presses_made_before_a_message_do_not_close_it),
        cmocka_unit_test(a_quick_player_loses_no_move_to_again),
        cmocka_unit_test(again_turns_keep_their_interval),
        cmocka_unit_test(an_endless_chain_locks_nobody_out),
        cmocka_unit_test(real_time_ticks_keep_the_beat_and_stop_in_the_menu),
        cmocka_unit_test(slow_ticks_leave_room_for_the_player),
        cmocka_unit_test(an_endless_rule_loop_locks_nobody_out),
        cmocka_unit_test(a_touch_ends_an_endless_rule_loop),
        cmocka_unit_test(and_an_opening_turn_behind_the_title),
        cmocka_unit_test(pausing_during_a_slow_turn_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
