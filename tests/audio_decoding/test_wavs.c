// Every usual kind of WAV file gives the sound that is in it.
#include <math.h>

#include "tests/audio_decoding/fixtures.h"
#include "tests/audio_decoding/measure.h"

static AudioClip clip_of(WavSpec order) {
    return decoded(clip_from_wav, make_wav(order));
}

// Sample for sample, away from the ends, which shows the level, the pitch and that there is no lag.
static void assert_default_sine(AudioClip clip, double tolerance) {
    assert_near(clip.count, CLIP_RATE / 4.0, 1);
    assert_int_equal(clip.once_count, clip.count);
    assert_false(clip.loops);
    for (uint32_t i = 256; i < clip.count - 256; i++) {
        assert_near(clip.samples[i] / 32768.0, 0.5 * sin(2 * M_PI * 440 * i / CLIP_RATE),
                    tolerance);
    }
    assert_near(peak_between(clip, 0.2475, 0.2499), 0.5, 0.05);
}

static void every_rate(void **state) {
    (void)state;
    static const uint32_t RATES[] = {8000,  11025, 16000, 22050, 32000,
                                     32768, 44100, 48000, 96000, 192000};
    for (size_t i = 0; i < sizeof RATES / sizeof *RATES; i++) {
        assert_default_sine(clip_of((WavSpec){.rate = RATES[i]}), 0.0003);
    }
}

static void every_depth_and_channel_count(void **state) {
    (void)state;
    static const WavSpec DEPTHS[] = {{.bits = 8},
                                     {.bits = 16},
                                     {.bits = 24},
                                     {.bits = 32},
                                     {.bits = 32, .is_float = true},
                                     {.bits = 64, .is_float = true}};
    for (size_t i = 0; i < sizeof DEPTHS / sizeof *DEPTHS; i++) {
        WavSpec order = DEPTHS[i];
        for (order.channels = 1; order.channels <= 6; order.channels++) {
            order.is_extensible = order.channels % 2 == 0;
            assert_default_sine(clip_of(order), order.bits == 8 ? 0.01 : 0.0003);
        }
    }
}

static void odd_chunks_and_unknown_lengths(void **state) {
    (void)state;
    assert_default_sine(clip_of((WavSpec){.has_odd_chunk = true}), 0.0003);
    assert_default_sine(clip_of((WavSpec){.has_odd_chunk = true, .forgets_padding = true}), 0.0003);
    const File piped = make_wav((WavSpec){0});
    put((uint8_t *)piped.bytes, 4, UINT32_MAX, 4);
    put((uint8_t *)piped.bytes, 40, UINT32_MAX, 4);
    assert_default_sine(decoded(clip_from_wav, piped), 0.0003);
}

static void high_notes_stay_and_higher_ones_do_not_fold_down(void **state) {
    (void)state;
    const AudioClip high = clip_of((WavSpec){.pitch = 12000, .rate = 48000});
    assert_near(peak_between(high, 0.05, 0.2), 0.5, 0.01);
    const AudioClip higher = clip_of((WavSpec){.pitch = 18000, .rate = 48000});
    assert_near(peak_between(higher, 0.05, 0.2), 0, 0.0002);
}

static void a_sound_past_full_scale_is_turned_down(void **state) {
    (void)state;
    const AudioClip clip = clip_of((WavSpec){.level = 3, .bits = 32, .is_float = true});
    assert_near(peak_between(clip, 0, 0.25), 1, 0.001);
    assert_near(largest_step(clip.samples + 256, 4096), 32768 * 2 * M_PI * 440 / CLIP_RATE, 30);
}

static void a_samplers_loop_is_kept(void **state) {
    (void)state;
    const AudioClip clip = clip_of((WavSpec){.rate = 16384, .loop_first = 1000, .loop_last = 2999});
    assert_true(clip.loops);
    assert_int_equal(clip.loop_start, 2000);
    assert_int_equal(clip.count, 6000);
    assert_int_equal(clip.once_count, 8192);
    assert_false(clip_of((WavSpec){.loop_first = 10, .loop_last = 1000000}).loops);
}

static void one_frame_is_a_sound(void **state) {
    (void)state;
    assert_int_equal(clip_of((WavSpec){.rate = 192000, .frames = 1}).count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rate),
        cmocka_unit_test(every_depth_and_channel_count),
        cmocka_unit_test(odd_chunks_and_unknown_lengths),
        cmocka_unit_test(high_notes_stay_and_higher_ones_do_not_fold_down),
        cmocka_unit_test(a_sound_past_full_scale_is_turned_down),
        cmocka_unit_test(a_samplers_loop_is_kept),
        cmocka_unit_test(one_frame_is_a_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
