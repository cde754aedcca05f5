// The tour of games/overworld from power-on to the ending, compiled once for mGBA and once for
// DeSmuME. Keys are held as a player holds them, and the twin checks every frame. Once in each map
// the walk stops, to compare the picture with `tesela shot` and the sound with `tesela audio`.
#include <math.h>
#include <string.h>

#include "src/base/table.h"
#include "tests/audio/listen.h"
#include "tests/emulated/twin.h"
#include "tests/games/tour.h"

enum {
    MAP_COUNT = 19,
    PATIENCE = 180,     // frames
    STEPS_TO_STOP = 2,  // in a new map, so that its seam is crossed at full pace
    PAGE_FRAMES = 8,    // in which a page is drawn
    LISTEN_FRAMES = 24, // for a stretch of song
    LOWEST_KEY = 53,
    HIGHEST_KEY = 84,
};

// The right song scores above 0.92, and another in a related key up to 0.8.
#define LEAST_LIKENESS 0.87

typedef struct {
    Twin *twin;
    Buffer sound;
    uint16_t song;
    size_t song_began; // in `sound`
    bool is_checked[MAP_COUNT];
    uint32_t steps_in_map;
    Table song_files;
    LIST(Heard) songs; // numbered as their files
} Trip;

static const Play *host(const Trip *trip) {
    return &trip->twin->console->play;
}

static const WorldHero *hero(const Trip *trip) {
    return game_walker(&host(trip)->game);
}

static void run_frame(Trip *trip, uint32_t keys) {
    twin_hold(trip->twin, keys, 1);
    if (hero(trip)->song != trip->song) {
        trip->song = hero(trip)->song;
        trip->song_began = trip->sound.size;
    }
}

static void stand(Trip *trip, uint32_t frames) {
    while (frames-- > 0) {
        run_frame(trip, 0);
    }
}

static void end_step(Trip *trip) {
    while (hero(trip)->tick) {
        run_frame(trip, 0);
    }
}

static void turn_pages(Trip *trip) {
    do {
        twin_hold(trip->twin, PAD_A, 1);
        twin_hold(trip->twin, 0, PAGE_FRAMES);
    } while (host(trip)->scene == SCENE_MESSAGE);
}

// ---- Checking a map ----

// The cosine between the two sounds' strengths at each key. `heard` is at the emulator's rate.
static double likeness(Heard heard, Heard song) {
    double both = 0;
    double heard_power = 0;
    double song_power = 0;
    for (uint32_t key = LOWEST_KEY; key <= HIGHEST_KEY; key++) {
        const double a = amplitude_at(heard, hertz_of_key(key) * RATE / SOUND_RATE);
        const double b = amplitude_at(song, hertz_of_key(key));
        both += a * b;
        heard_power += a * a;
        song_power += b * b;
    }
    return both / sqrt(heard_power * song_power);
}

static double seconds_into_song(const Trip *trip) {
    return (double)(trip->sound.size - trip->song_began) / sizeof(int16_t) / SOUND_RATE;
}

// The one that `tesela replay` names, as `tesela audio` plays it.
static Heard due_song(Trip *trip) {
    const Session *session = trip->twin->session;
    const Outcome replay = TESELA("replay", session->game, "--moves", session->moves, "--json");
    const json_t *world = json_object_get(replay.json, "world");
    const char *file = json_string_value(json_object_get(world, "music"));
    const Interned known = table_intern(test_arena(), &trip->song_files, file, strlen(file));
    if (known.is_new) {
        const Heard song = hear_file(arena_format(test_arena(), "%s/%s", TOUR_FOLDER, file));
        LIST_PUSH(test_arena(), &trip->songs, song);
    }
    return trip->songs.items[known.number];
}

// `start` is a place in the trip's sound, at `from` seconds into the song.
static void assert_heard_song(Trip *trip, size_t start, double from) {
    const size_t size = trip->sound.size - start;
    const Heard heard = {arena_copy(test_arena(), trip->sound.bytes + start, size), size / 2};
    const double found = likeness(heard, part_of(due_song(trip), from, seconds_into_song(trip)));
    if (!(found >= LEAST_LIKENESS)) {
        fail_msg("after '%s' the sound is only %.2f like the song", trip->twin->session->moves,
                 found);
    }
}

// The water moves, and a shot has its first frame. The song is heard meanwhile.
static void check_map(Trip *trip) {
    end_step(trip);
    const Session *session = trip->twin->session;
    const Picture *shot = session_shot(session);
    const size_t start = trip->sound.size;
    const double from = seconds_into_song(trip);
    bool is_seen = false;
    for (uint32_t i = 0; i < LISTEN_FRAMES; i++) {
        run_frame(trip, 0);
        is_seen |= pictures_equal(&session->picture, shot);
    }
    assert_heard_song(trip, start, from);
    for (uint32_t i = 0; i < PATIENCE && !is_seen; i++) {
        run_frame(trip, 0);
        is_seen = pictures_equal(&session->picture, shot);
    }
    if (!is_seen) {
        session_assert_shows(session, shot);
    }
    trip->is_checked[hero(trip)->place.map] = true;
}

// ---- Moves ----

static bool faces_obstacle(const Trip *trip, char move) {
    const WorldHero *world_hero = hero(trip);
    WorldPlace ahead;
    return !world_hero->tick && button_of(move) == 1U << world_hero->place.facing &&
           world_hero_cell_ahead(world_hero, &ahead) & WORLD_CELL_SOLID;
}

// Returns as soon as the step has begun, so that the next follows with no gap.
static void walk(Trip *trip, char move) {
    const WorldHero before = *hero(trip);
    const uint32_t key = session_record(trip->twin->session, move);
    for (uint32_t i = 0; hero(trip)->arm == before.arm && !faces_obstacle(trip, move); i++) {
        assert_true(i < PATIENCE);
        run_frame(trip, key);
    }
    trip->steps_in_map = hero(trip)->place.map == before.place.map ? trip->steps_in_map + 1 : 1;
    if (trip->steps_in_map == STEPS_TO_STOP && !trip->is_checked[hero(trip)->place.map]) {
        check_map(trip);
    }
}

static void read_sign(Trip *trip) {
    end_step(trip);
    twin_play(trip->twin, "x", PAGE_FRAMES);
    assert_int_equal(host(trip)->scene, SCENE_MESSAGE);
    turn_pages(trip);
}

static void fly(Trip *trip) {
    const uint16_t from = hero(trip)->place.map;
    run_frame(trip, session_record(trip->twin->session, 'f'));
    assert_int_not_equal(hero(trip)->place.map, from);
    check_map(trip);
}

// The first frame after the power comes on follows no picture of the host's.
static void leave_title(Trip *trip) {
    const uint32_t late_frames = trip->twin->late_frames;
    twin_hold(trip->twin, 0, 1);
    trip->twin->late_frames = late_frames;
    twin_hold(trip->twin, 0, PAGE_FRAMES - 1);
    turn_pages(trip);
    assert_int_equal(host(trip)->scene, SCENE_BOARD);
}

static void cut_power(Trip *trip) {
    stand(trip, SECOND);
    twin_power_cycle(trip->twin);
    leave_title(trip);
    trip->song_began = trip->sound.size - (sizeof(int16_t) * SOUND_RATE / SECOND * PAGE_FRAMES);
    check_map(trip);
}

static void the_tour_drops_no_frame_and_hears_each_maps_song(void **state) {
    (void)state;
    const Tour tour = tour_load();
    Trip trip = {.twin = twin_open(tour.game, FROM_TITLE, 1)};
    emulator_listen(trip.twin->session->emulator, &trip.sound);
    leave_title(&trip);
    trip.song = hero(&trip)->song;
    assert_int_equal(pack_world(host(&trip)->game.pack, 0)->maps.count, MAP_COUNT);
    check_map(&trip);
    for (size_t i = 0; i < tour.length; i++) {
        if (i == tour.power_cut) {
            cut_power(&trip);
        }
        if (tour.moves[i] == 'x') {
            read_sign(&trip);
        } else if (tour.moves[i] == 'f') {
            fly(&trip);
        } else {
            walk(&trip, tour.moves[i]);
        }
    }
    stand(&trip, SECOND / 2);
    assert_int_equal(host(&trip)->scene, SCENE_WON);
    twin_hold(trip.twin, 0, SECOND / 2);
    turn_pages(&trip);
    assert_int_equal(host(&trip)->scene, SCENE_ENDING);
    assert_null(memchr(trip.is_checked, false, sizeof trip.is_checked));
    assert_int_equal(trip.twin->late_frames, 0);
    twin_close(trip.twin);
    buffer_free(&trip.sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_drops_no_frame_and_hears_each_maps_song),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
