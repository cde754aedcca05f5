// A move limit as a player meets it: the bar, the advice at 0, and checkpoints.
#include <string.h>

#include "format/art.h"
#include "runtime/draw/status.h"
#include "tests/play/host_game.h"

enum {
    WIDTH = 240,
    MIDDLE_ROW = 160 - STATUS_HEIGHT / 2,
};

static uint32_t pixels_in_row(const uint8_t *screen, uint32_t y, uint8_t colour) {
    uint32_t count = 0;
    for (uint32_t x = 0; x < WIDTH; x++) {
        count += screen[y * WIDTH + x] == colour;
    }
    return count;
}

// The fill begins two pixels inside the frame.
static uint32_t fill_of(HostGame *host) {
    const uint8_t *screen = picture(host);
    const uint8_t *row = screen + MIDDLE_ROW * WIDTH;
    uint32_t x = 2;
    while (x < WIDTH && !(row[x - 2] == PACK_COLOUR_DIM_TEXT && row[x] >= PACK_COLOUR_GOOD)) {
        x++;
    }
    return x < WIDTH ? pixels_in_row(screen, MIDDLE_ROW, row[x]) : 0;
}

static bool gives_advice(HostGame *host) {
    return status_describe(&host->play.screen, &host->play.game).is_stuck &&
           pixels_in_row(picture(host), MIDDLE_ROW, PACK_COLOUR_BAD) > 0;
}

static void the_bar_empties_in_proportion_and_only_at_zero(void **state) {
    (void)state;
    static const uint32_t LIMITS[] = {1, 18, 23, 24, 400};
    for (size_t i = 0; i < 2 * sizeof LIMITS / sizeof *LIMITS; i++) {
        const uint32_t limit = LIMITS[i / 2];
        HostGame *host = host_start_in_level(
            (PlayGameSpec){.prelude = i % 2 ? "status_line" : "",
                           .levels = arena_format(test_arena(), "move_limit %u\nP.G", limit)});
        const uint32_t full = fill_of(host);
        assert_true(full > 50);
        for (uint32_t left = limit - 1; left > 0; left--) {
            tap(host, "u");
            const uint32_t share = full * left / limit;
            assert_in_range(fill_of(host), share > 0 ? share : 1, share + 1);
        }
        assert_false(gives_advice(host));
        tap(host, "urr");
        assert_int_equal(fill_of(host), 0);
        assert_true(gives_advice(host));
        assert_int_equal(player_x(host), 0);
        tap(host, "z");
        assert_true(fill_of(host) > 0);
        tap(host, "s");
        assert_int_equal(fill_of(host), full);
    }
}

static void a_win_on_the_last_move_gets_no_advice(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){.levels = "move_limit 2\nP.G\n\nP.G"});
    tap(host, "rr");
    assert_int_equal(host->play.scene, SCENE_WON);
    assert_false(gives_advice(host));
    tap(host, ".uuur");
    assert_int_equal(player_x(host), 1);
    assert_int_equal(fill_of(host), 0);
}

static void a_checkpoint_keeps_its_moves_and_a_second_restart_leaves_it(void **state) {
    (void)state;
    PlayGameSpec spec = {.rules = "late [ Player Heart ] -> checkpoint",
                         .levels = "move_limit 6\nPH...G"};
    SaveMemory save_memory = {0};
    tap(host_start(compile_play_game(spec), &save_memory), "xuuurr");
    HostGame *host = host_start(compile_play_game(spec), &save_memory);
    tap(host, "x");
    assert_int_equal(game_moves_left(&host->play.game), 2);
    tap(host, "rsrs");
    assert_int_equal(player_x(host), 1);
    assert_int_equal(game_moves_left(&host->play.game), 2);
    tap(host, "s");
    assert_int_equal(player_x(host), 0);
    assert_int_equal(game_moves_left(&host->play.game), 6);
    tap(host, "z");
    assert_int_equal(player_x(host), 1);

    spec.levels = "move_limit 3\nPH...G";
    host = host_start(compile_play_game(spec), &save_memory);
    tap(host, "x");
    assert_true(gives_advice(host));
}

static void replay_restarts_as_play_does(void **state) {
    (void)state;
    const PlayGameSpec spec = {.rules = "late [ Player Heart ] -> checkpoint",
                               .levels = "move_limit 6\nPH...G"};
    const char *game = scratch_file("twice.txt", play_game_source(spec));
    static const char *const MOVES[] = {"rrs",   "rrss",  "rrssz", "rrsrs",
                                        "rrszs", "rrsss", "rrssrs"};
    static const uint32_t LEFT[] = {5, 6, 5, 5, 5, 6, 5};
    for (size_t i = 0; i < sizeof MOVES / sizeof *MOVES; i++) {
        HostGame *host = host_start_in_level(spec);
        tap(host, MOVES[i]);
        assert_int_equal(game_moves_left(&host->play.game), LEFT[i]);
        const char *answer = TESELA("replay", game, "--moves", MOVES[i], "--json").out;
        const char *value = strpbrk(strstr(answer, "moves_left"), "0123456789");
        assert_int_equal(*value - '0', LEFT[i]);
    }
}

static void a_level_with_no_limit_has_the_whole_screen(void **state) {
    (void)state;
    HostGame *host = host_start_in_level((PlayGameSpec){.levels = "move_limit 3\nPG\n\nP.G"});
    assert_int_equal(host->play.screen.status_height, STATUS_HEIGHT);
    tap(host, "r.");
    assert_int_equal(level_shown(host), 2);
    assert_int_equal(host->play.screen.status_height, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bar_empties_in_proportion_and_only_at_zero),
        cmocka_unit_test(a_win_on_the_last_move_gets_no_advice),
        cmocka_unit_test(a_checkpoint_keeps_its_moves_and_a_second_restart_leaves_it),
        cmocka_unit_test(replay_restarts_as_play_does),
        cmocka_unit_test(a_level_with_no_limit_has_the_whole_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
