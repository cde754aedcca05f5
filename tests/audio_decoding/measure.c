#include "tests/audio_decoding/measure.h"

#include <math.h>
#include <stdlib.h>

AudioClip decoded(ClipDecoder *decoder, File file) {
    AudioClip clip = {0};
    const char *problem = decoder(&file, test_arena(), &clip);
    if (problem) {
        fail_msg("%s: %s", file.path, problem);
    }
    return clip;
}

static uint32_t sample_at(AudioClip clip, double seconds) {
    const uint32_t sample = (uint32_t)(seconds * CLIP_RATE);
    assert_true(sample <= clip.count);
    return sample;
}

double pitch_between(AudioClip clip, double from, double to) {
    double first = 0;
    double last = 0;
    uint32_t rises = 0;
    for (uint32_t i = sample_at(clip, from) + 1; i < sample_at(clip, to); i++) {
        const double before = clip.samples[i - 1];
        if (before < 0 && clip.samples[i] >= 0) {
            last = i + before / (before - clip.samples[i]);
            first = rises++ ? first : last;
        }
    }
    assert_true(rises > 1);
    return (rises - 1) / (last - first) * CLIP_RATE;
}

double peak_between(AudioClip clip, double from, double to) {
    double peak = 0;
    for (uint32_t i = sample_at(clip, from); i < sample_at(clip, to); i++) {
        peak = fmax(peak, abs(clip.samples[i]) / 32768.0);
    }
    return peak;
}

int32_t largest_step(const int16_t *samples, uint32_t count) {
    int32_t largest = 0;
    for (uint32_t i = 1; i < count; i++) {
        const int32_t step = abs(samples[i] - samples[i - 1]);
        largest = step > largest ? step : largest;
    }
    return largest;
}

void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%g is not within %g of %g", value, tolerance, expected);
    }
}

void assert_in_tune(double pitch, double expected) {
    const double cents = 1200 * log2(pitch / expected);
    assert_near(cents, 0, 1);
}
