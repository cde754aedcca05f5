// What comes out of the emulated speakers, against `tesela audio`. The core resamples, and drops
// two samples of each frame, so each frame is matched by itself with the part that it should be.
#include <math.h>

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

enum {
    FRAME_SAMPLES = SOUND_RATE / FRAMES_A_SECOND,
    LONGEST_DELAY = RATE / 8,
};

#define SONG TESELA_SOURCE_DIR "/games/example/nocturne.song"

// The DS plays a sample every 1,024 cycles of its bus, and a frame has 560,190.
#define PLAYED_A_FRAME (560190.0 / 1024)
#define PLAYED_A_SAMPLE (33513982.0 / 1024 / SOUND_RATE)

typedef struct {
    double start; // in the song
    double error; // root mean square, as a fraction of the song's
} Match;

static double error_at(const int16_t *frame, AudioSamples song, double start) {
    double difference = 0;
    double power = 1;
    for (uint32_t i = 0; i < FRAME_SAMPLES; i++) {
        const double place = start + i * PLAYED_A_SAMPLE;
        assert_true(place < (double)song.count);
        const double wanted = place < 0 ? 0 : song.samples[(size_t)place];
        difference += (frame[i] - wanted) * (frame[i] - wanted);
        power += wanted * wanted;
    }
    return sqrt(difference / power);
}

static Match best_match(const int16_t *frame, AudioSamples song, double from, uint32_t samples) {
    Match best = {0, INFINITY};
    for (uint32_t quarter = 0; quarter < 4 * samples; quarter++) {
        const Match match = {from + quarter / 4.0, error_at(frame, song, from + quarter / 4.0)};
        best = match.error < best.error ? match : best;
    }
    return best;
}

// Every frame from `first` on must follow from the one before: no block is lost or repeated.
static void assert_plays(AudioSamples audio, AudioSamples song, uint32_t first, double expected) {
    const int16_t *frame = audio.samples + (size_t)first * FRAME_SAMPLES;
    double start = best_match(frame, song, expected - LONGEST_DELAY, LONGEST_DELAY).start;
    double worst = 0;
    for (; frame + FRAME_SAMPLES <= audio.samples + audio.count; frame += FRAME_SAMPLES) {
        worst = fmax(worst, best_match(frame, song, start - 2, 4).error);
        start += PLAYED_A_FRAME;
    }
    print_message("the worst frame differs by %.1f%%\n", 100 * worst);
    assert_true(worst < 0.1);
}

static void a_song_is_unbroken_through_slow_turns_and_saves(void **state) {
    (void)state;
    const AudioSamples song = render_song(read_file(SONG, NULL));
    const CrateGameSpec spec = {
        51, 38, 5, 90, "music test.song", .rules = "[ action Player ] -> checkpoint"};
    AudioCapture *capture = audio_capture_open(spec, false);
    audio_capture_press(capture, 0, 20);
    for (uint32_t i = 0; i < 3; i++) {
        audio_capture_press(capture, PAD_A, 40);
    }
    assert_plays(audio_capture_close(capture), song, 15, 15 * PLAYED_A_FRAME);
}

static void an_effect_follows_its_press_at_once(void **state) {
    (void)state;
    write_sine_wav("a.wav", 100, 0.2, 0.5);
    AudioCapture *capture =
        audio_capture_open((CrateGameSpec){5, 5, .sounds = "Player action a.wav"}, false);
    assert_near(peak_of(audio_capture_press(capture, 0, 10)), 0, 0);
    const AudioSamples audio = audio_capture_press(capture, PAD_A, 16);
    assert_in_range(audio.count - from_first_sound(audio).count, 1, 2 * FRAME_SAMPLES);
    assert_near(peak_of(audio), 0.55, 0.2);
    assert_near(peak_of(audio_capture_press(capture, 0, 5)), 0, 0);
    audio_capture_close(capture);
}

static void a_song_stops_under_the_lid_and_goes_on_from_there(void **state) {
    (void)state;
    const AudioSamples song = render_song(read_file(SONG, NULL));
    AudioCapture *capture =
        audio_capture_open((CrateGameSpec){5, 5, .prelude = "music test.song"}, true);
    audio_capture_press(capture, 0, 29);
    audio_capture_press(capture, PAD_LID, 1);
    assert_near(peak_of(audio_capture_press(capture, 0, 2 * LID_FRAMES)), 0, 0);
    assert_plays(audio_capture_press(capture, PAD_LID, 30), song, 2, 33 * PLAYED_A_FRAME);
    audio_capture_close(capture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_song_is_unbroken_through_slow_turns_and_saves),
        cmocka_unit_test(an_effect_follows_its_press_at_once),
        cmocka_unit_test(a_song_stops_under_the_lid_and_goes_on_from_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
