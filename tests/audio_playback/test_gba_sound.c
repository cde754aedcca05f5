// What comes out of the emulated console's speaker.
#include <math.h>

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

enum {
    SHORT_BEEPS = 270,
};

static AudioSamples capture_on_console(const char *file, double seconds) {
    const char *prelude = arena_format(test_arena(), "music %s", file);
    AudioCapture *capture = audio_capture_open((CrateGameSpec){5, 5, .prelude = prelude}, true);
    audio_capture_press(capture, 0, (uint32_t)(seconds * FRAMES_A_SECOND));
    return audio_capture_close(capture);
}

static void assert_in_tune_and_time(const char *file, double key, uint32_t beeps, double period) {
    const AudioSamples audio = capture_on_console(file, (beeps + 1) * period + 0.5);
    const double start = onset_of(audio, 0);
    const double end = onset_of(audio, beeps);
    const double early = cents_from(part_of(audio, start + 0.02, start + 0.17), key);
    const double late = cents_from(part_of(audio, end + 0.02, end + 0.17), key);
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
    write_midi_file("beeps.mid", 96, &track, 1);
    assert_in_tune_and_time("beeps.mid", 64, SHORT_BEEPS, 0.451127);
}

static void a_module_keeps_pitch_and_tempo(void **state) {
    (void)state;
    write_beeps_module("beeps.mod");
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
    write_sine_wav("a.wav", 111, 1, 1);
    write_sine_wav("b.wav", 109, 1, 1);
    write_sine_wav("c.wav", 113, 1, 1);
    const CrateGameSpec spec = {5, 5, .prelude = "music loud.song",
                                .rules = "[ action Player ] -> sfx0 sfx1 sfx2",
                                .sounds = "sfx0 a.wav\nsfx1 b.wav\nsfx2 c.wav"};
    AudioCapture *capture = audio_capture_open(spec, false);
    for (uint32_t i = 0; i < 6; i++) {
        audio_capture_press(capture, PAD_A, 7 * i + 20);
    }
    const AudioSamples all = audio_capture_press(capture, PAD_A, 58);
    assert_true(amplitude_at(all, 113) > 0.1 && amplitude_at(all, 110) > 0.2);
    const AudioSamples audio = audio_capture_close(capture);
    assert_near(peak_of(audio), 0.9, 0.085);
    assert_true(largest_step_of(audio) < 0.06);
}

static void an_effect_starts_and_ends_without_a_click(void **state) {
    (void)state;
    write_sine_wav("a.wav", 100, 0.2, 0.5);
    AudioCapture *capture =
        audio_capture_open((CrateGameSpec){5, 5, .sounds = "Player action a.wav"}, false);
    assert_near(peak_of(audio_capture_press(capture, 0, 20)), 0, 0);
    for (uint32_t i = 0; i < 20; i++) { // some cut the last one short, and some wake the speaker
        const AudioSamples audio = audio_capture_press(capture, PAD_A, 4 + i);
        assert_near(peak_of(part_of(audio, 0, 0.06)), 0.55, 0.2);
    }
    assert_near(peak_of(audio_capture_press(capture, 0, 20)), 0, 0);
    assert_true(largest_step_of(audio_capture_close(capture)) < 0.04);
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
