// Songs in tracker notation, as `tesela audio` plays them. At the usual tempo a beat is 0.5 s.
#include <math.h>
#include <string.h>

#include "tests/audio_decoding/fixtures.h"
#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

// One column, with an instrument A.
static AudioSamples render_solo(const char *instrument, const char *rows) {
    return render_song(arena_format(test_arena(),
                                    "new instrument A\n%s\nend\nnew pattern a\n00 ---:A\n%s\nend",
                                    instrument, rows));
}

static void assert_same(AudioSamples a, AudioSamples b) {
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.samples, b.samples, a.count * sizeof *a.samples);
}

static void a_pattern_alone_is_a_song(void **state) {
    (void)state;
    const AudioSamples audio = render_song("new pattern tune:1\n"
                                           "  00  ---:LEA  ---:CH1  ---:BAS\n"
                                           "  00  ---:D00  ---:D02  ---:D00\n"
                                           "  00  E-5:V06  C#4:V03  A-2:V08\n"
                                           "  40  OFF:---  OFF:---  ---:END\n"
                                           "end\n");
    assert_near(seconds_of(audio), 2, 0);
    const double keys[] = {76, 61, 45};
    for (size_t i = 0; i < 3; i++) {
        assert_true(amplitude_at(part_of(audio, 0, 0.5), hertz_of_key(keys[i])) > 0.03);
    }
}

static void every_key_is_in_tune(void **state) {
    (void)state;
    static const char NAMES[] = "C-C#D-EbE-F-F#G-AbA-BbB-";
    const char *rows = "";
    for (uint32_t i = 0; i < 108; i++) {
        rows = arena_format(test_arena(), "%snew pattern p%u\n00 %.2s%u:A\n10 END:---\nend\n", rows,
                            i, NAMES + i % 12 * 2, i / 12);
    }
    const AudioSamples audio =
        render_song(arena_format(test_arena(), "new instrument A\nwave: sq8\nend\n%s", rows));
    for (uint32_t i = 0; i < 108; i++) {
        assert_near(cents_from(part_of(audio, i * 0.5 + 0.1, i * 0.5 + 0.48), 12 + i), 0, 2);
    }
}

static void waves_have_their_harmonics(void **state) {
    (void)state;
    static const struct {
        const char *wave;
        double second; // over the first
        double third;
    } WAVES[] = {{"sq8", 0, 0.333}, {"sq4", 0.707, 0.333}, {"sq2", 0.924, 0.805},
                 {"tri", 0, 0.111}, {"saw", 0.5, 0.333},   {"sin", 0, 0}};
    for (size_t i = 0; i < sizeof WAVES / sizeof *WAVES; i++) {
        const char *wave = arena_format(test_arena(), "wave: %s", WAVES[i].wave);
        const AudioSamples audio = part_of(render_solo(wave, "00 A-3:---\n10 END:---"), 0.1, 0.3);
        const double first = amplitude_at(audio, 220);
        assert_near(first, 0.2, 0.15);
        assert_near(amplitude_at(audio, 440) / first, WAVES[i].second, 0.02);
        assert_near(amplitude_at(audio, 660) / first, WAVES[i].third, 0.02);
        assert_near(amplitude_at(audio, 0), 0, 0.005);
    }
}

// The 17th and 19th harmonics of A-6 are beyond the sample rate's reach, and would fold back.
static void a_high_square_has_no_false_notes(void **state) {
    (void)state;
    const AudioSamples audio =
        part_of(render_solo("wave: sq8", "00 A-6:---\n10 END:---"), 0.1, 0.2);
    for (uint32_t harmonic = 17; harmonic <= 19; harmonic += 2) {
        const double folded = fabs(RATE - harmonic * 1760.0);
        assert_true(amplitude_at(audio, folded) < amplitude_at(audio, 1760) / 100);
    }
}

static void envelopes_loop_until_the_note_is_released(void **state) {
    (void)state;
    const AudioSamples audio = render_solo("wave: sq8\nvolume: 16 16 16 16 {8}\n4 4 4 4 4 4 4 4\n"
                                           "pitch: 0 0 0 0 {112 112} -192",
                                           "00 A-4:---\n10 OFF:---\n20 END:---");
    const double full = peak_of(part_of(audio, 0, 0.06));
    assert_near(cents_from(part_of(audio, 0, 0.06), 69), 0, 3);
    assert_near(peak_of(part_of(audio, 0.1, 0.5)) / full, 0.5, 0.01);
    assert_near(cents_from(part_of(audio, 0.1, 0.5), 76), 0, 3);
    assert_near(peak_of(part_of(audio, 0.53, 0.62)) / full, 0.25, 0.01);
    assert_near(cents_from(part_of(audio, 0.53, 0.62), 57), 0, 3);
    assert_near(peak_of(part_of(audio, 0.66, 1)), 0, 0);
}

static void volume_delay_and_tempo_do_as_they_say(void **state) {
    (void)state;
    const AudioSamples audio =
        render_solo("wave: sq8", "00 A-4:V16\n08 ---:V04\n10 CUT:---\n20 A-4:D16\n"
                                 "28 CUT:D00\n30 ---:060\n40 A-4:---\n48 END:---");
    assert_near(peak_of(part_of(audio, 0.3, 0.5)) / peak_of(audio), 0.25, 0.01);
    assert_near(onset_of(audio, 1), 2.5, 0.008);
    assert_near(seconds_of(audio), 3, 0.001);
    const AudioSamples delayed = render_solo("wave: sq8", "00 A-4:D16\n20 END:---");
    assert_near(onset_of(delayed, 0), 0.25, 0.008);
}

static void a_bend_glides_to_its_note(void **state) {
    (void)state;
    const AudioSamples audio =
        render_solo("wave: tri", "00 A-4:---\n10 A-5:B32\n40 E-5:---\n50 END:---");
    assert_near(cents_from(part_of(audio, 0.1, 0.5), 69), 0, 2);
    assert_near(cents_from(part_of(audio, 0.98, 1.04), 75), 0, 25);
    assert_near(cents_from(part_of(audio, 1.55, 2), 81), 0, 2);
    assert_near(cents_from(part_of(audio, 2.05, 2.4), 76), 0, 2);
}

static void a_sample_plays_at_the_pitch_of_its_note(void **state) {
    (void)state;
    write_sine_wav("my tone.wav", 440, 2, 0.5);
    const AudioSamples audio = render_solo("sample: my tone.wav\nroot: A-4",
                                           "00 A-4:---\n10 C-3:---\n20 E-6:---\n30 END:---");
    const double keys[] = {69, 48, 88};
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(cents_from(part_of(audio, 0.5 * i + 0.05, 0.5 * i + 0.45), keys[i]), 0, 2);
    }
}

// Notes with a pitch envelope play the sample itself, and others a copy at their key.
static void a_retuned_sample_sounds_as_long_and_as_loud(void **state) {
    (void)state;
    write_sine_wav("a.wav", 440, 1, 0.5);
    const char *rows = "00 A-3:---\n04 A-5:---\n20 A-3:---\n40 C-5:---\n42 D-5:B02\n"
                       "50 E-4:---\n58 OFF:---\n60 F-3:---\n70 END:---";
    const AudioSamples copied = render_solo("sample: a.wav\nroot: A-4", rows);
    const AudioSamples plain = render_solo("sample: a.wav\nroot: A-4\npitch: 0 0", rows);
    for (uint32_t tenth = 0; tenth < 35; tenth++) {
        assert_near(loudness_of(part_of(copied, tenth / 10.0, (tenth + 1) / 10.0)),
                    loudness_of(part_of(plain, tenth / 10.0, (tenth + 1) / 10.0)), 0.005);
    }
    assert_near(cents_from(part_of(copied, 2.2, 2.5), 74), 0, 2);
    // Held samples would put a false note here, at 1.4% of the true one.
    const AudioSamples low = part_of(copied, 1.1, 1.9);
    assert_true(amplitude_at(low, RATE / 2.0 - 220) < amplitude_at(low, 220) / 500);
}

static void a_looped_sample_keeps_its_pitch_and_has_no_seam(void **state) {
    (void)state;
    saved("loop.wav", make_wav((WavSpec){.pitch = 441, .loop_first = 1000, .loop_last = 1099}));
    const AudioSamples audio = render_solo("sample: loop.wav\nroot: A-4",
                                           "00 C-2:---\n40 A-4:---\n80 D#5:---\nC0 END:---");
    const double keys[] = {36, 69, 75};
    for (uint32_t i = 0; i < 3; i++) {
        const AudioSamples note = part_of(audio, 2 * i + 0.1, 2 * i + 1.9);
        const double step = 2 * M_PI * hertz_of_key(keys[i]) / RATE + 1.0 / 64;
        assert_near(cents_from(note, keys[i]), 1200 * log2(441.0 / 440), 3);
        assert_true(largest_step_of(note) < step * peak_of(note));
    }
}

static void copies_of_samples_take_a_megabyte_at_most(void **state) {
    (void)state;
    write_sine_wav("a.wav", 440, 10, 0.5);
    scratch_file("a.song", "tempo 20\nnew instrument A\nsample: a.wav\nend\nnew pattern a\n"
                           "00 C-3:A D-3:A E-3:A F-3:A G-3:A\n"
                           "40 END:--- ---:--- ---:--- ---:--- ---:---\nend");
    const char *rom = scratch_path("a.gba");
    size_t silent = 0;
    size_t size = 0;
    assert_int_equal(
        TESELA("build", write_crate_game((CrateGameSpec){5, 5, .dots = 0}), "-o", rom).status, 0);
    read_file(rom, &silent);
    const char *game = write_crate_game((CrateGameSpec){5, 5, .prelude = "music a.song"});
    assert_int_equal(TESELA("build", game, "-o", rom).status, 0);
    read_file(rom, &size);
    assert_in_range(size - silent, 10 * RATE + (1 << 19), 10 * RATE + (1 << 20));
}

// A sine's own steps are small, so any jump stands out.
static void notes_start_change_and_stop_without_clicks(void **state) {
    (void)state;
    write_sine_wav("low.wav", 110, 0.3, 1);
    const char *rows = "00 A-2:V16\n01 C-2:---\n03 CUT:---\n04 E-2:---\n06 ---:V00\n07 ---:V16\n"
                       "09 OFF:---\n0A G-2:---\n0A A-2:---\n30 END:---";
    assert_true(largest_step_of(render_solo("wave: sin", rows)) < 0.012);
    assert_true(largest_step_of(render_solo("sample: low.wav\nroot: A-2", rows)) < 0.04);
}

static void a_sequence_orders_patterns_and_may_stop(void **state) {
    (void)state;
    const char *patterns = "new pattern v:1\n00 C-4:---\n10 END:---\nend\n"
                           "new pattern v:2\n00 E-4:---\n10 END:---\nend\n"
                           "new sequence\n%s\nend";
    const AudioSamples audio = render_song(arena_format(test_arena(), patterns, "v:2 {v:1-2}"));
    assert_near(seconds_of(audio), 1.5, 0);
    assert_near(cents_from(part_of(audio, 0.1, 0.4), 64), 0, 2);
    assert_near(cents_from(part_of(audio, 0.6, 0.9), 60), 0, 2);
    const AudioSamples once = render_song(arena_format(test_arena(), patterns, "v:1-2 stop"));
    assert_near(seconds_of(once), 1.15, 0.1);
    assert_near(peak_of(part_of(once, seconds_of(once) - 0.005, seconds_of(once))), 0, 0);
}

static void a_song_is_the_same_however_it_is_saved(void **state) {
    (void)state;
    const AudioSamples clean =
        render_solo("wave: sq4\nvolume: 16 {8} 4", "00 C#4:V09\n0C OFF:---\n10 END:---");
    assert_same(clean, render_song("\xEF\xBB\xBF# caf\xC3\xA9 :(\r\n(two\r\nlines)\r\n"
                                   "NEW PATTERN A // first\r\n\t00\t...:a\r\n\t00\tdb4:v9 # go\r\n"
                                   "\r\n\t0c\toff:---\r\n\t10\t---:end\r\nEnd\r\n"
                                   "New Instrument A\r\nWAVE:SQ4\r\nVolume:\r\n16{8}4\r\nEND"));
}

static void the_example_is_at_a_comfortable_level(void **state) {
    (void)state;
    const AudioSamples audio = render_audio_file(TESELA_SOURCE_DIR "/games/example/nocturne.song");
    assert_near(20 * log10(loudness_of(audio)), -15, 4);
    assert_true(peak_of(audio) < 0.98);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_alone_is_a_song),
        cmocka_unit_test(every_key_is_in_tune),
        cmocka_unit_test(waves_have_their_harmonics),
        cmocka_unit_test(a_high_square_has_no_false_notes),
        cmocka_unit_test(envelopes_loop_until_the_note_is_released),
        cmocka_unit_test(volume_delay_and_tempo_do_as_they_say),
        cmocka_unit_test(a_bend_glides_to_its_note),
        cmocka_unit_test(a_sample_plays_at_the_pitch_of_its_note),
        cmocka_unit_test(a_retuned_sample_sounds_as_long_and_as_loud),
        cmocka_unit_test(a_looped_sample_keeps_its_pitch_and_has_no_seam),
        cmocka_unit_test(copies_of_samples_take_a_megabyte_at_most),
        cmocka_unit_test(notes_start_change_and_stop_without_clicks),
        cmocka_unit_test(a_sequence_orders_patterns_and_may_stop),
        cmocka_unit_test(a_song_is_the_same_however_it_is_saved),
        cmocka_unit_test(the_example_is_at_a_comfortable_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
