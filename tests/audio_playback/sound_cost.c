// A benchmark: the share of the GBA's processor that sound takes.
//
// The same slow turn is played in silence and with sound, and the share is how much longer it
// takes. So it counts everything: mixing, interrupts, and the cycles that DMA steals.
//
// A game with a song also gives the mixer some of the engine's fast memory. The first share is
// against a game that has given it too, and the second against one with no sound at all.
#include <stdio.h>
#include <string.h>

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"

enum {
    SCATTERINGS = 24, // make a turn of 500 frames, in which one more is 0.2%
};

// Counts the frames from a press until the picture changes.
static uint32_t frames_of_turn(const char *music, const char *sounds, const char *more_levels) {
    const char *rules = "";
    for (uint32_t i = 0; i < SCATTERINGS; i++) {
        rules = arena_format(test_arena(),
                             "%s[ action Player ] [ Spot0 ] -> [ action Player ] [ ]\n"
                             "[ action Player ] [ Bed no Spot0 ] -> "
                             "[ action Player ] [ Bed random Spot0 ]\n",
                             rules);
    }
    const CrateGameSpec spec = {64, 48, 1, 90, music, rules, more_levels, sounds};
    Session *session = session_open(write_crate_game(spec), 1);
    session_settle(session, 10);
    uint32_t frames = 0;
    for (uint32_t keys = PAD_A; !session_frame(session, keys); keys = 0) {
        frames++;
    }
    session_close(session);
    return frames;
}

static void samples_scratch(const char *name, const char *pitch) {
    scratch_file(name, arena_format(test_arena(),
                                    "new instrument S\nsample: long.wav\npitch: %s\nend\n"
                                    "new pattern a\n00 C-2:S C-3:S G-3:S E-4:S G-4:S\n"
                                    "20 END:--- ---:--- ---:--- ---:--- ---:---\nend",
                                    pitch));
}

static void measure(void **state) {
    (void)state;
    static const char EFFECT[] = "startlevel long.wav";
    static const char *const CASES[][3] = {
        {"a song's rests", "music rests.song", NULL},
        {"an effect", NULL, EFFECT},
        {"a module and an effect", "music beeps.mod", EFFECT},
        {"five tones and an effect", "music tones.song", EFFECT},
        {"four tones, drums and an effect", "music five.song", EFFECT},
        {"the example's song and an effect", "music nocturne.song", EFFECT},
        {"eight voices and an effect", "music eight.song", EFFECT},
        {"four tones, noise and an effect", "music noise.song", EFFECT},
        {"five samples and an effect", "music samples.song", EFFECT},
        {"the same with vibrato", "music vibrato.song", EFFECT},
    };
    write_sine_wav("long.wav", 700, 100, 0.4);
    write_beeps_module("beeps.mod");
    write_five_voice_song("five.song");
    scratch_file("nocturne.song",
                 read_file(TESELA_SOURCE_DIR "/games/example/nocturne.song", NULL));
    scratch_file("tones.song", "new pattern a\n00 D-4:LEA A#3:CH1 D-4:CH1 A#4:CH1 G-2:BAS\n"
                               "08 G-4:--- A#3:--- D-4:--- A#4:--- D-2:---\n10 END:--- ---:--- "
                               "---:--- ---:--- ---:---\nend");
    scratch_file("rests.song", "new pattern a\n00 HAT:---\nZ0 END:---\nend");
    scratch_file("eight.song", "new pattern a\n00 C-2:--- C-3:--- G-3:--- C-4:--- E-4:--- G-4:--- "
                               "C-5:--- E-5:---\n10 END:--- ---:--- ---:--- ---:--- ---:--- "
                               "---:--- ---:--- ---:---\nend");
    scratch_file("noise.song", "new instrument N\nwave: noise\nend\nnew pattern a\n"
                               "00 D-4:LEA A#3:CH1 A#4:CH1 G-2:BAS C-4:N\n"
                               "08 G-4:--- A#3:--- A#4:--- D-2:--- G-5:---\n"
                               "10 END:--- ---:--- ---:--- ---:--- ---:---\nend");
    samples_scratch("samples.song", "0");
    samples_scratch("vibrato.song", "{0 2 0 -2}");
    const double silent = frames_of_turn(NULL, NULL, NULL);
    const double song_to_come = frames_of_turn(NULL, NULL, "music five.song\n\nP.");
    printf("%-34s %6s %10s %12s\n", "", "frames", "processor", "with memory");
    printf("%-34s %6.0f\n%-34s %6.0f\n", "silence", silent, "silence before a song", song_to_come);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const char *music = CASES[i][1];
        const double frames = frames_of_turn(music, CASES[i][2], NULL);
        const double quiet = music && strstr(music, ".song") ? song_to_come : silent;
        printf("%-34s %6.0f %9.1f%% %11.1f%%\n", CASES[i][0], frames, 100 * (1 - quiet / frames),
               100 * (1 - silent / frames));
    }
}

int main(void) {
    const struct CMUnitTest benchmarks[] = {cmocka_unit_test(measure)};
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
