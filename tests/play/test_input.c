// Presses, repeats and the passing of time.
#include "tests/play/touch_screen.h"

static const char blinking[] = "[ Heart ] -> [ Goal ] again\n[ Sign ] -> [ Heart ] again\n"
                               "[ Goal ] -> [ Sign ]\n";

static HostGame *start_in_long_level(const char *prelude, const char *rules) {
    return host_start_in_level(
        (PlayGameSpec){.prelude = prelude, .rules = rules, .levels = open_level(200, 2, 0, 0)});
}

static void an_ordinary_tap_is_one_move(void **state) {
    (void)state;
    HostGame *host = start_in_long_level("key_repeat_interval 0.02", NULL);
    hold(host, BUTTON_RIGHT, 12);
    assert_int_equal(player_x(host), 1);
}

static void held_buttons_repeat_at_the_games_interval(void **state) {
    (void)state;
    HostGame *host = start_in_long_level("key_repeat_interval 0.1", NULL);
    hold(host, BUTTON_RIGHT, 16 + 6 * 10);
    assert_int_equal(player_x(host), 12);
    hold(host, BUTTON_UNDO, 16 + 6 * 3);
    assert_int_equal(player_x(host), 7);
}

static void a_held_button_takes_over_when_a_later_one_is_let_go(void **state) {
    (void)state;
    HostGame *host = start_in_long_level(NULL, NULL);
    hold(host, BUTTON_RIGHT, 2);
    hold(host, BUTTON_RIGHT | BUTTON_DOWN, SECOND);
    assert_int_equal(player_x(host), 1);
    hold(host, BUTTON_RIGHT, SECOND);
    assert_true(player_x(host) > 5);
}

static void presses_during_a_slow_turn_are_played_in_order(void **state) {
    (void)state;
    HostGame *host = start_in_long_level(NULL, NULL);
    tap_while_busy(host, "rrrzdrrlsrrdrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrz");
    idle(host, 1);
    assert_true(board_has(host, "player", 31, 1));
}

static void repeats_do_not_pile_up_behind_a_slow_turn(void **state) {
    (void)state;
    HostGame *host = start_in_long_level(NULL, NULL);
    for (uint32_t frame = 0; frame < 5 * SECOND; frame++) {
        play_sample_buttons(&host->play, BUTTON_RIGHT);
    }
    idle(host, SECOND);
    assert_int_equal(player_x(host), 1);
}

static uint32_t steps_from_holding_action(const char *prelude) {
    HostGame *host = start_in_long_level(prelude, "[ action Player ] -> [ right Player ]");
    hold(host, BUTTON_ACTION, SECOND);
    return player_x(host);
}

static void action_repeats_unless_the_game_forbids_it(void **state) {
    (void)state;
    assert_true(steps_from_holding_action(NULL) > 3);
    assert_int_equal(steps_from_holding_action("norepeat_action"), 1);
}

static void throttling_ignores_quick_presses_of_one_direction(void **state) {
    (void)state;
    HostGame *host = start_in_long_level("throttle_movement\nkey_repeat_interval 0.2", NULL);
    tap(host, "rrrr");
    assert_int_equal(player_x(host), 1);
    tap(host, "dr.r");
    assert_int_equal(player_x(host), 3);
}

static void one_long_press_closes_one_page_and_no_more(void **state) {
    (void)state;
    HostGame *host = host_start(compile_play_game((PlayGameSpec){
                                    .rules = "[ action Player ] -> [ right Player ]",
                                    .levels = "message One\nmessage Two\n\nP....",
                                }),
                                NULL);
    hold(host, BUTTON_ACTION, 3 * SECOND);
    assert_message(host, "One");
    tap(host, ".x");
    hold(host, BUTTON_ACTION, 3 * SECOND);
    assert_int_equal(player_x(host), 0);
}

static void presses_made_before_a_message_do_not_close_it(void **state) {
    (void)state;
    HostGame *host = host_start_in_level(
        (PlayGameSpec){.rules = "late [ Player Sign ] -> message Read me", .levels = "PS.."});
    tap_while_busy(host, "rxx");
    idle(host, SECOND);
    assert_message(host, "Read me");
}

static void a_quick_player_loses_no_move_to_again(void **state) {
    (void)state;
    HostGame *host =
        start_in_long_level("again_interval 0.5", "[ Heart ] -> [ ]\n"
                                                  "[ > Player ] -> [ > Player Heart ] again");
    for (uint32_t i = 0; i < 150; i++) {
        tap(host, "r");
    }
    assert_int_equal(player_x(host), 150);
}

static HostGame *start_blinking_game(const char *prelude) {
    return host_start_in_level(
        (PlayGameSpec){.prelude = prelude, .rules = blinking, .levels = "P...#H"});
}

static uint32_t blinks_in(HostGame *host, uint32_t frames) {
    uint32_t blinks = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const bool before = board_has(host, "heart", 5, 0);
        idle(host, 1);
        blinks += board_has(host, "heart", 5, 0) != before;
    }
    return blinks;
}

static void again_turns_keep_their_interval(void **state) {
    (void)state;
    HostGame *host = start_blinking_game("again_interval 0.1");
    tap(host, "r");
    assert_int_equal(blinks_in(host, SECOND), 10);
    host = start_blinking_game("again_interval 0");
    tap(host, "r");
    assert_int_equal(blinks_in(host, SECOND), SECOND);
}

static void an_endless_chain_locks_nobody_out(void **state) {
    (void)state;
    HostGame *host = start_blinking_game(NULL);
    tap(host, "r.z");
    assert_int_equal(player_x(host), 0);
    tap(host, "r.m");
    assert_true(page_has(host, LABEL_PAUSED));
    tap(host, "m");
    for (uint32_t i = 0; i < 100; i++) {
        tap_while_busy(host, "r");
    }
    tap(host, "s...");
    assert_int_equal(player_x(host), 0);
    assert_int_equal(blinks_in(host, SECOND), 0);
}

static void real_time_ticks_keep_the_beat_and_stop_in_the_menu(void **state) {
    (void)state;
    HostGame *host =
        start_in_long_level("realtime_interval 0.125", "[ stationary Player ] -> [ right Player ]");
    idle(host, 10 * SECOND);
    assert_int_equal(player_x(host), 80);
    tap(host, "m...m");
    assert_int_equal(player_x(host), 80);
}

static void slow_ticks_leave_room_for_the_player(void **state) {
    (void)state;
    HostGame *host =
        start_in_long_level("realtime_interval 0.01", "[ Player no Heart ] -> [ Player Heart ]");
    for (uint32_t step = 0; step < 20; step++) {
        for (uint32_t frame = 0; frame < SECOND; frame++) {
            play_sample_buttons(&host->play, BUTTON_RIGHT);
        }
        play_step(&host->play);
    }
    assert_int_equal(player_x(host), 10);
}

// Stands in for the interrupt: a frame passes each time that the engine asks whether to give up.
typedef struct {
    HostGame *host;
    EngineHooks hooks;
    uint32_t button;
    uint32_t frames;
} Interrupt;

static bool interrupt_then_ask(void *context) {
    Interrupt *interrupt = context;
    interrupt->frames++;
    const uint32_t early_move = interrupt->frames == 2 ? BUTTON_DOWN : 0;
    HostGame *host = interrupt->host;
    if (host->is_dual && !host->dual.has_hud) {
        dual_screen_sample(&host->dual, 0, (Touch){interrupt->frames > SECOND, 0, 0});
    } else if (host->is_dual) {
        const Touch undo = touch_at_label(host, LABEL_UNDO_MOVE);
        dual_screen_sample(&host->dual, early_move, interrupt->frames == 5 ? undo : (Touch){0});
    } else {
        play_sample_buttons(&host->play, interrupt->frames == 5 ? interrupt->button : early_move);
    }
    return interrupt->hooks.should_give_up(interrupt->hooks.context);
}

// Presses Down and then `button` during the slow turn that `letters` set off. On two screens it
// touches Undo in place of that button, or a corner of a page once a second has passed.
static HostGame *interrupted(HostGame *host, const char *letters, uint32_t button) {
    Interrupt interrupt = {.host = host, .button = button};
    Engine *engine = host->play.game.engine;
    interrupt.hooks = engine_set_hooks(engine, (EngineHooks){&interrupt, NULL, interrupt_then_ask});
    tap(host, letters);
    engine_set_hooks(engine, interrupt.hooks);
    assert_in_range(interrupt.frames, SECOND - 1, SECOND + 5);
    return host;
}

// A heart under the player sets off a loop that runs as long as the language lets it, and leaves a
// sign. `cause` is the rule that places the heart.
static PlayGameSpec looping(const char *prelude, const char *cause) {
    static const char loop[] =
        "startloop\n[ Player Heart ] [ no Crate no Player ] -> [ Player Heart ] [ Crate ]\n"
        "+ [ Player Heart ] [ Crate ] -> [ Player Heart ] [ ]\nendloop\n"
        "late [ Player Heart ] -> [ Player Sign ]\n";
    return (PlayGameSpec){
        .prelude = prelude,
        .rules = arena_format(test_arena(), "%s\n%s", cause, loop),
        .levels = open_level(400, 2, 0, 0),
    };
}

static HostGame *after_slow_move(uint32_t button) {
    HostGame *host = host_start_in_level(looping(NULL, "[ action Player ] -> [ Player Heart ]"));
    tap(host, "rr");
    return interrupted(host, "x", button);
}

static void an_endless_rule_loop_locks_nobody_out(void **state) {
    (void)state;
    HostGame *host = after_slow_move(BUTTON_UNDO);
    assert_true(board_has(host, "player", 2, 0) && !board_has(host, "sign", 2, 0));
    assert_true(board_has(after_slow_move(BUTTON_RESTART), "player", 0, 0));
    host = after_slow_move(BUTTON_MENU);
    tap(host, "dx");
    assert_true(board_has(host, "player", 2, 0) && !board_has(host, "sign", 2, 0));
}

static void a_touch_ends_an_endless_rule_loop(void **state) {
    (void)state;
    HostGame *host = host_start_dual(
        compile_play_game(looping(NULL, "[ action Player ] -> [ Player Heart ]")), NULL);
    tap(host, "xrr");
    interrupted(host, "x", 0);
    assert_true(board_has(host, "player", 2, 0) && !board_has(host, "sign", 2, 0));
}

static const CompiledGame *slow_opening(void) {
    return compile_play_game(
        looping("run_rules_on_level_start", "[ Player no Sign ] -> [ Player Heart ]"));
}

static void and_an_opening_turn_behind_the_title(void **state) {
    (void)state;
    HostGame *host = interrupted(host_start_dual(slow_opening(), NULL), "x", 0);
    lift_stylus(host);
    touch_label(host, LABEL_QUIT);
    assert_true(lower_has(host, LABEL_NEW_GAME));
}

static void assert_resume_finishes_turn(HostGame *host, uint32_t x) {
    assert_true(page_has(host, LABEL_PAUSED));
    assert_false(board_has(host, "sign", x, 0));
    tap(host, "m.");
    assert_true(board_has(host, "sign", x, 0));
}

static void pausing_during_a_slow_turn_loses_nothing(void **state) {
    (void)state;
    assert_resume_finishes_turn(after_slow_move(BUTTON_MENU), 2);

    HostGame *host =
        host_start_in_level(looping(NULL, "[ Player | Wall ] -> [ Player Heart | ]\n"
                                          "right [ action Player | ] -> [ Player | Wall ] again"));
    assert_resume_finishes_turn(interrupted(host, "x", BUTTON_MENU), 0);

    host = host_start(slow_opening(), NULL);
    assert_resume_finishes_turn(interrupted(host, "x", BUTTON_MENU), 0);
    assert_resume_finishes_turn(interrupted(host, "s", BUTTON_MENU), 0);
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
