// Damaged WAV files and modules are refused with their cause, at the line that names them.
#include <string.h>

#include "tests/audio_decoding/fixtures.h"
#include "tests/audio_decoding/measure.h"

static const ModuleSpec SHORT_TUNE = {.rows = {{{1, EFFECT_NONE, 0}, {0, EFFECT_JUMP, 0}}}};

static void assert_check_says(File file, const char *cause) {
    saved(file.path, file);
    const bool is_wav = strstr(file.path, ".wav");
    const char *line = arena_format(test_arena(), "%s %s", is_wav ? "undo" : "music", file.path);
    const char *source = make_game_source(is_wav ? "" : line, is_wav ? line : "", "P.");
    const CommandResult result = TESELA("check", scratch_file("game.txt", source));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, is_wav ? "game.txt:13:6: error: " : "game.txt:1:7: error: ");
    assert_contains(result.err, arena_format(test_arena(), "%s: ", file.path));
    assert_contains(result.err, cause);
}

static File patched(File file, size_t at, uint64_t number, uint32_t size) {
    uint8_t *bytes = arena_copy(test_arena(), file.bytes, file.size + 1);
    put(bytes, at, number, size);
    file.bytes = bytes;
    return file;
}

static File cut(File file, size_t size) {
    file.size = size;
    return patched(file, size, 0, 1);
}

static void each_fault_of_a_wav_is_named(void **state) {
    (void)state;
    const File wav = make_wav((WavSpec){.frames = 100});
    assert_check_says(cut(wav, 144), "its sound should have 200 bytes, but only 100 follow");
    assert_check_says(cut(wav, 0), "it has only 0 bytes");
    assert_check_says(patched(wav, 0, 0x5367674F, 4), "it is an Ogg file");
    assert_check_says(patched(wav, 8, 0, 1), "it is not a WAV file");
    assert_check_says(patched(wav, 12, 'x', 1), "no whole 'fmt' chunk");
    assert_check_says(patched(wav, 36, 'x', 1), "no 'data' chunk");
    assert_check_says(patched(wav, 20, 0x55, 2), "compressed (format 0x0055)");
    assert_check_says(patched(wav, 22, 0, 2), "claims 0 channels");
    assert_check_says(patched(wav, 24, 0, 4), "rate is 0 Hz");
    assert_check_says(patched(wav, 34, 64, 2), "of 64 bits in frames of 2 bytes");
    assert_check_says(patched(cut(wav, 44), 40, 0, 4), "no sound in it");
    const File floats = make_wav((WavSpec){.bits = 32, .is_float = true});
    assert_check_says(patched(floats, 48, 0x7F800000, 4), "sample 2 is inf");
    assert_check_says(make_wav((WavSpec){.rate = 1000, .frames = 600100}), "600.1 seconds");
}

static void each_fault_of_a_module_is_named(void **state) {
    (void)state;
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        const File module = make_module(format, &SHORT_TUNE);
        assert_check_says(cut(module, module.size - 1), " 1 runs to byte ");
        assert_check_says(cut(module, 20), "cut off");
        assert_check_says(make_module(format, &(ModuleSpec){.rows[0][1].effect = EFFECT_JUMP}),
                          "makes no sound");
    }
    const File mod = make_module(FORMAT_MOD, &SHORT_TUNE);
    assert_check_says(patched(mod, 950, 0, 1), "its song length is 0");
    assert_check_says(patched(mod, 1080, 0, 4), "none of their signatures");
    assert_check_says(patched(make_module(FORMAT_XM, &SHORT_TUNE), 68, 999, 2),
                      "number of channels is 999");
    const ModuleSpec slow = {.rows = {{{1, EFFECT_SPEED, 255}}}};
    assert_check_says(make_module(FORMAT_IT, &slow), "more than the limit of 15 minutes");
}

static void assert_every_cut_is_refused(ClipDecoder *decoder, File file) {
    decoded(decoder, file);
    for (size_t size = 0; size < file.size; size++) {
        const File part = cut(file, size);
        AudioClip clip;
        assert_contains(decoder(&part, test_arena(), &clip), "cut off");
    }
}

static void every_cut_is_refused(void **state) {
    (void)state;
    const WavSpec order = {
        .frames = 50, .is_extensible = true, .has_odd_chunk = true, .loop_last = 9};
    assert_every_cut_is_refused(clip_from_wav, make_wav(order));
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        assert_every_cut_is_refused(clip_from_module, make_module(format, &SHORT_TUNE));
    }
}

static void assert_survives_damage(ClipDecoder *decoder, File file, size_t span, uint32_t rounds) {
    uint32_t random = 1;
    for (uint32_t round = 0; round < rounds; round++) {
        File damaged = file;
        for (uint32_t i = 0; i < 3; i++) {
            random = random * 1664525 + 1013904223;
            damaged = patched(damaged, (random >> 8) % span, random >> 24, 1);
        }
        Arena arena = {0};
        AudioClip clip;
        if (!decoder(&damaged, &arena, &clip)) {
            assert_true(clip.loop_start < clip.count);
            assert_true(largest_step(clip.samples, clip.count) < 65536);
        }
        arena_free(&arena);
    }
}

static void any_damage_gives_an_error_or_a_whole_clip(void **state) {
    (void)state;
    const WavSpec order = {.frames = 50, .is_extensible = true, .loop_last = 9};
    assert_survives_damage(clip_from_wav, make_wav(order), 140, 1000);
    for (ModuleFormat format = 0; format < FORMAT_COUNT; format++) {
        assert_survives_damage(clip_from_module, make_module(format, &SHORT_TUNE), 300, 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_of_a_wav_is_named),
        cmocka_unit_test(each_fault_of_a_module_is_named),
        cmocka_unit_test(every_cut_is_refused),
        cmocka_unit_test(any_damage_gives_an_error_or_a_whole_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
