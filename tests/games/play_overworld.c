// The walkthrough of games/overworld from power-on to the ending, compiled once for mGBA and once
// for DeSmuME. Keys are held as a player holds them, and Lockstep checks every frame. Once in each
// map the walk stops, to compare the picture with `tesela shot` and the sound with `tesela audio`.
#include <math.h>
#include <string.h>

#include "src/base/table.h"
#include "tests/audio_playback/audio_capture.h"
#include "tests/emulated/lockstep.h"
#include "tests/games/walkthrough.h"

enum {
    MAP_COUNT = 19,
    PATIENCE = 180,      // frames
    STEPS_TO_STOP = 2,   // in a new map, so that its seam is crossed at full pace
    PAGE_FRAMES = 8,     // in which a page is drawn
    CAPTURE_FRAMES = 24, // for a stretch of song
    LOWEST_KEY = 53,
    HIGHEST_KEY = 84,
};

// The right song scores above 0.92, and another in a related key up to 0.8.
#define LEAST_LIKENESS 0.87

typedef struct {
    Lockstep *lockstep;
    Buffer sound;
    uint16_t song;
    size_t song_began; // in `sound`
    bool is_checked[MAP_COUNT];
    uint32_t steps_in_map;
    Table song_files;
    LIST(AudioSamples) songs; // numbered as their files
} WalkthroughState;

static const Play *host_play(const WalkthroughState *progress) {
    return &progress->lockstep->host->play;
}

static const WorldHero *hero(const WalkthroughState *progress) {
    return game_world_hero(&host_play(progress)->game);
}

static void run_frame(WalkthroughState *progress, uint32_t keys) {
    lockstep_hold(progress->lockstep, keys, 1);
    if (hero(progress)->song != progress->song) {
        progress->song = hero(progress)->song;
        progress->song_began = progress->sound.size;
    }
}

static void stand(WalkthroughState *progress, uint32_t frames) {
    while (frames-- > 0) {
        run_frame(progress, 0);
    }
}

static void end_step(WalkthroughState *progress) {
    while (hero(progress)->tick) {
        run_frame(progress, 0);
    }
}

static void turn_pages(WalkthroughState *progress) {
    do {
        lockstep_hold(progress->lockstep, PAD_A, 1);
        lockstep_hold(progress->lockstep, 0, PAGE_FRAMES);
    } while (host_play(progress)->scene == SCENE_MESSAGE);
}

// ---- Checking a map ----

// The cosine between the two sounds' strengths at each key. `heard` is at the emulator's rate.
static double likeness(AudioSamples audio, AudioSamples song) {
    double both = 0;
    double audio_power = 0;
    double song_power = 0;
    for (uint32_t key = LOWEST_KEY; key <= HIGHEST_KEY; key++) {
        const double a = amplitude_at(audio, hertz_of_key(key) * RATE / SOUND_RATE);
        const double b = amplitude_at(song, hertz_of_key(key));
        both += a * b;
        audio_power += a * a;
        song_power += b * b;
    }
    return both / sqrt(audio_power * song_power);
}

static double seconds_into_song(const WalkthroughState *progress) {
    return (double)(progress->sound.size - progress->song_began) / sizeof(int16_t) / SOUND_RATE;
}

// The one that `tesela replay` names, as `tesela audio` plays it.
static AudioSamples due_song(WalkthroughState *progress) {
    const Session *session = progress->lockstep->session;
    const CommandResult replay =
        TESELA("replay", session->game, "--moves", session->moves, "--json");
    const json_t *world = json_object_get(replay.json, "world");
    const char *file = json_string_value(json_object_get(world, "music"));
    const Interned known = table_intern(test_arena(), &progress->song_files, file, strlen(file));
    if (known.is_new) {
        const AudioSamples song =
            render_audio_file(arena_format(test_arena(), "%s/%s", WALKTHROUGH_FOLDER, file));
        LIST_PUSH(test_arena(), &progress->songs, song);
    }
    return progress->songs.items[known.number];
}

// `start` is a place in the captured sound, at `from` seconds into the song.
static void assert_played_song(WalkthroughState *progress, size_t start, double from) {
    const size_t size = progress->sound.size - start;
    const AudioSamples audio = {arena_copy(test_arena(), progress->sound.bytes + start, size),
                                size / 2};
    const double found =
        likeness(audio, part_of(due_song(progress), from, seconds_into_song(progress)));
    if (!(found >= LEAST_LIKENESS)) {
        fail_msg("after '%s' the sound is only %.2f like the song",
                 progress->lockstep->session->moves, found);
    }
}

// The water moves, and a shot has its first frame. The song is heard meanwhile.
static void check_map(WalkthroughState *progress) {
    end_step(progress);
    const Session *session = progress->lockstep->session;
    const Picture *shot = session_shot(session);
    const size_t start = progress->sound.size;
    const double from = seconds_into_song(progress);
    bool is_seen = false;
    for (uint32_t i = 0; i < CAPTURE_FRAMES; i++) {
        run_frame(progress, 0);
        is_seen |= pictures_equal(&session->picture, shot);
    }
    assert_played_song(progress, start, from);
    for (uint32_t i = 0; i < PATIENCE && !is_seen; i++) {
        run_frame(progress, 0);
        is_seen = pictures_equal(&session->picture, shot);
    }
    if (!is_seen) {
        session_assert_shows(session, shot);
    }
    progress->is_checked[hero(progress)->place.map] = true;
}

// ---- Moves ----

static bool faces_obstacle(const WalkthroughState *progress, char move) {
    const WorldHero *world_hero = hero(progress);
    WorldPlace ahead;
    return !world_hero->tick && button_of(move) == 1U << world_hero->place.facing &&
           world_hero_cell_ahead(world_hero, &ahead) & WORLD_CELL_SOLID;
}

// Returns as soon as the step has begun, so that the next follows with no gap.
static void walk(WalkthroughState *progress, char move) {
    const WorldHero before = *hero(progress);
    const uint32_t key = session_record(progress->lockstep->session, move);
    for (uint32_t i = 0; hero(progress)->arm == before.arm && !faces_obstacle(progress, move);
         i++) {
        assert_true(i < PATIENCE);
        run_frame(progress, key);
    }
    progress->steps_in_map =
        hero(progress)->place.map == before.place.map ? progress->steps_in_map + 1 : 1;
    if (progress->steps_in_map == STEPS_TO_STOP &&
        !progress->is_checked[hero(progress)->place.map]) {
        check_map(progress);
    }
}

static void read_sign(WalkthroughState *progress) {
    end_step(progress);
    lockstep_play(progress->lockstep, "x", PAGE_FRAMES);
    assert_int_equal(host_play(progress)->scene, SCENE_MESSAGE);
    turn_pages(progress);
}

static void fly(WalkthroughState *progress) {
    const uint16_t from = hero(progress)->place.map;
    run_frame(progress, session_record(progress->lockstep->session, 'f'));
    assert_int_not_equal(hero(progress)->place.map, from);
    check_map(progress);
}

// The first frame after the power comes on follows no picture of the host's.
static void leave_title(WalkthroughState *progress) {
    const uint32_t late_frames = progress->lockstep->late_frames;
    lockstep_hold(progress->lockstep, 0, 1);
    progress->lockstep->late_frames = late_frames;
    lockstep_hold(progress->lockstep, 0, PAGE_FRAMES - 1);
    turn_pages(progress);
    assert_int_equal(host_play(progress)->scene, SCENE_BOARD);
}

static void cut_power(WalkthroughState *progress) {
    stand(progress, SECOND);
    lockstep_power_cycle(progress->lockstep);
    leave_title(progress);
    progress->song_began =
        progress->sound.size - (sizeof(int16_t) * SOUND_RATE / SECOND * PAGE_FRAMES);
    check_map(progress);
}

static void the_walkthrough_drops_no_frame_and_plays_each_maps_song(void **state) {
    (void)state;
    const Walkthrough walkthrough = walkthrough_load();
    WalkthroughState progress = {.lockstep = lockstep_open(walkthrough.game, FROM_TITLE, 1)};
    emulator_capture_audio(progress.lockstep->session->emulator, &progress.sound);
    leave_title(&progress);
    progress.song = hero(&progress)->song;
    assert_int_equal(pack_world(host_play(&progress)->game.pack, 0)->maps.count, MAP_COUNT);
    check_map(&progress);
    for (size_t i = 0; i < walkthrough.length; i++) {
        if (i == walkthrough.power_cut) {
            cut_power(&progress);
        }
        if (walkthrough.moves[i] == 'x') {
            read_sign(&progress);
        } else if (walkthrough.moves[i] == 'f') {
            fly(&progress);
        } else {
            walk(&progress, walkthrough.moves[i]);
        }
    }
    stand(&progress, SECOND / 2);
    assert_int_equal(host_play(&progress)->scene, SCENE_WON);
    lockstep_hold(progress.lockstep, 0, SECOND / 2);
    turn_pages(&progress);
    assert_int_equal(host_play(&progress)->scene, SCENE_ENDING);
    assert_null(memchr(progress.is_checked, false, sizeof progress.is_checked));
    assert_int_equal(progress.lockstep->late_frames, 0);
    lockstep_close(progress.lockstep);
    buffer_free(&progress.sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walkthrough_drops_no_frame_and_plays_each_maps_song),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
