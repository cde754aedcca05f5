// Walking a small world on the simulated machine: its pictures, its pace, its keys and its music.
#include <math.h>
#include <string.h>

#include "format/arduino.h"
#include "src/assets/typeface.h"
#include "src/export/arduino/arduino.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

static void assert_shows(const Simulator *simulator, const char *game, const char *moves) {
    assert_images_equal(screen_of(simulator), shot_of(game, moves));
}

static void every_move_gives_the_picture_of_the_shot(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    const char *moves = TO_ROCK "d" TO_HUT "ldrd"
                                "rrrr"
                                "rrrrrr"
                                "flffd";
    Simulator *simulator = machine_start(game);
    for (int32_t i = 0; moves[i]; i++) {
        tap_keys(simulator, key_of(moves[i]));
        assert_shows(simulator, game, TEXT("%.*s", i + 1, moves));
    }
    machine_close(simulator);
}

static void a_tap_during_the_step_into_a_door_is_not_lost(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    Simulator *simulator = machine_start(game);
    tap_moves(simulator, "ll");
    simulator_hold_keys(simulator, KEY_UP);
    simulator_run(simulator, 0.06);
    tap_keys(simulator, KEY_RIGHT);
    assert_shows(simulator, game, TO_HUT "r");
    machine_close(simulator);
}

// A hero on the host walks the same bytes that the master has loaded.
static void frames_within_steps_are_right_too(void **state) {
    (void)state;
    Simulator *simulator = machine_start(sample_world_save((SampleWorld){0}));
    const Buffer image = {arena_copy(test_arena(), simulator->master.sram.bytes, SRAM_SIZE),
                          SRAM_SIZE, 0};
    const Image expected = image_new(test_arena(), ARDUINO_WIDTH, ARDUINO_HEIGHT);
    static const char directions[] = "udlr";
    WorldHero host_hero = arduino_start_hero(&image);
    for (const char *move = "rrrlurdd"
                            "rrrrrl";
         *move; move++) {
        simulator_hold_keys(simulator, key_of(*move));
        uint8_t keys = (uint8_t)(1U << (strchr(directions, *move) - directions));
        for (; world_hero_tick(&host_hero, keys) & HERO_MOVED; keys = 0) {
            assert_true(simulator_run_to_frame(simulator, 0.2));
            simulator_hold_keys(simulator, 0);
            arduino_draw_screen(&image, &host_hero, &expected);
            assert_images_equal(screen_of(simulator), expected);
        }
    }
    machine_close(simulator);
}

// No two neighbours are alike, which is the master's worst case.
static void walking_keeps_its_pace_in_every_direction(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){.tile_count = 200});
    Simulator *simulator = machine_start(game);
    static const char legs[] = "rldu";
    for (const char *leg = legs; *leg; leg++) {
        const double rate = walk_steadily(simulator, *leg, *leg == 'l' ? 7 : 9);
        print_message("%c: %.1f frames a second\n", *leg, rate);
        assert_true(rate >= MIN_FRAME_RATE);
    }
    assert_shows(simulator, game,
                 "rrrrrrrrr"
                 "lllllll"
                 "ddddddddd"
                 "uuuuuuuuu");
    machine_close(simulator);
}

// The hero goes back after each, so that it never meets anything.
static void directions_held_together_rank_left_up_right_down(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    Simulator *simulator = machine_start(game);
    const char *moves = "rrrr";
    tap_moves(simulator, moves);
    for (uint32_t keys = 1; keys < KEY_A; keys++) {
        const int32_t first = __builtin_ctz(keys);
        tap_keys(simulator, keys | (keys % 3 ? 0 : KEY_A));
        moves = TEXT("%s%c", moves, "lurd"[first]);
        assert_shows(simulator, game, moves);
        moves = TEXT("%s%c", moves, "rdlu"[first]);
        tap_keys(simulator, key_of("rdlu"[first]));
    }
    machine_close(simulator);
}

static void noise_presses_no_key_and_hides_none(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    Simulator *simulator = machine_start(game);
    const uint32_t frames = simulator->master.frame_count;
    simulator->master.keypad.faults = (KeyNoise){.jitter_mv = 450, .spike_one_in = 5};
    simulator_run(simulator, 10);
    assert_int_equal(simulator->master.frame_count, frames);

    simulator->master.keypad.faults =
        (KeyNoise){.jitter_mv = 120, .spike_one_in = 25, .bounce_ms = 8};
    const char *moves = "rrdluurdflufrrdd";
    for (const char *move = moves; *move; move++) {
        simulator_hold_keys(simulator, key_of(*move));
        simulator_run(simulator, 0.03);
        tap_keys(simulator, key_of(*move));
    }
    assert_shows(simulator, game, moves);
    machine_close(simulator);
}

static uint32_t ink_of_text(Typeface typeface, const char *text) {
    uint32_t ink = 0;
    for (; *text; text++) {
        Glyph glyph;
        assert_true(typeface_glyph(typeface, false, (uint8_t)*text, &glyph));
        for (int32_t y = 0; y < glyph.height; y++) {
            ink += (uint32_t)__builtin_popcount(glyph.rows[y]);
        }
    }
    return ink;
}

// Inside the frame of the page that is showing, and above its arrow. 0 if there is no page.
static uint32_t ink_of_page(const Simulator *simulator) {
    const Image screen = screen_of(simulator);
    const uint32_t white = 0xFFFFFFFF;
    uint32_t ink = 0;
    for (uint32_t y = ARDUINO_ARROW_Y - 1;
         pixel_at(screen, 0, y) == white && pixel_at(screen, ARDUINO_PAGE_BORDER, y) != white;
         y--) {
        for (uint32_t x = ARDUINO_PAGE_BORDER; x < ARDUINO_WIDTH - ARDUINO_PAGE_BORDER; x++) {
            ink += pixel_at(screen, x, y) == white;
        }
    }
    return ink;
}

static void a_sign_shows_all_its_text_a_page_at_a_time(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    Simulator *simulator = machine_start(game);
    tap_moves(simulator, TO_SIGN "x");
    const uint32_t first_page = ink_of_page(simulator);
    tap_moves(simulator, "lf");
    assert_int_equal(ink_of_page(simulator), first_page);
    tap_moves(simulator, "x");
    assert_int_equal(first_page + ink_of_page(simulator), ink_of_text(TYPEFACE_BODY, SIGN_TEXT));
    simulator_hold_keys(simulator, KEY_A);
    simulator_run(simulator, 0.5);
    assert_shows(simulator, game, TO_SIGN "x");
    machine_close(simulator);
}

static void the_goal_leads_to_the_ending_and_a_new_game(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    Simulator *simulator = machine_start(game);
    tap_moves(simulator, TO_GOAL);
    assert_int_equal(ink_of_page(simulator), ink_of_text(TYPEFACE_BODY, LAST_WORDS));
    tap_moves(simulator, "x");
    assert_int_equal(ink_of_page(simulator), ink_of_text(TYPEFACE_LARGE, "The End") +
                                                 ink_of_text(TYPEFACE_BODY, "Thanks for playing!"));
    tap_moves(simulator, "x");
    assert_shows(simulator, game, "");
    machine_cycle_power(simulator);
    await_picture(simulator, shot_of(game, ""), MAX_START_SECONDS);
    machine_close(simulator);
}

static void a_new_game_opens_with_its_messages(void **state) {
    (void)state;
    const char *game =
        sample_world_save((SampleWorld){.opening = "message Dawn\nmessage Time to go"});
    Simulator *simulator = machine_start(game);
    simulator_run(simulator, 0.2);
    assert_int_equal(ink_of_page(simulator), ink_of_text(TYPEFACE_BODY, "Dawn"));
    tap_moves(simulator, "x");
    assert_int_equal(ink_of_page(simulator), ink_of_text(TYPEFACE_BODY, "Time to go"));
    tap_moves(simulator, "x");
    assert_shows(simulator, game, "");

    tap_moves(simulator, TO_GOAL "xx");
    assert_int_equal(ink_of_page(simulator), ink_of_text(TYPEFACE_BODY, "Dawn"));
    tap_moves(simulator, "r"); // puts them away, and walks
    assert_shows(simulator, game, "r");
    simulator_run(simulator, 1);
    machine_cycle_power(simulator);
    await_picture(simulator, shot_of(game, "r"), MAX_START_SECONDS);
    assert_false(simulator_run_to_frame(simulator, 0.2));
    machine_close(simulator);
}

static void start_level_skips_the_opening(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){.opening = "message Dawn"});
    const char *folder = scratch_path("straight");
    assert_int_equal(
        TESELA("build", game, "--target", "arduino", "--start-level", "1", "-o", folder).status, 0);
    Simulator *simulator = machine_open(folder);
    await_picture(simulator, shot_of(game, ""), MAX_START_SECONDS);
    assert_false(simulator_run_to_frame(simulator, 0.2));
    machine_close(simulator);
}

// Asserts that the notes from `*next` on are that key, on an even beat, and returns their number.
static uint32_t take_tune(const MidiLog *log, uint32_t *next, uint32_t key) {
    uint32_t count = 0;
    double began = 0;
    for (; *next < log->messages.count; ++*next) {
        const ReceivedMessage *message = &log->messages.items[*next];
        if (message->status >> 4 != 9 || message->second == 0) {
            continue;
        }
        if (message->first != key) {
            break;
        }
        began = count ? began : message->time;
        assert_true(fabs(message->time - began - (double)count++ / NOTES_PER_SECOND) <
                    MAX_NOTE_ERROR);
    }
    return count;
}

// The hut has the west's song, which goes on unbroken.
static void each_map_has_its_song(void **state) {
    (void)state;
    Simulator *simulator = machine_start(sample_world_save((SampleWorld){0}));
    const MidiLog *log = &simulator->slave.synth.log;
    tap_moves(simulator, TO_HUT "d"
                                "rr" TO_EAST);
    simulator_run(simulator, 1);
    uint32_t next = 0;
    assert_true(take_tune(log, &next, WEST_KEY) > 4 * NOTES_PER_SECOND);
    assert_true(take_tune(log, &next, EAST_KEY) >= NOTES_PER_SECOND);
    tap_moves(simulator, "f" TO_SOUTH);
    next = log->messages.count;
    simulator_run(simulator, 1);
    assert_int_equal(log->messages.count, next);
    assert_null(memchr(log->is_down, true, sizeof log->is_down));
    machine_close(simulator);
}

static void tiles_of_other_sizes_and_many_colours_play_too(void **state) {
    (void)state;
    static const SampleWorld worlds[] = {{.side = 8}, {.side = 24}, {.side = 32, .colours = 100}};
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        SampleWorld sample_world = worlds[i];
        sample_world.tile_count = 12;
        const char *game = sample_world_save(sample_world);
        Simulator *simulator = machine_start(game);
        tap_moves(simulator, "rrdd");
        assert_shows(simulator, game, "rrdd");
        machine_close(simulator);
    }
}

static void the_progress_bar_grows_while_the_world_loads(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){.tile_count = 200});
    Simulator *simulator = machine_open(machine_build(game, "built"));
    await_heading(simulator, "LOADING");
    const uint32_t track = pixel_at(screen_of(simulator), ARDUINO_WIDTH - 22, ARDUINO_HEIGHT / 2);
    uint32_t last = ARDUINO_WIDTH;
    for (uint32_t look = 0; look < 3; look++) {
        simulator_run(simulator, 0.1);
        uint32_t left = 0;
        const Image screen = screen_of(simulator);
        for (uint32_t x = 0; x < ARDUINO_WIDTH; x++) {
            left += pixel_at(screen, x, ARDUINO_HEIGHT / 2) == track;
        }
        assert_in_range(left, 1, last - 1);
        last = left;
    }
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_move_gives_the_picture_of_the_shot),
        cmocka_unit_test(a_tap_during_the_step_into_a_door_is_not_lost),
        cmocka_unit_test(frames_within_steps_are_right_too),
        cmocka_unit_test(walking_keeps_its_pace_in_every_direction),
        cmocka_unit_test(directions_held_together_rank_left_up_right_down),
        cmocka_unit_test(noise_presses_no_key_and_hides_none),
        cmocka_unit_test(a_sign_shows_all_its_text_a_page_at_a_time),
        cmocka_unit_test(the_goal_leads_to_the_ending_and_a_new_game),
        cmocka_unit_test(a_new_game_opens_with_its_messages),
        cmocka_unit_test(start_level_skips_the_opening),
        cmocka_unit_test(each_map_has_its_song),
        cmocka_unit_test(tiles_of_other_sizes_and_many_colours_play_too),
        cmocka_unit_test(the_progress_bar_grows_while_the_world_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
