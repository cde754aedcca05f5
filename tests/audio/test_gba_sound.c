// What comes out of the emulated console's speaker.
#include <math.h>

#include "tests/audio/listen.h"
#include "tests/audio/scores.h"

enum {
    SHORT_BEEPS = 270,
};

static Heard hear_on_console(const char *file, double seconds) {
    const char *prelude = arena_format(test_arena(), "music %s", file);
    Listener *listener = listener_open((Yard){5, 5, .prelude = prelude}, true);
    listener_press(listener, 0, (uint32_t)(seconds * FRAMES_A_SECOND));
    return listener_close(listener);
}

static void assert_in_tune_and_time(const char *file, double key, uint32_t beeps, double period) {
    const Heard heard = hear_on_console(file, (beeps + 1) * period + 0.5);
    const double start = onset_of(heard, 0);
    const double end = onset_of(heard, beeps);
    const double early = cents_from(part_of(heard, start + 0.02, start + 0.17), key);
    const double late = cents_from(part_of(heard, end + 0.02, end + 0.17), key);
    const double drift = 100 * ((end - start) / (beeps * period) - 1);
    print_message("%s: %+.2f and %+.2f cents, %+.4f%% over %.1f s\n", file, early, late, drift,
                  end - start);
    assert_true(end - start >= 120);
    assert_near(early, 0, 2);
    assert_near(late, 0, 2);
    assert_near(drift, 0, 0.1);
}

// Each of these passes its loop point, the first two hundreds of times.
static void a_text_song_keeps_pitch_and_tempo(void **state) {
    (void)state;
    scratch_file("beeps.song", "tempo 133\nnew pattern a\n00 A#4:---\n08 CUT:---\n10 END:---\nend");
    assert_in_tune_and_time("beeps.song", 70, SHORT_BEEPS, 60.0 / 133);
}

static void a_midi_file_keeps_pitch_and_tempo(void **state) {
    (void)state;
    const Track track = TRACK("\0\xFF\x51\3\x06\xE2\x37\0\xC0\x50\0\x90\x40\x70\x2A\x40\0"
                              "\x36\xFF\1\0");
    midi_scratch("beeps.mid", 96, &track, 1);
    assert_in_tune_and_time("beeps.mid", 64, SHORT_BEEPS, 0.451127);
}

static void a_module_keeps_pitch_and_tempo(void **state) {
    (void)state;
    module_scratch("beeps.mod");
    assert_in_tune_and_time("beeps.mod", 69 + 12 * log2(MODULE_BEEP_HERTZ / 440), BEEP_COUNT + 1,
                            0.96);
}

// Waves in unison peak together, and a sum that did not fit would wrap round or stay at the top.
static void all_voices_at_their_loudest_do_not_clip(void **state) {
    (void)state;
    scratch_file("loud.song", "loudness 200\nnew instrument A\nwave: sin\nend\nnew pattern a\n"
                              "00 ---:V16 ---:V16 ---:V16 ---:V16 ---:V16 ---:V16 ---:V16 ---:V16\n"
                              "00 A-2:A A-2:A A-2:A A-2:A A-2:A A-2:A A-2:A A-2:A\n"
                              "Z0 END:--- ---:--- ---:--- ---:--- ---:--- ---:--- ---:--- ---:---\n"
                              "end");
    sine_scratch("a.wav", 111, 1, 1);
    sine_scratch("b.wav", 109, 1, 1);
    sine_scratch("c.wav", 113, 1, 1);
    const Yard yard = {5, 5, .prelude = "music loud.song",
                       .rules = "[ action Player ] -> sfx0 sfx1 sfx2",
                       .sounds = "sfx0 a.wav\nsfx1 b.wav\nsfx2 c.wav"};
    Listener *listener = listener_open(yard, false);
    for (uint32_t i = 0; i < 6; i++) {
        listener_press(listener, PAD_A, 7 * i + 20);
    }
    const Heard all = listener_press(listener, PAD_A, 58);
    assert_true(amplitude_at(all, 113) > 0.1 && amplitude_at(all, 110) > 0.2);
    const Heard heard = listener_close(listener);
    assert_near(peak_of(heard), 0.9, 0.085);
    assert_true(largest_step_of(heard) < 0.06);
}

static void an_effect_starts_and_ends_without_a_click(void **state) {
    (void)state;
    sine_scratch("a.wav", 100, 0.2, 0.5);
    Listener *listener = listener_open((Yard){5, 5, .sounds = "Player action a.wav"}, false);
    assert_near(peak_of(listener_press(listener, 0, 20)), 0, 0);
    for (uint32_t i = 0; i < 20; i++) { // some cut the last one short, and some wake the speaker
        const Heard heard = listener_press(listener, PAD_A, 4 + i);
        assert_near(peak_of(part_of(heard, 0, 0.06)), 0.55, 0.2);
    }
    assert_near(peak_of(listener_press(listener, 0, 20)), 0, 0);
    assert_true(largest_step_of(listener_close(listener)) < 0.04);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_song_keeps_pitch_and_tempo),
        cmocka_unit_test(a_midi_file_keeps_pitch_and_tempo),
        cmocka_unit_test(a_module_keeps_pitch_and_tempo),
        cmocka_unit_test(all_voices_at_their_loudest_do_not_clip),
        cmocka_unit_test(an_effect_starts_and_ends_without_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
