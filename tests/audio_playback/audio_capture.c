#include "tests/audio_playback/audio_capture.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

enum {
    WAV_HEADER_BYTES = 44,
    AUDIBLE = 512,
    SHORTEST_SILENCE = RATE / 50,
};

AudioSamples render_audio_file(const char *path) {
    const char *wav = scratch_path("heard.wav");
    const CommandResult result = TESELA("audio", path, "-o", wav);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    size_t size = 0;
    const char *bytes = read_file(wav, &size);
    size -= WAV_HEADER_BYTES;
    return (AudioSamples){arena_copy(test_arena(), bytes + WAV_HEADER_BYTES, size), size / 2};
}

AudioSamples render_song(const char *text) {
    return render_audio_file(scratch_file("test.song", text));
}

AudioCapture *audio_capture_open(CrateGameSpec spec, bool at_title) {
    return audio_capture_open_game(write_crate_game(spec), at_title, spec.dots > 0);
}

AudioCapture *audio_capture_open_game(const char *game, bool at_title, bool has_screen) {
    const char *rom = scratch_path("heard." TARGET);
    const CommandResult result = at_title ? TESELA("build", game, "-o", rom)
                                          : TESELA("build", game, "-o", rom, "--start-level", "1");
    assert_string_equal(result.err, "");
    size_t size = 0;
    const char *bytes = read_file(rom, &size);
    AudioCapture *capture = ARENA_NEW(test_arena(), AudioCapture, 1);
    capture->emulator = emulator_open(bytes, size, has_screen);
    emulator_capture_audio(capture->emulator, &capture->sound);
    return capture;
}

static AudioSamples audio_since(const AudioCapture *capture, size_t start) {
    const size_t size = capture->sound.size - start;
    return (AudioSamples){arena_copy(test_arena(), capture->sound.bytes + start, size), size / 2};
}

AudioSamples audio_capture_press(AudioCapture *capture, uint32_t keys, uint32_t frames) {
    const size_t start = capture->sound.size;
    emulator_run(capture->emulator, keys, 1);
    emulator_run(capture->emulator, 0, frames);
    assert_null(emulator_fault(capture->emulator));
    return audio_since(capture, start);
}

AudioSamples audio_capture_close(AudioCapture *capture) {
    const AudioSamples audio = audio_since(capture, 0);
    emulator_close(capture->emulator);
    buffer_free(&capture->sound);
    return audio;
}

double seconds_of(AudioSamples audio) {
    return (double)audio.count / RATE;
}

AudioSamples part_of(AudioSamples audio, double from_seconds, double to_seconds) {
    assert_true(from_seconds < to_seconds && to_seconds <= seconds_of(audio));
    return (AudioSamples){audio.samples + (size_t)(from_seconds * RATE),
                          (size_t)((to_seconds - from_seconds) * RATE)};
}

AudioSamples from_first_sound(AudioSamples audio) {
    while (audio.count > 0 && abs(audio.samples[0]) < AUDIBLE) {
        audio = (AudioSamples){audio.samples + 1, audio.count - 1};
    }
    assert_true(audio.count > 0);
    return audio;
}

double peak_of(AudioSamples audio) {
    double peak = 0;
    for (size_t i = 0; i < audio.count; i++) {
        peak = fmax(peak, abs(audio.samples[i]));
    }
    return peak / 32768;
}

double loudness_of(AudioSamples audio) {
    double sum = 0;
    for (size_t i = 0; i < audio.count; i++) {
        sum += audio.samples[i] * audio.samples[i];
    }
    return sqrt(sum / (double)audio.count) / 32768;
}

double largest_step_of(AudioSamples audio) {
    double step = 0;
    for (size_t i = 1; i < audio.count; i++) {
        step = fmax(step, abs(audio.samples[i] - audio.samples[i - 1]));
    }
    return step / 32768;
}

double amplitude_at(AudioSamples audio, double hertz) {
    const double complex tone_turn = cexp(2 * M_PI * I * hertz / RATE);
    const double complex window_turn = cexp(2 * M_PI * I / (double)audio.count);
    double complex tone = 1;
    double complex window = 1;
    double complex sum = 0;
    for (size_t i = 0; i < audio.count; i++) {
        sum += (1 - creal(window)) * audio.samples[i] * tone;
        tone *= tone_turn;
        window *= window_turn;
    }
    return 2 * cabs(sum) / (double)audio.count / 32768;
}

double hertz_of_key(double key) {
    return 440 * exp2((key - 69) / 12);
}

// By the times at which it rises through a quarter of its peak, having been below zero.
double cents_from(AudioSamples audio, double key) {
    const double level = peak_of(audio) * 32768 / 4;
    double first = 0;
    double last = 0;
    uint32_t rises = 0;
    bool is_low = false;
    for (size_t i = 1; i < audio.count; i++) {
        const double before = audio.samples[i - 1];
        is_low |= before < 0;
        if (is_low && audio.samples[i] >= level) {
            last = (double)i + (level - before) / (audio.samples[i] - before);
            first = rises++ ? first : last;
            is_low = false;
        }
    }
    assert_true(rises > 2);
    return 1200 * log2((rises - 1) * RATE / (last - first) / hertz_of_key(key));
}

double onset_of(AudioSamples audio, uint32_t index) {
    size_t quiet = SHORTEST_SILENCE;
    for (size_t i = 0; i < audio.count; i++) {
        const bool is_audible = abs(audio.samples[i]) >= AUDIBLE;
        if (is_audible && quiet >= SHORTEST_SILENCE && index-- == 0) {
            return (double)i / RATE;
        }
        quiet = is_audible ? 0 : quiet + 1;
    }
    fail_msg("there are too few sounds");
    return 0;
}
