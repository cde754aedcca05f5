// Modules of each format play in tune and in time, and loop where they say.
#include <string.h>

#include "tests/audio_decoding/fixtures.h"
#include "tests/audio_decoding/measure.h"

// The made patterns end after 8 rows.
static const double BAR = 0.96;

// Middle C, the C above, and middle C again, a bar each.
static ModuleSpec three_bars(void) {
    ModuleSpec tune = {0};
    for (uint32_t i = 0; i < TUNE_PATTERNS; i++) {
        tune.rows[i][0].octave = i == 1 ? 2 : 1;
        tune.rows[i][7].effect = EFFECT_BREAK;
    }
    return tune;
}

static AudioClip clip_of(ModuleFormat format, const ModuleSpec *tune) {
    return decoded(clip_from_module, make_module(format, tune));
}

// As a player would give it, for three times round the loop.
static AudioClip unrolled(AudioClip clip) {
    const uint32_t loop = clip.count - clip.loop_start;
    int16_t *samples = ARENA_NEW(test_arena(), int16_t, clip.count + 2 * loop);
    for (uint32_t i = 0; i < clip.count + 2 * loop; i++) {
        samples[i] = *(i < clip.count ? &clip.samples[i] : &samples[i - loop]);
    }
    return (AudioClip){.samples = samples, .count = clip.count + 2 * loop};
}

static void assert_loop(AudioClip clip, double once, double loop) {
    assert_true(clip.loops);
    assert_int_equal((clip.count - clip.loop_start) % 4, 0);
    assert_near(clip.once_count / (once * CLIP_RATE), 1, 0.002);
    assert_near((clip.count - clip.loop_start) / (loop * CLIP_RATE), 1, 0.002);
    // The step across the seam is no larger than those of the notes on either side.
    const int16_t *seam = unrolled(clip).samples + clip.count;
    const int32_t step = largest_step(seam - 1, 2);
    assert_true(step <= largest_step(seam - 256, 256) || step <= largest_step(seam, 256));
}

static void in_tune_and_at_a_comfortable_level(void **state) {
    (void)state;
    const ModuleSpec tune = three_bars();
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        const AudioClip clip = clip_of(format, &tune);
        assert_in_tune(pitch_between(clip, 0.1, 0.9), middle_c(format));
        assert_in_tune(pitch_between(clip, BAR + 0.1, BAR + 0.9), 2 * middle_c(format));
        assert_near(peak_between(clip, 0.1, 0.9), 0.283, 0.005);
        assert_loop(clip, 3 * BAR, 3 * BAR);
        assert_true(clip.count - clip.once_count <= CLIP_RATE / 4);
    }
}

// Ticks are cut to whole samples, which costs most at 249.
static void the_fastest_tempos_keep_time(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    for (uint32_t tempo = 249; tempo <= 255; tempo += 3) {
        tune.rows[0][0] = (Row){1, EFFECT_TEMPO, (uint8_t)tempo};
        const double seconds = 3 * BAR * 125 / tempo;
        for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
            // ProTracker's first tick is still at the old tempo.
            const double late = format == FORMAT_MOD ? 2.5 / 125 - 2.5 / tempo : 0;
            assert_loop(clip_of(format, &tune), seconds + late, seconds);
        }
    }
}

static void assert_skips_the_first_bar(ModuleFormat format, const ModuleSpec *tune) {
    const AudioClip clip = clip_of(format, tune);
    assert_loop(clip, 3 * BAR, 2 * BAR);
    assert_in_tune(pitch_between(unrolled(clip), 5 * BAR + 0.1, 5 * BAR + 0.9),
                   2 * middle_c(format));
}

static void a_jump_back_makes_the_loop(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.rows[2][7] = (Row){0, EFFECT_JUMP, 1};
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        assert_skips_the_first_bar(format, &tune);
    }
}

static void so_does_the_restart_position(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.restart = 1;
    assert_skips_the_first_bar(FORMAT_MOD, &tune);
    assert_skips_the_first_bar(FORMAT_XM, &tune);
}

static void the_last_note_rings_across_the_seam(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.rows[0][0].octave = 0;
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        const AudioClip clip = clip_of(format, &tune);
        assert_loop(clip, 3 * BAR, 3 * BAR);
        assert_near(peak_between(clip, 0, 0.9), 0, 0.001);
        assert_in_tune(pitch_between(unrolled(clip), 6 * BAR + 0.1, 6 * BAR + 0.9),
                       middle_c(format));
    }
}

static void a_note_that_never_ends_does_not_click(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.rows[1][0].octave = tune.rows[2][0].octave = 0;
    tune.rows[2][7] = (Row){0, EFFECT_JUMP, 1};
    assert_loop(clip_of(FORMAT_XM, &tune), 3 * BAR, 2 * BAR);
}

static void a_song_may_come_round_at_another_speed(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.rows[2][0] = (Row){1, EFFECT_SPEED, 3};
    tune.rows[2][7] = (Row){0, EFFECT_JUMP, 1};
    const AudioClip clip = clip_of(FORMAT_IT, &tune);
    assert_loop(clip, 2.5 * BAR, BAR);
    for (uint32_t lap = 0; lap < 3; lap++) {
        const double start = (2.5 + lap) * BAR;
        assert_in_tune(pitch_between(unrolled(clip), start + 0.05, start + 0.45),
                       2 * middle_c(FORMAT_IT));
    }
}

static void a_loop_is_stored_once_at_any_tempo(void **state) {
    (void)state;
    ModuleSpec tune = three_bars();
    tune.rows[2][7] = (Row){0, EFFECT_JUMP, 1};
    for (uint8_t tempo = 150; tempo <= 170; tempo++) {
        tune.rows[1][0] = (Row){2, EFFECT_TEMPO, tempo};
        const AudioClip clip = clip_of(FORMAT_XM, &tune);
        assert_true(clip.count - clip.once_count <= CLIP_RATE / 4);
    }
}

static void the_contents_tell_the_kind(void **state) {
    (void)state;
    const ModuleSpec tune = three_bars();
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        File file = make_module(format, &tune);
        file.path = "mod.tune";
        assert_int_equal(recording_kind(&file), RECORDING_MODULE);
    }
    char text[1100];
    memset(text, ' ', sizeof text);
    put_text((uint8_t *)text, 1080, "4CHN");
    const File song = {.path = "tune.txt", .bytes = (uint8_t *)text, .size = sizeof text};
    assert_int_equal(recording_kind(&song), RECORDING_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_tune_and_at_a_comfortable_level),
        cmocka_unit_test(the_fastest_tempos_keep_time),
        cmocka_unit_test(a_jump_back_makes_the_loop),
        cmocka_unit_test(so_does_the_restart_position),
        cmocka_unit_test(the_last_note_rings_across_the_seam),
        cmocka_unit_test(a_note_that_never_ends_does_not_click),
        cmocka_unit_test(a_song_may_come_round_at_another_speed),
        cmocka_unit_test(a_loop_is_stored_once_at_any_tempo),
        cmocka_unit_test(the_contents_tell_the_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
