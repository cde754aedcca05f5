// What only a console can get wrong about playing: buttons under load, memory and saving.
#include "tests/emulated/crate_game.h"
#include "tests/emulated/session.h"

enum {
    SLOW_FRAMES = 120,
    FAST_WAIT_CONTROL = 0x4317,
    SLOW_WAIT_CONTROL = 0x4303,
};

static void the_title_and_the_first_level_come_up_at_once(void **state) {
    (void)state;
    Session *session =
        session_open(write_crate_game((CrateGameSpec){24, 16, 2, 20, .prelude = NULL}), FROM_TITLE);
    assert_in_range(session_power_cycle(session), 1, 10);
    uint32_t frames = 1;
    while (!session_frame(session, frames == 1 ? PAD_A : 0)) {
        assert_in_range(++frames, 1, 10);
    }
    session_assert_equals_shot(session);
    session_close(session);
}

static void no_press_is_lost_during_a_slow_turn(void **state) {
    (void)state;
    Session *session =
        session_open(write_crate_game((CrateGameSpec){48, 32, 5, 90, .prelude = NULL}), 1);
    Picture before = session->picture;
    for (const char *move = "xlluld"; *move; move++) {
        session_tap(session, *move);
    }
    assert_true(pictures_equal(&session->picture, &before)); // the first turn is not over yet
    session_settle(session, SLOW_FRAMES);
    session_assert_equals_shot(session);
    session_close(session);
}

// The action key starts something that shuts moves out. `key` must return to the level's start.
static void assert_escapes(const char *rules, uint32_t key) {
    Session *session =
        session_open(write_crate_game((CrateGameSpec){9, 7, 0, 30, .rules = rules}), 1);
    session_frame(session, PAD_A);
    emulator_run(session->emulator, 0, 1);
    emulator_run(session->emulator, PAD_LEFT, 1); // if this is played, one undo is not enough
    emulator_run(session->emulator, 0, 2 * SLOW_FRAMES);
    session_frame(session, key);
    session_settle(session, SLOW_FRAMES);
    session_assert_equals_shot(session);
    session_play(session, "l");
    session_close(session);
}

static void undo_and_restart_escape_an_endless_loop(void **state) {
    (void)state;
    const char *loop = "[ action Player ] -> [ action Player Bed ]\n"
                       "startloop\n"
                       "[ action Player ] [ Bed ] -> [ action Player ] [ Flag ]\n"
                       "+ [ action Player ] [ Flag ] -> [ action Player ] [ Bed ]\n"
                       "endloop";
    assert_escapes(loop, PAD_B);
    assert_escapes(loop, PAD_R);
}

static void undo_and_restart_escape_an_endless_again_chain(void **state) {
    (void)state;
    const char *chain = "[ action Player ] -> [ Player Bed ]\n"
                        "right [ Player Bed | no Bed ] -> [ action Player Bed | Bed ] again\n"
                        "right [ stationary Player Bed | Bed ] -> [ Player Bed | ] again";
    assert_escapes(chain, PAD_B);
    assert_escapes(chain, PAD_R);
}

// The level that leaves the least room for undo.
static const char *widest_level_that_fits(void) {
    CrateGameSpec spec = {.height = 200, .prelude = "zoomscreen 9x7"};
    uint32_t fits = 0;
    for (uint32_t step = 512; step > 0; step /= 2) {
        spec.width = fits + step;
        if (TESELA("build", write_crate_game(spec), "-o", scratch_path("trial.gba")).status == 0) {
            fits = spec.width;
        }
    }
    assert_in_range(fits, 100, 1000);
    spec.width = fits;
    return write_crate_game(spec);
}

static void a_thousand_moves_can_be_undone(void **state) {
    (void)state;
    Session *session = session_open(widest_level_that_fits(), 1);
    session_play(session, "r");
    for (uint32_t i = 0; i < 1999; i++) {
        emulator_run(session->emulator, i >= 999 ? PAD_B : i % 2 ? PAD_RIGHT : PAD_LEFT, 1);
        emulator_run(session->emulator, 0, 1);
    }
    session_settle(session, 10);
    session->moves = "";
    session_assert_equals_shot(session);
    session_close(session);
}

static void continue_after_power_off(Session *session) {
    session_power_cycle(session);
    session_turn_page(session, PAD_A);
    session_assert_equals_shot(session);
}

static void assert_plays_and_saves(SlowCartridge cartridge, uint32_t wait_control) {
    CrateGameSpec spec = {5, 5, .rules = "[ up Player ] -> win\nlate [ Player Bed ] -> checkpoint",
                          .more_levels = "#....*..\n..bP*...\n"};
    Session *session = session_open(write_crate_game(spec), FROM_TITLE);
    emulator_set_slow_cartridge(session->emulator, cartridge);
    assert_in_range(session_power_cycle(session), 1, 10);
    assert_int_equal(emulator_wait_control(session->emulator), wait_control);
    session_turn_page(session, PAD_A);
    session_frame(session, PAD_UP);
    session_settle(session, 60);
    session->level = 2;
    session_play(session, "r");
    session->moves = "";
    continue_after_power_off(session);

    session_play(session, "rlll");
    session_settle(session, 10);
    session->moves = "rll";
    continue_after_power_off(session);
    session_play(session, "rrs");
    session_close(session);
}

static void the_level_and_its_checkpoint_outlive_the_power(void **state) {
    (void)state;
    assert_plays_and_saves((SlowCartridge){3, 1, 1}, FAST_WAIT_CONTROL);
}

// Either kind of access may be the slow one, and a cart that is only just too slow seldom errs.
static void a_slow_cartridge_boots_plays_and_saves(void **state) {
    (void)state;
    assert_plays_and_saves((SlowCartridge){4, 2, 1}, SLOW_WAIT_CONTROL);
    assert_plays_and_saves((SlowCartridge){4, 1, 7}, SLOW_WAIT_CONTROL);
    assert_plays_and_saves((SlowCartridge){3, 2, 5000}, SLOW_WAIT_CONTROL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_and_the_first_level_come_up_at_once),
        cmocka_unit_test(no_press_is_lost_during_a_slow_turn),
        cmocka_unit_test(undo_and_restart_escape_an_endless_loop),
        cmocka_unit_test(undo_and_restart_escape_an_endless_again_chain),
        cmocka_unit_test(a_thousand_moves_can_be_undone),
        cmocka_unit_test(the_level_and_its_checkpoint_outlive_the_power),
        cmocka_unit_test(a_slow_cartridge_boots_plays_and_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
