// Which sounds a game makes when, and the player's switches for them, on the emulated console.

#include "tests/audio/listen.h"
#include "tests/audio/scores.h"

enum {
    MOMENT = 20, // frames
};

static const char *const EVENTS[] = {"titlescreen", "startgame", "showmessage", "closemessage",
                                     "startlevel",  "endlevel",  "endgame",     "undo"};

enum {
    TITLE_SCREEN = 1 << 0,
    START_GAME = 1 << 1,
    SHOW_MESSAGE = 1 << 2,
    CLOSE_MESSAGE = 1 << 3,
    START_LEVEL = 1 << 4,
    END_LEVEL = 1 << 5,
    END_GAME = 1 << 6,
    UNDO = 1 << 7,
    EVENT_COUNT = 8,
};

static double hertz_of_event(uint32_t event) {
    return 1000 + 300.0 * event;
}

// Gives each event a tone of its own.
static const char *event_sounds(void) {
    const char *lines = "";
    for (uint32_t i = 0; i < EVENT_COUNT; i++) {
        const char *name = arena_format(test_arena(), "%s.wav", EVENTS[i]);
        sine_scratch(name, hertz_of_event(i), 0.2, 0.25);
        lines = arena_format(test_arena(), "%s%s %s\n", lines, EVENTS[i], name);
    }
    return lines;
}

static uint32_t events_after(Listener *listener, uint32_t keys) {
    const Heard heard = listener_press(listener, keys, MOMENT);
    uint32_t events = 0;
    for (uint32_t i = 0; i < EVENT_COUNT; i++) {
        events |= (amplitude_at(heard, hertz_of_event(i)) > 0.02 ? 1U : 0U) << i;
    }
    return events;
}

static void every_event_has_its_sound(void **state) {
    (void)state;
    const Yard yard = {5, 5, .rules = "[ action Player ] -> message Hello\nup [ > Player ] -> win",
                       .more_levels = "message Goodbye", .sounds = event_sounds()};
    Listener *listener = listener_open(yard, true);
    static const uint32_t STORY[][2] = {
        {0, TITLE_SCREEN},
        {PAD_A, START_GAME | START_LEVEL},
        {PAD_LEFT, 0},
        {PAD_B, UNDO},
        {PAD_A, SHOW_MESSAGE},
        {PAD_START, 0},
        {PAD_START, 0},
        {PAD_A, CLOSE_MESSAGE},
        {PAD_UP, END_LEVEL},
        {0, SHOW_MESSAGE},
        {0, 0},
        {PAD_A, CLOSE_MESSAGE | END_GAME},
        {PAD_A, TITLE_SCREEN},
    };
    for (size_t i = 0; i < sizeof STORY / sizeof *STORY; i++) {
        const uint32_t events = events_after(listener, STORY[i][0]);
        // The message's sound starts late in one moment, and so may end in the next.
        const uint32_t excused = STORY[i][0] == 0 && STORY[i][1] == 0 ? SHOW_MESSAGE : 0;
        assert_int_equal(events & ~excused, STORY[i][1]);
    }
    listener_close(listener);
}

static void write_songs(void) {
    scratch_file("one.song", "new pattern a\n00 A-3:---\n08 A-4:---\nZ0 END:---\nend");
    scratch_file("two.song", "new pattern a\n00 E-4:---\nZ0 END:---\nend");
}

static Heard end_of(Heard heard) {
    return part_of(heard, seconds_of(heard) - 0.1, seconds_of(heard));
}

// Had the first song started again, it would be back at its low note.
static void a_song_carries_on_until_another_is_named(void **state) {
    (void)state;
    write_songs();
    const Yard yard = {5, 5, .prelude = "music one.song", .rules = "up [ > Player ] -> win",
                       .more_levels = "music one.song\nP.\n\nmusic two.song\nP.\n\nmusic off\nP."};
    Listener *listener = listener_open(yard, true);
    assert_near(cents_from(end_of(listener_press(listener, 0, 12)), 57), 0, 5);
    listener_press(listener, 0, MOMENT);
    assert_near(cents_from(listener_press(listener, PAD_A, MOMENT), 69), 0, 5);
    assert_near(cents_from(listener_press(listener, PAD_UP, 60), 69), 0, 5);
    assert_near(cents_from(end_of(listener_press(listener, PAD_UP, 60)), 64), 0, 5);
    assert_near(peak_of(end_of(listener_press(listener, PAD_UP, 60))), 0, 0);
    listener_close(listener);
}

static void press_all(Listener *listener, const uint32_t *keys) {
    for (; *keys; keys++) {
        listener_press(listener, *keys, 4);
    }
}

#define PRESS(listener, ...) press_all(listener, (const uint32_t[]){__VA_ARGS__, 0})

static void assert_sounding(Listener *listener, bool has_music, bool has_effects) {
    PRESS(listener, PAD_LEFT);
    const Heard heard = listener_press(listener, PAD_B, MOMENT);
    assert_int_equal(amplitude_at(heard, hertz_of_key(64)) > 0.02, has_music);
    assert_int_equal(amplitude_at(heard, hertz_of_event(EVENT_COUNT - 1)) > 0.02, has_effects);
}

static void continue_after_power_cut(Listener *listener) {
    emulator_power_cycle(listener->emulator);
    listener_press(listener, 0, MOMENT);
    listener_press(listener, PAD_A, MOMENT);
}

// Only the second level has music, so hearing it shows that the progress was kept too.
static void the_switches_work_apart_and_are_saved(void **state) {
    (void)state;
    write_songs();
    const Yard yard = {5, 5, .rules = "up [ > Player ] -> win",
                       .more_levels = "music two.song\n..P", .sounds = event_sounds()};
    Listener *listener = listener_open(yard, true);
    listener_press(listener, 0, MOMENT);
    PRESS(listener, PAD_A, PAD_START, PAD_UP, PAD_UP, PAD_A, PAD_START);
    listener_press(listener, PAD_UP, 60);
    assert_sounding(listener, true, false);
    continue_after_power_cut(listener);
    assert_sounding(listener, true, false);
    PRESS(listener, PAD_START, PAD_UP, PAD_UP, PAD_A, PAD_UP, PAD_A, PAD_START);
    assert_sounding(listener, false, true);
    continue_after_power_cut(listener);
    assert_sounding(listener, false, true);
    PRESS(listener, PAD_START, PAD_UP, PAD_UP, PAD_UP, PAD_RIGHT, PAD_START);
    assert_sounding(listener, true, true);
    listener_close(listener);
}

static void the_build_says_what_music_costs_and_what_to_cut(void **state) {
    (void)state;
    const char *rom = scratch_path("cost.gba");
    module_scratch("beeps.mod");
    Outcome outcome =
        TESELA("build", yard_game((Yard){5, 5, .prelude = "music beeps.mod"}), "-o", rom);
    assert_contains(outcome.out, "music beeps.mod (2:03) takes 4");
    sine_scratch("a.wav", 100, 590, 0.5);
    sine_scratch("b.wav", 200, 500, 0.5);
    const Yard yard = {5, 5, .prelude = "music a.wav", .more_levels = "music b.wav\nP"};
    outcome = TESELA("build", yard_game(yard), "-o", rom);
    assert_int_equal(outcome.status, 3);
    assert_contains(outcome.err, "shorten or drop some, such as a.wav (line 3, 1933");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_event_has_its_sound),
        cmocka_unit_test(a_song_carries_on_until_another_is_named),
        cmocka_unit_test(the_switches_work_apart_and_are_saved),
        cmocka_unit_test(the_build_says_what_music_costs_and_what_to_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
