// Seeds give fixed sounds. tests/reference/sounds.js is what compares them with PuzzleScript's.
#include <stdlib.h>

#include "tests/audio_decoding/measure.h"

static uint32_t fingerprint(AudioClip clip) {
    uint32_t hash = 0;
    for (uint32_t i = 0; i < clip.count; i++) {
        hash = hash * 31 + (uint16_t)clip.samples[i];
    }
    return hash;
}

// One seed of each kind of sound, and one that passes 32 bits. All pass the comparison with
// PuzzleScript.
static void the_same_bytes_on_every_machine(void **state) {
    (void)state;
    static const struct {
        uint64_t seed;
        uint32_t count;
        uint32_t fingerprint;
    } SOUNDS[] = {
        {81230400, 8111, 0xC259CA42},       {1207501, 4666, 0x90260C54},
        {55019202, 12560, 0x02E1C1B3},      {9300403, 20519, 0xBFA3ABC3},
        {70011504, 1834, 0xAF4CB09B},       {4471105, 11530, 0x7B4F47F5},
        {66204106, 1328, 0x513F9BCA},       {3918207, 662, 0x075C15A1},
        {250108, 26731, 0xE58E4295},        {77140309, 17975, 0xA632916D},
        {987654321012307, 277, 0x32FC5238},
    };
    for (size_t i = 0; i < sizeof SOUNDS / sizeof *SOUNDS; i++) {
        const AudioClip clip = clip_from_seed(SOUNDS[i].seed, test_arena());
        assert_int_equal(clip.count, SOUNDS[i].count);
        assert_int_equal(fingerprint(clip), SOUNDS[i].fingerprint);
    }
}

static void the_tens_digit_decides_nothing(void **state) {
    (void)state;
    assert_int_equal(fingerprint(clip_from_seed(123404, test_arena())),
                     fingerprint(clip_from_seed(123494, test_arena())));
}

static void any_seed_is_brief_and_ends_without_a_click(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (uint32_t i = 0; i < 400; i++) {
        Arena arena = {0};
        const AudioClip clip = clip_from_seed(seed >> (1 + i % 50), &arena);
        assert_true(clip.count < 9 * CLIP_RATE);
        assert_true(!clip.count || abs(clip.samples[clip.count - 1]) < 512);
        arena_free(&arena);
        seed = seed * 6364136223846793005U + 1442695040888963407U;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_bytes_on_every_machine),
        cmocka_unit_test(the_tens_digit_decides_nothing),
        cmocka_unit_test(any_seed_is_brief_and_ends_without_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
