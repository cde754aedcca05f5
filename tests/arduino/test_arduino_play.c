// Walking a small world on the simulated machine: its pictures, its pace, its keys and its music.
#include <math.h>
#include <string.h>

#include "format/arduino.h"
#include "src/assets/typeface.h"
#include "src/export/arduino/screen.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

static void assert_shows(const Bench *bench, const char *game, const char *moves) {
    assert_images_equal(screen_of(bench), shot_of(game, moves));
}

static void every_move_gives_the_picture_of_the_shot(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    const char *moves = TO_ROCK "d" TO_HUT "ldrd"
                                "rrrr"
                                "rrrrrr"
                                "flffd";
    Bench *bench = machine_start(game);
    for (int32_t i = 0; moves[i]; i++) {
        tap_keys(bench, key_of(moves[i]));
        assert_shows(bench, game, TEXT("%.*s", i + 1, moves));
    }
    machine_close(bench);
}

static void a_tap_during_the_step_into_a_door_is_not_lost(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    Bench *bench = machine_start(game);
    tap_moves(bench, "ll");
    bench_hold(bench, KEY_UP);
    bench_run(bench, 0.06);
    tap_keys(bench, KEY_RIGHT);
    assert_shows(bench, game, TO_HUT "r");
    machine_close(bench);
}

// The twin walks the very bytes that the master has loaded.
static void frames_within_steps_are_right_too(void **state) {
    (void)state;
    Bench *bench = machine_start(isle_save((Isle){0}));
    const Buffer image = {arena_copy(test_arena(), bench->master.sram.bytes, SRAM_SIZE), SRAM_SIZE,
                          0};
    const Image expected = image_new(test_arena(), ARDUINO_WIDTH, ARDUINO_HEIGHT);
    static const char directions[] = "udlr";
    Walker twin = arduino_walker(&image);
    for (const char *move = "rrrlurdd"
                            "rrrrrl";
         *move; move++) {
        bench_hold(bench, key_of(*move));
        uint8_t keys = (uint8_t)(1U << (strchr(directions, *move) - directions));
        for (; walker_tick(&twin, keys) & WALKER_MOVED; keys = 0) {
            assert_true(bench_run_to_frame(bench, 0.2));
            bench_hold(bench, 0);
            arduino_draw_screen(&image, &twin, &expected);
            assert_images_equal(screen_of(bench), expected);
        }
    }
    machine_close(bench);
}

// No two neighbours are alike, which is the master's worst case.
static void walking_keeps_its_pace_in_every_direction(void **state) {
    (void)state;
    const char *game = isle_save((Isle){.tile_count = 200});
    Bench *bench = machine_start(game);
    static const char legs[] = "rldu";
    for (const char *leg = legs; *leg; leg++) {
        const double rate = walk_steadily(bench, *leg, *leg == 'l' ? 7 : 9);
        print_message("%c: %.1f frames a second\n", *leg, rate);
        assert_true(rate >= LEAST_FRAME_RATE);
    }
    assert_shows(bench, game,
                 "rrrrrrrrr"
                 "lllllll"
                 "ddddddddd"
                 "uuuuuuuuu");
    machine_close(bench);
}

// The hero goes back after each, so that he never meets anything.
static void directions_held_together_rank_left_up_right_down(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    Bench *bench = machine_start(game);
    const char *moves = "rrrr";
    tap_moves(bench, moves);
    for (uint32_t keys = 1; keys < KEY_A; keys++) {
        const int32_t first = __builtin_ctz(keys);
        tap_keys(bench, keys | (keys % 3 ? 0 : KEY_A));
        moves = TEXT("%s%c", moves, "lurd"[first]);
        assert_shows(bench, game, moves);
        moves = TEXT("%s%c", moves, "rdlu"[first]);
        tap_keys(bench, key_of("rdlu"[first]));
    }
    machine_close(bench);
}

static void noise_presses_no_key_and_hides_none(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    Bench *bench = machine_start(game);
    const uint32_t frames = bench->master.frame_count;
    bench->master.keypad.faults = (KeyNoise){.hiss_mv = 450, .spike_one_in = 5};
    bench_run(bench, 10);
    assert_int_equal(bench->master.frame_count, frames);

    bench->master.keypad.faults = (KeyNoise){.hiss_mv = 120, .spike_one_in = 25, .bounce_ms = 8};
    const char *moves = "rrdluurdflufrrdd";
    for (const char *move = moves; *move; move++) {
        bench_hold(bench, key_of(*move));
        bench_run(bench, 0.03);
        tap_keys(bench, key_of(*move));
    }
    assert_shows(bench, game, moves);
    machine_close(bench);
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
static uint32_t ink_of_page(const Bench *bench) {
    const Image screen = screen_of(bench);
    const uint32_t white = 0xFFFFFFFF;
    uint32_t ink = 0;
    for (uint32_t y = ARDUINO_ARROW_Y - 1;
         pixel_at(screen, 0, y) == white && pixel_at(screen, ARDUINO_FRAME, y) != white; y--) {
        for (uint32_t x = ARDUINO_FRAME; x < ARDUINO_WIDTH - ARDUINO_FRAME; x++) {
            ink += pixel_at(screen, x, y) == white;
        }
    }
    return ink;
}

static void a_sign_shows_all_its_text_a_page_at_a_time(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    Bench *bench = machine_start(game);
    tap_moves(bench, TO_SIGN "x");
    const uint32_t first_page = ink_of_page(bench);
    tap_moves(bench, "lf");
    assert_int_equal(ink_of_page(bench), first_page);
    tap_moves(bench, "x");
    assert_int_equal(first_page + ink_of_page(bench), ink_of_text(TYPEFACE_BODY, SIGN_TEXT));
    bench_hold(bench, KEY_A);
    bench_run(bench, 0.5);
    assert_shows(bench, game, TO_SIGN "x");
    machine_close(bench);
}

static void the_goal_leads_to_the_ending_and_a_new_game(void **state) {
    (void)state;
    const char *game = isle_save((Isle){0});
    Bench *bench = machine_start(game);
    tap_moves(bench, TO_GOAL);
    assert_int_equal(ink_of_page(bench), ink_of_text(TYPEFACE_BODY, LAST_WORDS));
    tap_moves(bench, "x");
    assert_int_equal(ink_of_page(bench), ink_of_text(TYPEFACE_LARGE, "The End") +
                                             ink_of_text(TYPEFACE_BODY, "Thanks for playing!"));
    tap_moves(bench, "x");
    assert_shows(bench, game, "");
    machine_cycle_power(bench);
    await_picture(bench, shot_of(game, ""), MOST_START_SECONDS);
    machine_close(bench);
}

static void a_new_game_opens_with_its_messages(void **state) {
    (void)state;
    const char *game = isle_save((Isle){.opening = "message Dawn\nmessage Time to go"});
    Bench *bench = machine_start(game);
    bench_run(bench, 0.2);
    assert_int_equal(ink_of_page(bench), ink_of_text(TYPEFACE_BODY, "Dawn"));
    tap_moves(bench, "x");
    assert_int_equal(ink_of_page(bench), ink_of_text(TYPEFACE_BODY, "Time to go"));
    tap_moves(bench, "x");
    assert_shows(bench, game, "");

    tap_moves(bench, TO_GOAL "xx");
    assert_int_equal(ink_of_page(bench), ink_of_text(TYPEFACE_BODY, "Dawn"));
    tap_moves(bench, "r"); // puts them away, and walks
    assert_shows(bench, game, "r");
    bench_run(bench, 1);
    machine_cycle_power(bench);
    await_picture(bench, shot_of(game, "r"), MOST_START_SECONDS);
    assert_false(bench_run_to_frame(bench, 0.2));
    machine_close(bench);
}

static void start_level_skips_the_opening(void **state) {
    (void)state;
    const char *game = isle_save((Isle){.opening = "message Dawn"});
    const char *folder = scratch_path("straight");
    assert_int_equal(
        TESELA("build", game, "--target", "arduino", "--start-level", "1", "-o", folder).status, 0);
    Bench *bench = machine_open(folder);
    await_picture(bench, shot_of(game, ""), MOST_START_SECONDS);
    assert_false(bench_run_to_frame(bench, 0.2));
    machine_close(bench);
}

// Asserts that the notes from `*next` on are that key, on an even beat, and returns their number.
static uint32_t take_tune(const MidiLog *log, uint32_t *next, uint32_t key) {
    uint32_t count = 0;
    double began = 0;
    for (; *next < log->messages.count; ++*next) {
        const HeardMessage *message = &log->messages.items[*next];
        if (message->status >> 4 != 9 || message->second == 0) {
            continue;
        }
        if (message->first != key) {
            break;
        }
        began = count ? began : message->time;
        assert_true(fabs(message->time - began - (double)count++ / NOTES_A_SECOND) <
                    MOST_NOTE_ERROR);
    }
    return count;
}

// The hut has the west's song, which goes on unbroken.
static void each_map_has_its_song(void **state) {
    (void)state;
    Bench *bench = machine_start(isle_save((Isle){0}));
    const MidiLog *log = &bench->slave.synth.log;
    tap_moves(bench, TO_HUT "d"
                            "rr" TO_EAST);
    bench_run(bench, 1);
    uint32_t next = 0;
    assert_true(take_tune(log, &next, WEST_KEY) > 4 * NOTES_A_SECOND);
    assert_true(take_tune(log, &next, EAST_KEY) >= NOTES_A_SECOND);
    tap_moves(bench, "f" TO_SOUTH);
    next = log->messages.count;
    bench_run(bench, 1);
    assert_int_equal(log->messages.count, next);
    assert_null(memchr(log->is_down, true, sizeof log->is_down));
    machine_close(bench);
}

static void tiles_of_other_sizes_and_many_colours_play_too(void **state) {
    (void)state;
    static const Isle isles[] = {{.side = 8}, {.side = 24}, {.side = 32, .colours = 100}};
    for (uint32_t i = 0; i < COUNT(isles); i++) {
        Isle isle = isles[i];
        isle.tile_count = 12;
        const char *game = isle_save(isle);
        Bench *bench = machine_start(game);
        tap_moves(bench, "rrdd");
        assert_shows(bench, game, "rrdd");
        machine_close(bench);
    }
}

static void the_progress_bar_grows_while_the_world_loads(void **state) {
    (void)state;
    const char *game = isle_save((Isle){.tile_count = 200});
    Bench *bench = machine_open(machine_build(game, "built"));
    await_heading(bench, "LOADING");
    const uint32_t track = pixel_at(screen_of(bench), ARDUINO_WIDTH - 22, ARDUINO_HEIGHT / 2);
    uint32_t last = ARDUINO_WIDTH;
    for (uint32_t look = 0; look < 3; look++) {
        bench_run(bench, 0.1);
        uint32_t left = 0;
        const Image screen = screen_of(bench);
        for (uint32_t x = 0; x < ARDUINO_WIDTH; x++) {
            left += pixel_at(screen, x, ARDUINO_HEIGHT / 2) == track;
        }
        assert_in_range(left, 1, last - 1);
        last = left;
    }
    machine_close(bench);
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
