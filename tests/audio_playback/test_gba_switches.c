// Which sounds a game makes when, and the player's switches for them, on the emulated console.

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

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
        write_sine_wav(name, hertz_of_event(i), 0.2, 0.25);
        lines = arena_format(test_arena(), "%s%s %s\n", lines, EVENTS[i], name);
    }
    return lines;
}

static uint32_t events_after(AudioCapture *capture, uint32_t keys) {
    const AudioSamples audio = audio_capture_press(capture, keys, MOMENT);
    uint32_t events = 0;
    for (uint32_t i = 0; i < EVENT_COUNT; i++) {
        events |= (amplitude_at(audio, hertz_of_event(i)) > 0.02 ? 1U : 0U) << i;
    }
    return events;
}

static void every_event_has_its_sound(void **state) {
    (void)state;
    const CrateGameSpec spec = {
        5, 5, .rules = "[ action Player ] -> message Hello\nup [ > Player ] -> win",
        .more_levels = "message Goodbye", .sounds = event_sounds()};
    AudioCapture *capture = audio_capture_open(spec, true);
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
        const uint32_t events = events_after(capture, STORY[i][0]);
        // The message's sound starts late in one moment, and so may end in the next.
        const uint32_t excused = STORY[i][0] == 0 && STORY[i][1] == 0 ? SHOW_MESSAGE : 0;
        assert_int_equal(events & ~excused, STORY[i][1]);
    }
    audio_capture_close(capture);
}

static void write_songs(void) {
    scratch_file("one.song", "new pattern a\n00 A-3:---\n08 A-4:---\nZ0 END:---\nend");
    scratch_file("two.song", "new pattern a\n00 E-4:---\nZ0 END:---\nend");
}

static AudioSamples end_of(AudioSamples audio) {
    return part_of(audio, seconds_of(audio) - 0.1, seconds_of(audio));
}

// Had the first song started again, it would be back at its low note.
static void a_song_carries_on_until_another_is_named(void **state) {
    (void)state;
    write_songs();
    const CrateGameSpec spec = {
        5, 5, .prelude = "music one.song", .rules = "up [ > Player ] -> win",
        .more_levels = "music one.song\nP.\n\nmusic two.song\nP.\n\nmusic off\nP."};
    AudioCapture *capture = audio_capture_open(spec, true);
    assert_near(cents_from(end_of(audio_capture_press(capture, 0, 12)), 57), 0, 5);
    audio_capture_press(capture, 0, MOMENT);
    assert_near(cents_from(audio_capture_press(capture, PAD_A, MOMENT), 69), 0, 5);
    assert_near(cents_from(audio_capture_press(capture, PAD_UP, 60), 69), 0, 5);
    assert_near(cents_from(end_of(audio_capture_press(capture, PAD_UP, 60)), 64), 0, 5);
    assert_near(peak_of(end_of(audio_capture_press(capture, PAD_UP, 60))), 0, 0);
    audio_capture_close(capture);
}

static void press_all(AudioCapture *capture, const uint32_t *keys) {
    for (; *keys; keys++) {
        audio_capture_press(capture, *keys, 4);
    }
}

#define PRESS(capture, ...) press_all(capture, (const uint32_t[]){__VA_ARGS__, 0})

static void assert_sounding(AudioCapture *capture, bool has_music, bool has_effects) {
    PRESS(capture, PAD_LEFT);
    const AudioSamples audio = audio_capture_press(capture, PAD_B, MOMENT);
    assert_int_equal(amplitude_at(audio, hertz_of_key(64)) > 0.02, has_music);
    assert_int_equal(amplitude_at(audio, hertz_of_event(EVENT_COUNT - 1)) > 0.02, has_effects);
}

static void continue_after_power_cut(AudioCapture *capture) {
    emulator_power_cycle(capture->emulator);
    audio_capture_press(capture, 0, MOMENT);
    audio_capture_press(capture, PAD_A, MOMENT);
}

// Only the second level has music, so hearing it shows that the progress was kept too.
static void the_switches_work_apart_and_are_saved(void **state) {
    (void)state;
    write_songs();
    const CrateGameSpec spec = {5, 5, .rules = "up [ > Player ] -> win",
                                .more_levels = "music two.song\n..P", .sounds = event_sounds()};
    AudioCapture *capture = audio_capture_open(spec, true);
    audio_capture_press(capture, 0, MOMENT);
    PRESS(capture, PAD_A, PAD_START, PAD_UP, PAD_UP, PAD_A, PAD_START);
    audio_capture_press(capture, PAD_UP, 60);
    assert_sounding(capture, true, false);
    continue_after_power_cut(capture);
    assert_sounding(capture, true, false);
    PRESS(capture, PAD_START, PAD_UP, PAD_UP, PAD_A, PAD_UP, PAD_A, PAD_START);
    assert_sounding(capture, false, true);
    continue_after_power_cut(capture);
    assert_sounding(capture, false, true);
    PRESS(capture, PAD_START, PAD_UP, PAD_UP, PAD_UP, PAD_RIGHT, PAD_START);
    assert_sounding(capture, true, true);
    audio_capture_close(capture);
}

static void the_build_says_what_music_costs_and_what_to_cut(void **state) {
    (void)state;
    const char *rom = scratch_path("cost.gba");
    write_beeps_module("beeps.mod");
    CommandResult result = TESELA(
        "build", write_crate_game((CrateGameSpec){5, 5, .prelude = "music beeps.mod"}), "-o", rom);
    assert_contains(result.out, "music beeps.mod (2:03) takes 4");
    write_sine_wav("a.wav", 100, 590, 0.5);
    write_sine_wav("b.wav", 200, 500, 0.5);
    const CrateGameSpec spec = {5, 5, .prelude = "music a.wav", .more_levels = "music b.wav\nP"};
    result = TESELA("build", write_crate_game(spec), "-o", rom);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "shorten or drop some, such as a.wav (line 3, 1933");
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
