// The emulator's picture equals `tesela shot`, in every frame. session_play() checks each one.
#include <string.h>

#include "format/art.h"
#include "tests/emulated/crate_game.h"
#include "tests/emulated/session.h"
#include "tests/play/host_game.h"

// Returns the most frames that a move took to show.
static uint32_t play_crate_game(CrateGameSpec spec, const char *moves) {
    Session *session = session_open(write_crate_game(spec), 1);
    session_assert_equals_shot(session);
    uint32_t slowest = session_play(session, moves);
    session_close(session);
    return slowest;
}

static void play_every_scale(const char *prelude) {
    // Between them these have every scale that the screen allows, and reach every edge.
    static const uint32_t sizes[][2] = {{48, 32}, {31, 17}, {24, 16}, {17, 11}, {16, 10}, {13, 9},
                                        {12, 8},  {9, 6},   {8, 5},   {5, 3},   {6, 4},   {3, 3},
                                        {4, 2},   {3, 2},   {2, 1},   {1, 1}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        play_crate_game((CrateGameSpec){sizes[i][0], sizes[i][1], 0, 20, .prelude = prelude},
                        "rulz");
    }
}

static void every_scale_is_exact(void **state) {
    (void)state;
    play_every_scale("");
}

static void scanlines_are_exact_at_every_scale(void **state) {
    (void)state;
    play_every_scale("scanline");
}

static void a_view_scrolls_both_ways_at_each_kind_of_scale(void **state) {
    (void)state;
    static const char *const views[] = {"zoomscreen 40x30", "zoomscreen 23x15", "zoomscreen 15x9",
                                        "zoomscreen 5x3", "flickscreen 4x3"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        play_crate_game((CrateGameSpec){130, 66, 2, 20, .prelude = views[i]}, "xrrrlllluuddddzzs");
    }
}

static void the_camera_follows_across_a_large_level(void **state) {
    (void)state;
    char moves[81] = {0};
    memset(moves, 'd', 20);
    memset(moves + 20, 'u', 20);
    memset(moves + 40, 'l', 40);
    play_crate_game((CrateGameSpec){100, 70, 0, 20, .prelude = NULL}, moves);
}

// Plays at 10 pixels a cell, which starts out on tiles. True if it is still on them at the end.
static bool stays_on_tiles(CrateGameSpec spec, const char *moves) {
    Session *session = session_open(write_crate_game(spec), 1);
    assert_true(emulator_shows_tiles(session->emulator));
    session_play(session, moves);
    bool shows_tiles = emulator_shows_tiles(session->emulator);
    session_close(session);
    return shows_tiles;
}

static void a_scene_that_becomes_too_busy_is_still_right(void **state) {
    (void)state;
    // 64 looks need both tile layers, 128 need the bitmap, and 1,024 overflow the cache of looks.
    const char *moves = "rxlxuzzzzzrxs";
    assert_true(stays_on_tiles((CrateGameSpec){24, 16, 6, 95, .prelude = NULL}, moves));
    assert_false(stays_on_tiles((CrateGameSpec){24, 16, 7, 95, .prelude = NULL}, moves));
    assert_false(
        stays_on_tiles((CrateGameSpec){24, 16, CRATE_GAME_MAX_DOTS, 95, .prelude = NULL}, moves));
    play_crate_game((CrateGameSpec){48, 32, 8, 60, .prelude = NULL}, "rxlz");
    play_crate_game((CrateGameSpec){30, 20, CRATE_GAME_MAX_DOTS, 95, .prelude = "zoomscreen 24x16"},
                    "xrrudxzzl");
}

static void looks_that_come_and_go_are_evicted(void **state) {
    (void)state;
    // Few beds: each picture fits the characters, and all of them together are far from it.
    const char *moves = "xxxrxxxlxxxxuxxzzzzzxxxx";
    assert_true(
        stays_on_tiles((CrateGameSpec){22, 14, CRATE_GAME_MAX_DOTS, 8, .prelude = NULL}, moves));
    assert_true(stays_on_tiles((CrateGameSpec){22, 14, 7, 15, .prelude = NULL}, moves));
}

static void a_move_shows_within_two_frames(void **state) {
    (void)state;
    assert_in_range(play_crate_game((CrateGameSpec){13, 12, 0, 10, .prelude = NULL}, "rluddz"), 1,
                    2);
    assert_in_range(play_crate_game((CrateGameSpec){9, 7, 0, 10, .prelude = NULL}, "rluddz"), 1, 2);
    assert_in_range(
        play_crate_game((CrateGameSpec){60, 40, 0, 10, .prelude = "zoomscreen 24x16"}, "rllrudd"),
        1, 2);
}

// The levels are tiles at scale 2, a bitmap, tiles at scale 1 and tiles at scale 2 again.
static const char *game_of_mixed_screens(void) {
    const char *wide = "PF#*.b.#*.b.#*.b.#*.b.#*.b";
    return write_crate_game((CrateGameSpec){
        20, 12, .rules = "[ action Player ] -> [ Player ] message Hello\n[ up Player ] -> win",
        .more_levels = arena_format(test_arena(), "P.#\n*b.\n\n%s\n\n%.20s\n\nmessage Next\n\n%s",
                                    wide, wide, wide)});
}

static void pages_and_boards_follow_each_other_cleanly(void **state) {
    (void)state;
    Session *session = session_open(game_of_mixed_screens(), FROM_TITLE);
    session_turn_page(session, PAD_A);
    for (uint32_t level = 1; level <= 4; level++) {
        session->level = level;
        session->moves = "";
        session_assert_equals_shot(session);
        // An odd and an even number of pictures in between leave either buffer on screen.
        for (uint32_t round = 0; round < 2; round++) {
            session_turn_page(session, PAD_START);
            session_turn_page(session, PAD_START);
            session_assert_equals_shot(session);
            session_turn_page(session, PAD_A);
            session_turn_page(session, PAD_A);
            session_assert_equals_shot(session);
            session_play(session, round == 0 ? "d" : "");
        }
        session_frame(session, PAD_UP);
        assert_in_range(session_settle(session, 60), 1, 2);
    }
    session_turn_page(session, PAD_A);
    session->level = 5;
    session->moves = "";
    session_assert_equals_shot(session);
    session_close(session);
}

static void assert_equals_host(const Session *session, HostGame *host) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const uint8_t *indexes = picture(host);
    for (uint32_t i = 0; i < GBA_WIDTH * GBA_HEIGHT; i++) {
        uint32_t rgb = palette[indexes[i]];
        assert_int_equal(session->picture.pixels[i / GBA_WIDTH][i % GBA_WIDTH],
                         picture_colour((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb));
    }
}

// `tesela shot` draws no pages, so these are compared with the same game played on the host.
static void pages_equal_the_software_renderers(void **state) {
    (void)state;
    PlayGameSpec spec = {.title = "Caf\xC3\xA9 of pages",
                         .prelude = "author Tesela\nbackground_color #203040\ntext_color yellow",
                         .levels =
                             "message \xCE\xB1\xCE\xB2 and \xE5\x80\x89, in a message that is "
                             "long enough to need a second line\n\n#P*.G"};
    static SaveMemory save_memory;
    HostGame *host = host_start(compile_play_game(spec), &save_memory);
    Session *session = session_open(scratch_file("pages.txt", play_game_source(spec)), FROM_TITLE);
    static const uint32_t keys[] = {PAD_A, PAD_A, PAD_START, PAD_DOWN, PAD_UP, PAD_UP, PAD_A};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        assert_equals_host(session, host);
        session_turn_page(session, keys[i]);
        tap(host, (char[]){"xxmduux"[i], '.', 0});
    }
    assert_equals_host(session, host);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scale_is_exact),
        cmocka_unit_test(scanlines_are_exact_at_every_scale),
        cmocka_unit_test(a_view_scrolls_both_ways_at_each_kind_of_scale),
        cmocka_unit_test(the_camera_follows_across_a_large_level),
        cmocka_unit_test(a_scene_that_becomes_too_busy_is_still_right),
        cmocka_unit_test(looks_that_come_and_go_are_evicted),
        cmocka_unit_test(a_move_shows_within_two_frames),
        cmocka_unit_test(pages_and_boards_follow_each_other_cleanly),
        cmocka_unit_test(pages_equal_the_software_renderers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
