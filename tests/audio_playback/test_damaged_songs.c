// A damaged song is refused, or else it plays, round its loop and within full scale.
// The number of trials may be given as an argument.
#include <stdlib.h>

#include "runtime/audio/audio.h"
#include "src/pack/audio.h"
#include "tests/audio_playback/music_files.h"

enum {
    USUAL_TRIALS = 1500,
    MOST_EDITS = 4,
    LOUDEST = 32400,
    BLOCKS = 300,
};

static const char SONG[] =
    "tempo 300\nloudness 200\n"
    "new instrument A\nwave: saw\nvolume: 4 16 {12 9} 3\npitch: {0 99 -700}\nend\n"
    "new instrument N\nwave: noise\nprogram: 3\nend\n"
    "new instrument S\nsample: a.wav\nroot: C-2\nend\n"
    "new sequence\nv:1 {v:1-2}\nend\n"
    "new pattern v:1\n00 B-8:A C-4:N B-8:S ---:---\n00 C-1:A C-4:N B-8:S KIK:V16\n"
    "04 C-3:B04 OFF:D09 C-0:--- HAT:240\n08 C-2:V16 E-6:PAD CUT:--- C-0:BAS\n"
    "10 END:--- ---:--- ---:--- ---:---\nend\n"
    "new pattern v:2\n00 G-1:B99\n08 OFF:END\nend\n";

static uint32_t pick(uint32_t *state, size_t limit) {
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 8) % (uint32_t)limit;
}

static File read_anything(void *context, const char *name, const File *named_in) {
    (void)context, (void)named_in;
    return (File){.path = name};
}

static const char *decode_ramp(const File *file, Arena *arena, AudioClip *clip) {
    static const int16_t RAMP[] = {-32768, -9000, 0, 9000, 32767};
    (void)file, (void)arena;
    *clip = (AudioClip){RAMP, 5, true, 2, 5};
    return NULL;
}

// Bytes come from elsewhere in the file more often than not, so that much still makes sense.
static File damage(File file, Arena *arena, uint32_t *state) {
    uint8_t *bytes = arena_copy(arena, file.bytes, file.size + 1);
    for (uint32_t edits = pick(state, MOST_EDITS); edits > 0; edits--) {
        uint8_t *byte = &bytes[pick(state, file.size)];
        const uint32_t kind = pick(state, 8);
        *byte = (uint8_t)(kind < 4 ? bytes[pick(state, file.size)] : *byte + 1 - 2 * (kind % 2));
        *byte = kind == 7 ? (uint8_t)pick(state, 256) : *byte;
    }
    file.size = pick(state, 16) ? file.size : pick(state, file.size);
    bytes[file.size] = 0;
    file.bytes = bytes;
    return file;
}

static void assert_plays(const Pack *pack) {
    Audio audio;
    int16_t samples[AUDIO_BLOCK];
    audio_init(&audio, pack);
    audio_play_song(&audio, 0);
    for (uint32_t block = 0; block < BLOCKS + 40; block++) {
        audio_play_song(&audio, block < BLOCKS ? 0 : PACK_NONE);
        audio_render(&audio, samples, AUDIO_BLOCK);
        for (uint32_t i = 0; i < AUDIO_BLOCK; i++) {
            if (abs(samples[i]) > LOUDEST) {
                fail_msg("a sample of %d", samples[i]);
            }
        }
    }
    assert_true(audio_is_silent(&audio));
}

static void try_damage(const char *path, uint32_t trials) {
    static const Files FILES = {.read = read_anything};
    static const ClipDecoders DECODERS = {decode_ramp, decode_ramp, decode_ramp, NULL};
    File whole = {.path = path};
    whole.bytes = (const uint8_t *)read_file(path, &whole.size);
    uint32_t state = 1;
    uint32_t played = 0;
    for (uint32_t trial = 0; trial < trials; trial++) {
        Arena arena = {0};
        Buffer pack = {0};
        Diagnostics diagnostics = {.arena = &arena};
        const PackOptions options = {.files = &FILES, .decoders = &DECODERS};
        if (pack_write_lone_song(damage(whole, &arena, &state), options, &diagnostics, &pack)) {
            assert_plays(buffer_at(&pack, 0));
            played++;
        }
        buffer_free(&pack);
        arena_free(&arena);
    }
    assert_in_range(played, trials / 5, trials - trials / 5);
}

static void a_damaged_text_is_refused_or_plays(void **trials) {
    try_damage(scratch_file("whole.song", SONG), *(uint32_t *)*trials);
}

static void a_damaged_midi_file_is_refused_or_plays(void **trials) {
    const Track tracks[] = {
        TRACK("\0\xFF\x51\3\3\0\0\0\xF0\2\1\xF7\0\xB0\x40\x7F\0\x65\0\0\x64\0\0\6\x7F\0\x90\0\x7F"
              "\1\x7F\x7F\1\x10\x7F\1\x20\x7F\0\x21\x7F\0\x22\x7F\0\x23\x7F\x10\xE0\0\0\x10\x7F\x7F"
              "\x10\xB0\x79\0\x10\x78\0\0\x90\x40\x01\x10\xB0\x7B\0"),
        TRACK(
            "\0\xC1\x7A\0\x91\x30\x7F\4\x99\x2A\x7F\4\x2E\x7F\4\x25\x7F\4\xB9\7\x7F\x20\x81\x30\0"),
    };
    try_damage(write_midi_file("whole.mid", 48, tracks, 2), *(uint32_t *)*trials);
}

int main(int count, char **arguments) {
    uint32_t trials = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : USUAL_TRIALS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_damaged_text_is_refused_or_plays, &trials),
        cmocka_unit_test_prestate(a_damaged_midi_file_is_refused_or_plays, &trials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
