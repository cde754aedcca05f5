// MIDI files, as `tesela audio` plays them. With 100 ticks a beat, \x64 is half a second.

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

#define FLAT_VOICE "\0\xC0\x52" // a triangle that holds its volume
#define WAIT "\x64\xFF\1\0"

static AudioSamples render_track(Track track) {
    return render_audio_file(write_midi_file("test.mid", 100, &track, 1));
}

static void tracks_share_the_changes_of_tempo(void **state) {
    (void)state;
    const Track tracks[] = {
        TRACK("\0\xF0\3\x7E\x7F\xF7\x81\x48\xFF\x51\3\x0F\x42\x40"),
        TRACK(FLAT_VOICE "\0\x90\x45\x64\x64\x45\0\x64\xD0\x10\0\x90\x48\x64\x32\x80\x48\0"
                         "\x32\x90\x4C\x64" WAIT),
    };
    const AudioSamples audio = render_audio_file(write_midi_file("test.mid", 100, tracks, 2));
    const double times[] = {0, 1, 2};
    const double keys[] = {69, 72, 76};
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(onset_of(audio, i), times[i], 0.008);
        assert_near(cents_from(part_of(audio, times[i] + 0.05, times[i] + 0.45), keys[i]), 0, 2);
    }
    assert_near(seconds_of(audio), 3, 0.001);
}

static void smpte_time_and_unknown_chunks_are_understood(void **state) {
    (void)state;
    const Track file = TRACK("MThd\0\0\0\x08\0\0\0\1\xE7\x28??XFIH\0\0\0\2??MTrk\0\0\0\x0C"
                             "\0\x90\x45\x64\x8B\x5C\x45\0\0\xFF\x2F\0trailing");
    assert_near(seconds_of(render_audio_file(scratch_bytes("test", file.bytes, file.size))), 1.5,
                0.001);
}

static void the_pedal_holds_notes(void **state) {
    (void)state;
    const AudioSamples audio =
        render_track(TRACK(FLAT_VOICE "\0\xB0\x40\x7F\0\x90\x45\x64\x10\x45\0\x54\xB0\x40\0" WAIT));
    assert_near(peak_of(part_of(audio, 0.45, 0.5)), peak_of(audio), 0.01);
    assert_near(peak_of(part_of(audio, 0.8, 1)), 0, 0);
}

static void bends_follow_their_range(void **state) {
    (void)state;
    const AudioSamples audio =
        render_track(TRACK(FLAT_VOICE "\0\x90\x45\x64\0\xE0\0\x60"
                                      "\x64\xB0\x65\0\0\x64\0\0\6\x0C\0\xE0\0\0" WAIT));
    assert_near(cents_from(part_of(audio, 0.05, 0.45), 70), 0, 2);
    assert_near(cents_from(part_of(audio, 0.55, 0.95), 57), 0, 2);
}

static void velocity_volume_and_expression_multiply(void **state) {
    (void)state;
    const AudioSamples audio =
        render_track(TRACK(FLAT_VOICE "\0\x90\x45\x7E\x64\x45\x3F\x64\xB0\7\x32"
                                      "\x64\x0B\x5A" WAIT));
    const double shares[] = {1, 0.25, 0.0625, 0.031};
    for (uint32_t i = 0; i < 4; i++) {
        const double peak = peak_of(part_of(audio, 0.5 * i + 0.1, 0.5 * i + 0.4));
        assert_near(peak / peak_of(audio) / shares[i], 1, 0.06);
    }
}

// Loud high notes come after a quiet one, which makes way for the ninth.
static void the_faintest_note_is_the_one_to_go(void **state) {
    (void)state;
    const AudioSamples audio = render_track(
        TRACK(FLAT_VOICE "\0\x90\x30\x70\0\x35\x38\x10\x3C\x70\0\x3E\x70\0\x40\x70\0\x42\x70"
                         "\0\x44\x70\0\x46\x70\x54\x4A\x70" WAIT));
    assert_true(amplitude_at(part_of(audio, 0.1, 0.5), hertz_of_key(0x35)) > 0.01);
    const AudioSamples after = part_of(audio, 0.55, 0.95);
    assert_true(amplitude_at(after, hertz_of_key(0x35)) < 0.002);
    assert_true(amplitude_at(after, hertz_of_key(0x30)) > 0.04);
    assert_true(amplitude_at(after, hertz_of_key(0x4A)) > 0.04);
}

static void every_program_and_drum_sounds_and_dies_away(void **state) {
    (void)state;
    enum {
        DRUMS = 47,
        SOUNDS = 128 + DRUMS
    };
    Buffer track = {0};
    for (uint8_t i = 0; i < (uint8_t)SOUNDS; i++) {
        const uint8_t channel = i < 128 ? 0 : 9;
        const uint8_t key = i < 128 ? 60 : (uint8_t)(i - 128 + 35);
        const uint8_t events[] = {
            0,    0xC0 | channel, i % 128, 0, 0x90 | channel, key, 100, 50, key, 0, 0x84,
            0x26, 0xFF,           1,       0};
        buffer_append(&track, events, sizeof events, 1);
    }
    const AudioSamples audio = render_track((Track){(const char *)track.bytes, track.size});
    buffer_free(&track);
    for (uint32_t i = 0; i < SOUNDS; i++) {
        assert_near(peak_of(part_of(audio, 3 * i, 3 * i + 0.25)), 0.24, 0.2);
        assert_near(peak_of(part_of(audio, 3 * i + 2.8, 3 * i + 2.99)), 0, 0);
    }
}

static void assert_refused(const char *path, const char *message) {
    const CommandResult result = TESELA("audio", path, "-o", scratch_path("bad.wav"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, message);
}

static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    const Track tracks[] = {TRACK("\0\x90\x45\x64" WAIT), TRACK("\0\x91\x45\x64")};
    size_t size = 0;
    const char *bytes = read_file(write_midi_file("whole.mid", 100, tracks, 2), &size);
    for (size_t length = 0; length < size; length++) {
        assert_refused(scratch_bytes("cut.mid", bytes, length),
                       length < 4 ? "not a MIDI file" : "cut off");
    }
}

static void a_fault_is_named_with_its_place(void **state) {
    (void)state;
    const struct {
        Track track;
        const char *message;
    } faults[] = {
        {TRACK("\0\x45\x64"), "at byte 23, in track 1: data comes before any message"},
        {TRACK("\0\x90\x45\x90"), "at byte 25, in track 1: a message has the value 0x90"},
        {TRACK("\0\xF3\1"), "at byte 23, in track 1: 0xF3 starts no event"},
        {TRACK("\x81\x81\x81\x81\1"), "at byte 22, in track 1: a time or a length has more"},
        {TRACK("\0\xFF\1\x70"), "at byte 22, in track 1: the track ends in the middle"},
        {TRACK("\0\xFF\x51\3\0\0\0"), "at byte 22, in track 1: a change of tempo"},
        {TRACK("\xFF\xFF\xFF\x7F\x90\x45\x64"), "at byte 22: the song passes the limit"},
        {TRACK(WAIT), "has no notes"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_refused(write_midi_file("bad.mid", 100, &faults[i].track, 1), faults[i].message);
    }
    assert_refused(write_midi_file("bad.mid", 0, &faults[0].track, 1), "at byte 12: the header");
    const CommandResult result =
        TESELA("check", write_crate_game((CrateGameSpec){5, 5, .prelude = "music bad.mid"}));
    assert_contains(result.err, "crate_game.txt:3:7: error: bad.mid: at byte 12");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_share_the_changes_of_tempo),
        cmocka_unit_test(smpte_time_and_unknown_chunks_are_understood),
        cmocka_unit_test(the_pedal_holds_notes),
        cmocka_unit_test(bends_follow_their_range),
        cmocka_unit_test(velocity_volume_and_expression_multiply),
        cmocka_unit_test(the_faintest_note_is_the_one_to_go),
        cmocka_unit_test(every_program_and_drum_sounds_and_dies_away),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_fault_is_named_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
