// The stack has IWRAM's last few kilobytes, and below it lies the engine's data. An interrupt may
// come at the game's deepest moment, which no run is sure to show. So the two depths are measured
// apart, by what they leave of a painted stack, and must fit together.
#include <stdlib.h>

#include "tests/emulated/animated_game.h"
#include "tests/emulated/crate_game.h"
#include "tests/emulated/session.h"
#include "tests/play/host_game.h"

#define GAME(name) TESELA_SOURCE_DIR "/games/" name "/game.txt"

enum {
    PRESS_FRAMES = 16,
    MUSIC_FRAMES = 240,
    LEAST_MIXER = 1024, // its block of samples alone
    MARGIN = 64,        // bytes, for paths that these games do not take
};

// Some of each: moves, the action key, undo, restart, the menu and a flight.
static const char MOVES[] = "rrxdlluzxsrmmfx";

// With the mixer held off.
static uint32_t spare_in_play(const char *game) {
    Session *session = session_open(game, 1);
    Emulator *emulator = session->emulator;
    emulator_stop_speaker(emulator);
    emulator_paint_stack(emulator);
    for (const char *move = MOVES; *move; move++) {
        emulator_run(emulator, session_key(*move), 1);
        emulator_run(emulator, 0, PRESS_FRAMES);
    }
    const uint32_t spare = emulator_spare_stack(emulator);
    session_close(session);
    return spare;
}

static int compare_depths(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

// Below the main loop, while that has nothing to do: the mixer, with the voices of a song. Now and
// then it interrupts the loop's own brief work, so the deepest few measurements are left out.
static uint32_t depth_of_interrupts(const char *game) {
    enum {
        RUNS = 40,
        LEFT_OUT = 4
    };
    Session *session = session_open(game, FROM_TITLE);
    emulator_run(session->emulator, 0, PRESS_FRAMES);
    uint32_t depths[RUNS];
    for (uint32_t i = 0; i < RUNS; i++) {
        const uint32_t painted = emulator_paint_stack(session->emulator);
        emulator_run(session->emulator, 0, MUSIC_FRAMES / RUNS);
        depths[i] = painted - emulator_spare_stack(session->emulator);
    }
    session_close(session);
    qsort(depths, RUNS, sizeof *depths, compare_depths);
    return depths[RUNS - 1 - LEFT_OUT];
}

// A rule restarts the level, which runs the rules again from within that turn.
static const char *game_with_nested_turns(void) {
    return write_crate_game((CrateGameSpec){
        .width = 30,
        .height = 20,
        .dots = CRATE_GAME_MAX_DOTS,
        .bed_percent = 80,
        .prelude = "run_rules_on_level_start\nstep_counter",
        .rules = "rigid [ > Player | ... | Crate ] -> [ > Player | ... | > Crate ]\n"
                 "[ left Player ] -> [ left Player ] checkpoint again\n"
                 "[ up Player ] -> restart"});
}

// Likewise from within the turn that follows a flight.
static const char *world_with_nested_turns(void) {
    scratch_file("town.tmx",
                 "<map width='30' height='20' tilewidth='5' tileheight='5'><properties>"
                 "<property name='town' value='A'/></properties><objectgroup>"
                 "<object class='player' x='7' y='7'/><object class='crate' x='27' y='7'/>"
                 "</objectgroup></map>");
    const PlayGameSpec spec = {.prelude = "run_rules_on_level_start",
                               .rules =
                                   "rigid [ Player | ... | Crate ] -> [ Player | ... | > Crate ]\n"
                                   "[ stationary Player ] -> restart",
                               .levels = "world town.tmx"};
    return scratch_file("world.txt", play_game_source(spec));
}

static void assert_leaves_room(const char *game, uint32_t mixer) {
    const uint32_t spare = spare_in_play(game);
    print_message("%d bytes to spare: %s\n", (int)spare - (int)mixer, game);
    assert_true(spare >= mixer + MARGIN);
}

static void the_deepest_turn_or_picture_leaves_room_for_the_mixer(void **state) {
    (void)state;
    const uint32_t mixer = depth_of_interrupts(GAME("mansion"));
    assert_true(mixer > LEAST_MIXER);
    assert_leaves_room(GAME("aventura"), mixer);
    assert_leaves_room(GAME("mansion"), mixer);
    assert_leaves_room(GAME("overworld"), mixer);
    assert_leaves_room(game_with_nested_turns(), mixer);
    assert_leaves_room(world_with_nested_turns(), mixer);
    // One for each way of drawing.
    static const uint32_t sizes_and_scales[][2] = {{5, 2}, {7, 1}, {8, 3}, {32, 1}};
    for (size_t i = 0; i < sizeof sizes_and_scales / sizeof *sizes_and_scales; i++) {
        const AnimatedGameSpec spec =
            scrolling_game_spec(sizes_and_scales[i][0], sizes_and_scales[i][1]);
        assert_leaves_room(write_animated_game(spec), mixer);
    }
}

// The hero takes a key and pushes a crate. The game is then saved, and continued.
static void so_do_an_exchange_a_save_and_continue(void **state) {
    (void)state;
    const uint32_t mixer = depth_of_interrupts(GAME("mansion"));
    scratch_file("yard.tmx",
                 "<map width='30' height='20' tilewidth='5' tileheight='5'><objectgroup>"
                 "<object class='hero' x='7' y='7'/><object class='key' x='12' y='7'/>"
                 "<object class='crate' x='17' y='7'/></objectgroup></map>");
    const char *game = scratch_file(
        "yard.txt", "title Yard\nOBJECTS\nBackground\nblack\n\nHero\nwhite\n\nKeyHero\nyellow\n\n"
                    "Key\nred\n\nCrate\nbrown\n\nLEGEND\nPlayer = Hero or KeyHero\nSOUNDS\n"
                    "COLLISIONLAYERS\nBackground\nKey\nPlayer, Crate\nRULES\n"
                    "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                    "late [ Hero Key ] -> [ KeyHero ] checkpoint\n"
                    "WINCONDITIONS\nLEVELS\nworld yard.tmx\n");
    Session *session = session_open(game, FROM_TITLE);
    for (uint32_t run = 0; run < 2; run++) {
        emulator_stop_speaker(session->emulator);
        emulator_paint_stack(session->emulator);
        for (const char *move = "xrrzzrrsm"; *move; move++) {
            emulator_run(session->emulator, session_key(*move), 1);
            emulator_run(session->emulator, 0, 4 * PRESS_FRAMES);
        }
        const uint32_t spare = emulator_spare_stack(session->emulator);
        print_message("%d bytes to spare\n", (int)spare - (int)mixer);
        assert_true(spare >= mixer + MARGIN);
        session_power_cycle(session);
    }
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deepest_turn_or_picture_leaves_room_for_the_mixer),
        cmocka_unit_test(so_do_an_exchange_a_save_and_continue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
