// Whatever the game is doing, the console plays each sample that `tesela audio` writes.
#include <math.h>

#include "tests/audio_playback/audio_capture.h"
#include "tests/audio_playback/music_files.h"
#include "tests/emulated/animated_game.h"
#include "tests/maps/fixtures.h"

// Leaves the song in test.song. It lasts 23 seconds.
static AudioSamples capture_long_song(void) {
    const char *five = read_file(write_five_voice_song("five.song"), NULL);
    return render_song(TEXT("%snew sequence\nall all all all all all all all all all all all all\n"
                            "all all all all all all all all all all all all all all\nend\n",
                            five));
}

// No sample is lost, doubled or changed, beyond being rounded to 8 bits.
static void assert_same_sound(AudioSamples host, AudioSamples wanted) {
    host = from_first_sound(host);
    wanted = from_first_sound(wanted);
    assert_in_range(host.count, RATE, wanted.count);
    for (size_t i = 0; i < host.count; i++) {
        if (fabs((double)host.samples[i] - wanted.samples[i]) > 129) {
            fail_msg("sample %zu is %d and not %d", i, host.samples[i], wanted.samples[i]);
        }
    }
}

static void play_slow_crate_game(const char *prelude, bool shows_tiles) {
    const AudioSamples wanted = capture_long_song();
    const CrateGameSpec spec = {48,
                                32,
                                5,
                                90,
                                prelude,
                                "[ action Player ] -> checkpoint\nup [ > Player ] -> win",
                                .more_levels = "#P#\n\nF.P"};
    AudioCapture *capture = audio_capture_open(spec, true);
    audio_capture_press(capture, 0, 20);
    audio_capture_press(capture, PAD_A, 60);
    assert_int_equal(emulator_shows_tiles(capture->emulator), shows_tiles);
    Picture before;
    Picture during;
    emulator_picture(capture->emulator, &before);
    audio_capture_press(capture, PAD_A, 20);
    emulator_picture(capture->emulator, &during);
    assert_true(pictures_equal(&before, &during)); // the turn is slow indeed
    const uint32_t keys[] = {0, PAD_B, PAD_A, 0, PAD_START, PAD_START, PAD_R, PAD_UP, PAD_UP};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        audio_capture_press(capture, keys[i], 70);
    }
    assert_memory_equal(emulator_sram(capture->emulator), "TSAV", 4);
    assert_same_sound(audio_capture_close(capture), wanted);
}

static void through_slow_turns_saves_and_levels(void **state) {
    (void)state;
    play_slow_crate_game("music test.song\nzoomscreen 8x5", false);
    play_slow_crate_game("music test.song", true);
}

static void roam(const char *game, uint32_t mode) {
    const AudioSamples wanted = capture_long_song();
    AudioCapture *capture = audio_capture_open_game(game, false, false);
    audio_capture_press(capture, 0, 40);
    const uint32_t keys[] = {PAD_LEFT, PAD_RIGHT, PAD_DOWN, PAD_UP, PAD_B};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        emulator_run(capture->emulator, keys[i], 70);
        assert_int_equal(emulator_mode(capture->emulator), mode);
    }
    assert_null(emulator_fault(capture->emulator));
    assert_same_sound(audio_capture_close(capture), wanted);
}

// Few kinds of floor fit the characters of one affine background, and many need both.
static void while_a_board_scrolls(void **state) {
    (void)state;
    for (uint32_t size = 10; size <= 12; size += 2) {
        const char *camera = TEXT("smoothscreen %ux%u", GBA_WIDTH / size, 144 / size);
        for (uint32_t drift = 0; drift <= 2; drift += 2) {
            const char *prelude = "music test.song\ntween_length 0.1\nstep_counter";
            roam(write_animated_game(
                     (AnimatedGameSpec){{size}, 60, 40, 4, drift, camera, prelude, NULL}),
                 2);
        }
    }
}

static void while_a_map_scrolls(void **state) {
    (void)state;
    const char *csv = "1";
    for (uint32_t i = 1; i < 40 * 30; i++) {
        csv = TEXT("%s,%u", csv, 1 + scramble(i) / 16 % 20);
    }
    const char *animation = "<tile id='0'><animation><frame tileid='0' duration='50'/>"
                            "<frame tileid='1' duration='30'/></animation></tile>";
    save_map(40, 30, 16,
             TEXT("%s%s<objectgroup><object type='Player' x='330' y='250'><point/></object>"
                  "</objectgroup>",
                  tileset_xml(noise(16 * 20, 16, 1, 15), 16, animation),
                  layer_xml("name='ground'", 40, 30, csv, "")));
    roam(scratch_file("game.txt",
                      "music test.song\nsprite_size 16\nsmoothscreen 15x10\n"
                      "tween_length 0.1\n\nOBJECTS\nBackground\ngreen\n\nPlayer\nred\n\n"
                      "LEGEND\n\nSOUNDS\n\nCOLLISIONLAYERS\nBackground\nPlayer\n\n"
                      "RULES\n\nWINCONDITIONS\n\nLEVELS\nmap map.tmx\n"),
         0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(through_slow_turns_saves_and_levels),
        cmocka_unit_test(while_a_board_scrolls),
        cmocka_unit_test(while_a_map_scrolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
