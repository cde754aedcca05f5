// Plays the walkthrough of games/overworld on the simulated Arduino, and checks its pictures, songs
// and speed.
#include <math.h>
#include <string.h>

#include "format/arduino.h"
#include "src/export/arduino/arduino.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/song_checker.h"
#include "tests/games/walkthrough.h"

#define LONGEST_FRAME 0.052 // so there is no pause at a seam

enum {
    MOST_PAGES = 12,
};

// Of the frames that follow another in a step.
typedef struct {
    uint32_t frames;
    double seconds;
    double longest;
} FrameTimes;

// `host_hero` walks, on the host, the bytes that the master has loaded, to say what each
// frame should be.
typedef struct {
    Walkthrough walkthrough;
    Simulator *simulator;
    Buffer image;
    WorldHero host_hero;
    Image expected;
    SongChecker checker;
    FrameTimes paces[WORLD_DIRECTIONS];
    uint32_t maps_seen; // a bit for each
} WalkthroughState;

static Image lockstep_picture(const WalkthroughState *progress) {
    arduino_draw_screen(&progress->image, &progress->host_hero, &progress->expected);
    return progress->expected;
}

static Image shot_after(const WalkthroughState *progress, size_t moves) {
    return shot_of(progress->walkthrough.game,
                   arena_string(test_arena(), progress->walkthrough.moves, moves));
}

static void note_frame(WalkthroughState *progress, double since) {
    FrameTimes *pace = &progress->paces[progress->host_hero.place.facing];
    const double seconds = simulator_seconds(progress->simulator) - since;
    *pace = (FrameTimes){pace->frames + 1, pace->seconds + seconds, fmax(pace->longest, seconds)};
}

static void check_pace(const WalkthroughState *progress) {
    for (uint32_t i = 0; i < WORLD_DIRECTIONS; i++) {
        const FrameTimes *pace = &progress->paces[i];
        print_message("%c: %.1f frames a second, the longest %.1f ms\n", "udlr"[i],
                      pace -> frames / pace -> seconds, 1000 * pace -> longest);
        assert_true(pace->frames / pace->seconds >= MIN_FRAME_RATE);
        assert_true(pace->longest <= LONGEST_FRAME);
    }
}

static void expect_song(WalkthroughState *progress, uint32_t song) {
    song_checker_expect(&progress->checker, song, simulator_seconds(progress->simulator));
}

// Returns all that happened.
static uint8_t make_move(WalkthroughState *progress, char letter) {
    static const char letters[] = "udlrxf";
    uint8_t all_news = 0;
    uint8_t news =
        world_hero_tick(&progress->host_hero, (uint8_t)(1U << (strchr(letters, letter) - letters)));
    simulator_hold_keys(progress->simulator, key_of(letter));
    for (; news; news = world_hero_tick(&progress->host_hero, 0)) {
        const double since = simulator_seconds(progress->simulator);
        assert_true(simulator_run_to_frame(progress->simulator, 0.3));
        simulator_hold_keys(progress->simulator, 0);
        if (progress->host_hero.tick > 1) {
            note_frame(progress, since);
        }
        if (news & HERO_SONG_CHANGED) {
            expect_song(progress, progress->host_hero.song);
        }
        all_news |= news;
    }
    return all_news;
}

static void close_pages(const WalkthroughState *progress) {
    assert_false(screen_is(progress->simulator, lockstep_picture(progress)));
    simulator_run(progress->simulator, 0.1);
    for (uint32_t page = 0;
         page < MOST_PAGES && !screen_is(progress->simulator, progress->expected); page++) {
        tap_keys(progress->simulator, KEY_A);
    }
}

static void host_start(WalkthroughState *progress, size_t moves) {
    const double seconds =
        await_picture(progress->simulator, shot_after(progress, moves), MAX_START_SECONDS);
    print_message("power-on to play: %.2f s\n", seconds);
}

static void cut_power(WalkthroughState *progress, size_t moves) {
    simulator_run(progress->simulator, 1);
    expect_song(progress, WORLD_NONE);
    machine_cycle_power(progress->simulator);
    host_start(progress, moves);
    expect_song(progress, progress->host_hero.song);
}

// Every move is compared with `host_hero`, and the first in each map with `tesela shot` too.
static void play_walkthrough(WalkthroughState *progress) {
    for (size_t i = 1; i <= progress->walkthrough.length; i++) {
        const uint8_t news = make_move(progress, progress->walkthrough.moves[i - 1]);
        if (news & HERO_READS_SIGN) {
            close_pages(progress);
        }
        assert_images_equal(screen_of(progress->simulator), lockstep_picture(progress));
        if (!(progress->maps_seen >> progress->host_hero.place.map & 1) || news & HERO_WON) {
            assert_images_equal(screen_of(progress->simulator), shot_after(progress, i));
        }
        progress->maps_seen |= 1U << progress->host_hero.place.map;
        assert_int_equal(i == progress->walkthrough.length, (news & HERO_WON) != 0);
        if (i == progress->walkthrough.power_cut) {
            cut_power(progress, i);
        }
    }
}

static void the_walkthrough_has_the_right_pictures_and_songs(void **state) {
    (void)state;
    WalkthroughState progress = {.walkthrough = walkthrough_load(),
                                 .expected =
                                     image_new(test_arena(), ARDUINO_WIDTH, ARDUINO_HEIGHT)};
    Simulator *simulator = progress.simulator =
        machine_open(machine_build(progress.walkthrough.game, "built"));
    host_start(&progress, 0);
    progress.image =
        (Buffer){arena_copy(test_arena(), simulator->master.sram.bytes, SRAM_SIZE), SRAM_SIZE, 0};
    progress.host_hero = arduino_start_hero(&progress.image);
    expect_song(&progress, progress.host_hero.song);
    assert_true(simulator_run_to_frame(simulator, 0.3));
    close_pages(&progress);
    play_walkthrough(&progress);
    expect_song(&progress, WORLD_NONE);
    assert_int_equal(progress.maps_seen,
                     (1U << world_header(progress.host_hero.source).map_count) - 1);
    check_pace(&progress);
    song_checker_verify(&progress.checker, progress.walkthrough.game, &simulator->slave.synth.log);
    print_message("spare RAM: master %u, slave %u bytes\n", chip_spare_ram(&simulator->master.chip),
                  chip_spare_ram(&simulator->slave.chip));
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walkthrough_has_the_right_pictures_and_songs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
