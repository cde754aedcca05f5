// The tour of games/overworld on the simulated machine, with the figures that it is held to.
#include <math.h>
#include <string.h>

#include "format/arduino.h"
#include "src/export/arduino/arduino.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/song_checker.h"
#include "tests/games/tour.h"

#define LONGEST_FRAME 0.052 // so there is no pause at a seam

enum {
    MOST_PAGES = 12,
};

// Of the frames that follow another in a step.
typedef struct {
    uint32_t frames;
    double seconds;
    double longest;
} Pace;

// `twin` is a hero on the host. It walks the bytes that the master has loaded, to say what each
// frame should be.
typedef struct {
    Tour tour;
    Simulator *simulator;
    Buffer image;
    WorldHero twin;
    Image expected;
    SongChecker checker;
    Pace paces[WORLD_DIRECTIONS];
    uint32_t maps_seen; // a bit for each
} Trip;

static Image twins_picture(const Trip *trip) {
    arduino_draw_screen(&trip->image, &trip->twin, &trip->expected);
    return trip->expected;
}

static Image shot_after(const Trip *trip, size_t moves) {
    return shot_of(trip->tour.game, arena_string(test_arena(), trip->tour.moves, moves));
}

static void note_frame(Trip *trip, double since) {
    Pace *pace = &trip->paces[trip->twin.place.facing];
    const double seconds = simulator_seconds(trip->simulator) - since;
    *pace = (Pace){pace->frames + 1, pace->seconds + seconds, fmax(pace->longest, seconds)};
}

static void check_pace(const Trip *trip) {
    for (uint32_t i = 0; i < WORLD_DIRECTIONS; i++) {
        const Pace *pace = &trip->paces[i];
        print_message("%c: %.1f frames a second, the longest %.1f ms\n", "udlr"[i],
                      pace -> frames / pace -> seconds, 1000 * pace -> longest);
        assert_true(pace->frames / pace->seconds >= MIN_FRAME_RATE);
        assert_true(pace->longest <= LONGEST_FRAME);
    }
}

static void cue(Trip *trip, uint32_t song) {
    song_checker_expect(&trip->checker, song, simulator_seconds(trip->simulator));
}

// Returns all that happened.
static uint8_t make_move(Trip *trip, char letter) {
    static const char letters[] = "udlrxf";
    uint8_t all_news = 0;
    uint8_t news =
        world_hero_tick(&trip->twin, (uint8_t)(1U << (strchr(letters, letter) - letters)));
    simulator_hold_keys(trip->simulator, key_of(letter));
    for (; news; news = world_hero_tick(&trip->twin, 0)) {
        const double since = simulator_seconds(trip->simulator);
        assert_true(simulator_run_to_frame(trip->simulator, 0.3));
        simulator_hold_keys(trip->simulator, 0);
        if (trip->twin.tick > 1) {
            note_frame(trip, since);
        }
        if (news & HERO_SONG_CHANGED) {
            cue(trip, trip->twin.song);
        }
        all_news |= news;
    }
    return all_news;
}

static void close_pages(const Trip *trip) {
    assert_false(screen_is(trip->simulator, twins_picture(trip)));
    simulator_run(trip->simulator, 0.1);
    for (uint32_t page = 0; page < MOST_PAGES && !screen_is(trip->simulator, trip->expected);
         page++) {
        tap_keys(trip->simulator, KEY_A);
    }
}

static void switch_on(Trip *trip, size_t moves) {
    const double seconds =
        await_picture(trip->simulator, shot_after(trip, moves), MAX_START_SECONDS);
    print_message("power-on to play: %.2f s\n", seconds);
}

static void cut_power(Trip *trip, size_t moves) {
    simulator_run(trip->simulator, 1);
    cue(trip, WORLD_NONE);
    machine_cycle_power(trip->simulator);
    switch_on(trip, moves);
    cue(trip, trip->twin.song);
}

// Every move is compared with the twin, and the first in each map with `tesela shot` too.
static void walk_tour(Trip *trip) {
    for (size_t i = 1; i <= trip->tour.length; i++) {
        const uint8_t news = make_move(trip, trip->tour.moves[i - 1]);
        if (news & HERO_READS_SIGN) {
            close_pages(trip);
        }
        assert_images_equal(screen_of(trip->simulator), twins_picture(trip));
        if (!(trip->maps_seen >> trip->twin.place.map & 1) || news & HERO_WON) {
            assert_images_equal(screen_of(trip->simulator), shot_after(trip, i));
        }
        trip->maps_seen |= 1U << trip->twin.place.map;
        assert_int_equal(i == trip->tour.length, (news & HERO_WON) != 0);
        if (i == trip->tour.power_cut) {
            cut_power(trip, i);
        }
    }
}

static void the_tour_is_seen_and_heard_as_it_should_be(void **state) {
    (void)state;
    Trip trip = {.tour = tour_load(),
                 .expected = image_new(test_arena(), ARDUINO_WIDTH, ARDUINO_HEIGHT)};
    Simulator *simulator = trip.simulator = machine_open(machine_build(trip.tour.game, "built"));
    switch_on(&trip, 0);
    trip.image =
        (Buffer){arena_copy(test_arena(), simulator->master.sram.bytes, SRAM_SIZE), SRAM_SIZE, 0};
    trip.twin = arduino_walker(&trip.image);
    cue(&trip, trip.twin.song);
    assert_true(simulator_run_to_frame(simulator, 0.3));
    close_pages(&trip);
    walk_tour(&trip);
    cue(&trip, WORLD_NONE);
    assert_int_equal(trip.maps_seen, (1U << world_head(trip.twin.source).map_count) - 1);
    check_pace(&trip);
    song_checker_verify(&trip.checker, trip.tour.game, &simulator->slave.synth.log);
    print_message("spare RAM: master %u, slave %u bytes\n", chip_spare_ram(&simulator->master.chip),
                  chip_spare_ram(&simulator->slave.chip));
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_is_seen_and_heard_as_it_should_be)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
