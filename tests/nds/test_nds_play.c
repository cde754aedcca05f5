// What only the DS can get wrong about playing: the ARM7's inputs, the lid and the card's memory.
#include <string.h>

#include "tests/emulated/animated_game.h"
#include "tests/emulated/crate_game.h"
#include "tests/emulated/lockstep.h"
#include "tests/nds/warning.h"

enum {
    SAVE_FRAMES = 10,
};

static void the_title_and_the_first_level_come_up_at_once(void **state) {
    (void)state;
    Session *session =
        session_open(write_crate_game((CrateGameSpec){24, 16, 2, 20, .prelude = NULL}), FROM_TITLE);
    assert_in_range(session_power_cycle(session), 1, 5);
    uint32_t frames = 1;
    while (!session_frame(session, frames == 1 ? PAD_A : 0)) {
        assert_in_range(++frames, 1, 4);
    }
    session_assert_equals_shot(session);
    session_close(session);
}

static void x_acts_and_y_undoes(void **state) {
    (void)state;
    Session *session =
        session_open(write_crate_game((CrateGameSpec){9, 7, 3, 50, .prelude = NULL}), 1);
    for (const char *move = "xz"; *move; move++) {
        session_record(session, *move);
        session_frame(session, *move == 'x' ? PAD_X : PAD_Y);
        assert_int_equal(session_settle(session, 4), 1);
        session_assert_equals_shot(session);
    }
    session_close(session);
}

static TouchArea area_of(const Lockstep *lockstep, uint32_t action) {
    const TouchAreas areas = lockstep->host->dual.stylus.areas;
    uint32_t i = 0;
    while (areas.list[i].action != action) {
        assert_true(++i < areas.count);
    }
    return areas.list[i];
}

// A key lights up under the pen, so a pixel's error at its edge parts the ROM from the host.
static void the_pen_is_exact_at_the_edges_of_keys(void **state) {
    (void)state;
    Lockstep *lockstep =
        lockstep_open(write_crate_game((CrateGameSpec){9, 7, .prelude = NULL}), 1, 1);
    lockstep_align(lockstep);
    for (uint32_t action = BUTTON_UNDO; action <= BUTTON_RESTART; action *= 2) {
        const TouchArea area = area_of(lockstep, action);
        const int32_t right = area.x + area.width - 1;
        const int32_t places[][2] = {{area.x, area.y},
                                     {area.x - 1, area.y},
                                     {area.x, area.y - 1},
                                     {right + 1, area.y},
                                     {right, area.y + area.height - 1}};
        for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
            lockstep_step(lockstep, i % 2 ? 'u' : 'd');
            lockstep_touch(lockstep, (Touch){true, (uint8_t)places[i][0], (uint8_t)places[i][1]});
        }
    }
    lockstep->session->moves = "";
    session_assert_equals_shot(lockstep->session);
    assert_int_equal(lockstep->late_frames, 0);
    lockstep_close(lockstep);
}

static void no_press_is_lost_during_a_slow_turn(void **state) {
    (void)state;
    Session *session =
        session_open(write_crate_game((CrateGameSpec){51, 38, 5, 90, .prelude = NULL}), 1);
    const Picture before = session->picture;
    for (const char *move = "xll"; *move; move++) {
        session_tap(session, *move);
    }
    assert_true(pictures_equal(&session->picture, &before));
    session_settle(session, 60);
    session_assert_equals_shot(session);
    session_close(session);
}

static void move_lid(Session *session) {
    emulator_run(session->emulator, PAD_LID, 1);
    emulator_run(session->emulator, 0, 3);
    session_frame(session, 0);
}

static void the_game_stands_still_under_the_lid(void **state) {
    (void)state;
    Session *session = session_open(write_animated_game(scrolling_game_spec(8, 2)), 1);
    for (uint32_t round = 0; round < 2; round++) {
        move_lid(session);
        for (uint32_t frame = 0; frame < LID_FRAMES; frame++) {
            assert_false(session_frame(session, frame % 2 ? PAD_LEFT : pad_pen_at(40, 160)));
        }
        move_lid(session);
        uint32_t flickers = 0;
        for (uint32_t frame = 0; frame < LID_FRAMES; frame++) {
            flickers += session_frame(session, 0);
        }
        assert_in_range(flickers, 4, 6);
    }
    session_close(session);
}

static void continue_after_power_off(Session *session) {
    session_power_cycle(session);
    session_frame(session, PAD_A);
    session_settle(session, SAVE_FRAMES);
}

// Level 1 is won at once. In level 2 the action key scatters dots, and saves them all; so does a
// step to the left.
static const char *saving_game(const char *level) {
    return write_crate_game((CrateGameSpec){
        5, 5, 4,
        .rules =
            "[ up Player ] -> win\n[ action Player ] -> checkpoint\n[ left Player ] -> checkpoint",
        .prelude = "zoomscreen 30x20", .more_levels = level});
}

static Session *open_saving_game(const char *level) {
    Session *session = session_open(saving_game(level), FROM_TITLE);
    session_turn_page(session, PAD_A);
    session_frame(session, PAD_UP);
    session_settle(session, 40);
    session->level = 2;
    return session;
}

static const char *flower_beds(uint32_t width, uint32_t height, uint32_t beds) {
    char *text = arena_format(test_arena(), "%s", open_level(width, height, 0, 0));
    for (char *cell = text; beds > 0; cell++) {
        beds -= *cell == '.';
        *cell = (char)(*cell == '.' ? 'b' : *cell);
    }
    return text;
}

// The lower screen is left out, as shot counts steps from the level's start.
static bool shows_board(const Session *session, const Picture *picture) {
    return memcmp(&session->picture, picture, sizeof *picture / SCREENS) == 0;
}

static void save_and_continue(const char *level) {
    Session *session = open_saving_game(level);
    continue_after_power_off(session);
    session_assert_equals_shot(session);
    session_play(session, "dr");
    session_tap(session, 'x');
    session_settle(session, 2 * SAVE_FRAMES); // The largest level's save is many pages.
    const Picture saved = session->picture;
    session_tap(session, 'r');
    assert_false(shows_board(session, &saved));
    continue_after_power_off(session);
    assert_true(shows_board(session, &saved));
    session_close(session);
}

static void the_level_and_its_checkpoint_outlive_the_power(void **state) {
    (void)state;
    save_and_continue(flower_beds(20, 12, 100));
}

static void so_does_a_checkpoint_that_needs_flash_memory(void **state) {
    (void)state;
    const char *level = flower_beds(250, 200, 20);
    const char *game = read_file(saving_game(level), NULL);
    assert_true(play_storage_needed(compile_game_source(game, (PackOptions){0})->pack) >
                NDS_EEPROM_SIZE);
    save_and_continue(level);
}

static void replace_rom(Session *session, const char *game) {
    assert_int_equal(TESELA("build", game, "-o", session->rom).status, 0);
    size_t size = 0;
    const char *rom = read_file(session->rom, &size);
    emulator_replace_rom(session->emulator, rom, size);
}

// The emulator chose its chip for the first version of the game, and keeps it.
static void an_edit_between_eeprom_and_flash_keeps_the_save(void **state) {
    (void)state;
    const char *small = flower_beds(20, 12, 100);
    const char *levels[] = {small,
                            arena_format(test_arena(), "%s\n%s", small, flower_beds(250, 200, 20))};
    for (uint32_t first = 0; first < 2; first++) {
        Session *session = open_saving_game(levels[first]);
        for (uint32_t edit = 1; edit <= 2; edit++) {
            session_tap(session, 'd');
            session_tap(session, 'x');
            session_settle(session, SAVE_FRAMES);
            const Picture saved = session->picture;
            replace_rom(session, saving_game(levels[(first + edit) % 2]));
            continue_after_power_off(session);
            assert_true(shows_board(session, &saved));
        }
        session_close(session);
    }
}

// Returns which board comes back, of those that were saved: 0 for the one before the two steps.
static uint32_t step_twice_and_cut_power(Session *session, uint32_t frames) {
    Picture *saves = ARENA_NEW(test_arena(), Picture, 3);
    saves[0] = session->picture;
    for (uint32_t i = 1; i <= 2; i++) {
        session_tap(session, 'l');
        saves[i] = session->picture;
    }
    emulator_run(session->emulator, 0, frames);
    continue_after_power_off(session);
    uint32_t found = 0;
    while (!shows_board(session, &saves[found])) {
        assert_true(++found < 3);
    }
    return found;
}

// Each save takes many pages, and the next is made before the chip has them all.
static void a_power_cut_leaves_a_whole_save(void **state) {
    (void)state;
    uint32_t results = 0;
    Session *session = open_saving_game(flower_beds(30, 20, 500));
    for (uint32_t frames = 0; frames < 8; frames++) {
        session_tap(session, 'r');
        session_tap(session, 'r');
        session_tap(session, 'x');
        session_settle(session, 2 * SAVE_FRAMES);
        results |= 1U << step_twice_and_cut_power(session, frames);
    }
    assert_true(results & 1U << 2 && results != 1U << 2);
    session_close(session);
}

// Saves a checkpoint and stays for the chip, which must not have changed by a byte.
static void assert_chip_is_left_alone(Session *session) {
    const char *path = emulator_save_path(session->emulator);
    size_t size = 0;
    size_t size_after = 0;
    const char *before = read_file(path, &size);
    session_tap(session, 'x');
    session_settle(session, SAVE_FRAMES);
    const char *after = read_file(path, &size_after);
    assert_int_equal(size_after, size);
    assert_memory_equal(after, before, size);
}

static void another_games_card_is_never_written(void **state) {
    (void)state;
    Session *session = session_open(saving_game(flower_beds(20, 12, 100)), FROM_TITLE);
    assert_false(shows_warning(session));
    for (uint32_t has_save = 0; has_save < 2; has_save++) {
        emulator_swap_card(session->emulator);
        session_power_cycle(session);
        assert_true(shows_warning(session));
        session_turn_page(session, PAD_A);
        assert_chip_is_left_alone(session);

        emulator_swap_card(session->emulator);
        session_power_cycle(session);
        assert_false(shows_warning(session));
        session_turn_page(session, PAD_A);
        session_tap(session, 'x');
        session_settle(session, SAVE_FRAMES);
    }
    session_close(session);
}

static void nor_is_one_that_is_put_in_during_play(void **state) {
    (void)state;
    Session *session = session_open(saving_game(flower_beds(20, 12, 100)), 2);
    emulator_swap_card(session->emulator);
    assert_chip_is_left_alone(session);
    assert_true(shows_warning(session));
    session_turn_page(session, PAD_START);
    assert_true(shows_warning(session));
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_and_the_first_level_come_up_at_once),
        cmocka_unit_test(x_acts_and_y_undoes),
        cmocka_unit_test(the_pen_is_exact_at_the_edges_of_keys),
        cmocka_unit_test(no_press_is_lost_during_a_slow_turn),
        cmocka_unit_test(the_game_stands_still_under_the_lid),
        cmocka_unit_test(the_level_and_its_checkpoint_outlive_the_power),
        cmocka_unit_test(so_does_a_checkpoint_that_needs_flash_memory),
        cmocka_unit_test(an_edit_between_eeprom_and_flash_keeps_the_save),
        cmocka_unit_test(a_power_cut_leaves_a_whole_save),
        cmocka_unit_test(another_games_card_is_never_written),
        cmocka_unit_test(nor_is_one_that_is_put_in_during_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
