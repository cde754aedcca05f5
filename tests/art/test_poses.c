// Idle frames and facing.
#include "runtime/play/play.h"
#include "tests/art/art_game.h"

#define TWO "sprite_size 2\n"
// Its corner shows its facing; left is right, mirrored.
#define TURNER(colour) colour "\n..\n00\nfacing:up\n00\n..\nfacing:right\n.0\n.0"
#define BLINKER RED " " GREEN " " BLUE "\n00\n00\nframe:\n11\n11\nframe:\n22\n22"

enum {
    BEAT = 30, // frames, at half a second
};

static const char *seen(HostGame *host, uint32_t columns) {
    return letters_of(screen_of(host), 2 * columns, 2);
}

static void the_player_faces_the_last_direction_even_when_blocked(void **state) {
    (void)state;
    ArtGameSpec spec = {.prelude = TWO, .player = TURNER(RED), .level = "P.W"};
    assert_string_equal(shot_letters(spec, "", 6, 2), "....ww/rr..ww/");
    assert_string_equal(shot_letters(spec, "r", 6, 2), "...rww/...rww/");
    assert_string_equal(shot_letters(spec, "rux", 6, 2), "..rrww/....ww/");
    assert_string_equal(shot_letters(spec, "l", 6, 2), "r...ww/r...ww/");
    spec.rules = "[ > Player | Wall ] -> cancel";
    assert_string_equal(shot_letters(spec, "rur", 6, 2), "...rww/...rww/");
}

static void each_object_keeps_its_own_facing(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = TWO, .crate = TURNER(GREEN), .level = ".CPC.C"};
    assert_string_equal(shot_letters(spec, "lrr", 12, 2), "g.....rr.g../g.....rr.ggg/");
    assert_string_equal(shot_letters(spec, "lrrs", 12, 2), "....rr....../..ggrrgg..gg/");
}

static void facing_outlasts_a_change_of_object_and_a_teleport(void **state) {
    (void)state;
    const ArtGameSpec spec = {
        .prelude = TWO,
        .player = TURNER(RED),
        .crate = TURNER(GREEN),
        .objects = "Gem\n" YELLOW "\ncopy:Crate",
        .movers = "Gem",
        .rules = "late [ Crate | Wall ] -> [ Gem | Wall ]\n"
                 "late [ Player | Gem ] [ Roof ] -> [ | Gem ] [ Player ]",
        .level = "RPC.W",
    };
    assert_string_equal(shot_letters(spec, "r", 10, 2), ".r.....yww/.r.....yww/");
}

static void objects_of_one_line_need_no_blank_line_between(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = TWO,
                              .player = TURNER(RED),
                              .crate = TURNER(GREEN),
                              .objects =
                                  "Pearl copy:Player\nGem copy:Crate\nRuby copy:Crate\n" YELLOW,
                              .movers = "Pearl Gem Ruby",
                              .rules = "[ Player | Crate | ] -> [ Pearl | Gem | Ruby ]",
                              .level = "PC."};
    assert_string_equal(shot_letters(spec, "x", 6, 2), "....../rrggyy/");
}

static void undo_brings_back_the_players_facing(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = TWO, .player = TURNER(RED), .level = ".P."};
    assert_string_equal(shot_letters(spec, "rz", 6, 2), "....../..rr../");
    assert_string_equal(shot_letters(spec, "rlldz", 6, 2), "..r.../..r.../");
    assert_string_equal(shot_letters(spec, "rsz", 6, 2), ".....r/.....r/");
}

static void a_new_level_starts_facing_down(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){.prelude = TWO,
                                                  .player = TURNER(RED),
                                                  .rules = "late [ Player Roof ] -> win",
                                                  .level = "PR\n\n.P"});
    tap(host, "r.");
    assert_string_equal(seen(host, 2), "..../..rr/");
}

static void idle_frames_cycle_and_start_again_at_each_move(void **state) {
    (void)state;
    HostGame *host = start_art_game(
        (ArtGameSpec){.prelude = TWO "animate_interval 0.5", .player = BLINKER, .level = "P."});
    idle(host, BEAT / 2);
    assert_string_equal(seen(host, 2), "rr../rr../");
    assert_in_range(play_sleep_ms(&host->play), 230, 270);
    idle(host, BEAT);
    assert_string_equal(seen(host, 2), "gg../gg../");
    idle(host, BEAT);
    assert_string_equal(seen(host, 2), "bb../bb../");
    idle(host, 2 * BEAT);
    assert_string_equal(seen(host, 2), "gg../gg../");
    tap(host, "r");
    assert_string_equal(seen(host, 2), "..rr/..rr/");
    idle(host, BEAT - 3);
    assert_string_equal(seen(host, 2), "..rr/..rr/");
    tap(host, "z");
    idle(host, BEAT);
    tap(host, "z"); // with nothing left to undo
    assert_string_equal(seen(host, 2), "rr../rr../");
}

static void real_time_does_not_hold_up_the_frames(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){
        .prelude = TWO "animate_interval 0.5\nrealtime_interval 0.1", .player = BLINKER});
    idle(host, BEAT + 5);
    assert_string_equal(seen(host, 1), "gg/gg/");
}

static void a_board_with_no_frames_on_it_rests(void **state) {
    (void)state;
    HostGame *host = start_art_game(
        (ArtGameSpec){.prelude = TWO "tween_length 0.2", .crate = BLINKER, .level = "P."});
    tap(host, "r");
    assert_int_equal(play_sleep_ms(&host->play), 0);
    tap(host, ".");
    assert_int_equal(play_sleep_ms(&host->play), SLEEP_UNTIL_PRESSED);
}

static void art_is_no_part_of_the_games_state(void **state) {
    (void)state;
    ArtGameSpec spec = {
        .prelude = TWO, .level = "....\n.PC.\n....", .rules = "late [ Crate | Wall ] -> win"};
    const json_t *plain =
        TESELA("solve", write_art_game(spec), "--json", "--optimal", "--jobs", "1").json;
    spec.prelude = TWO "tween_length 0.1";
    spec.player = spec.crate = TURNER(RED);
    const json_t *lively =
        TESELA("solve", write_art_game(spec), "--json", "--optimal", "--jobs", "1").json;
    assert_non_null(json_object_get(plain, "unique"));
    assert_true(json_equal(json_object_get(plain, "unique"), json_object_get(lively, "unique")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_faces_the_last_direction_even_when_blocked),
        cmocka_unit_test(each_object_keeps_its_own_facing),
        cmocka_unit_test(facing_outlasts_a_change_of_object_and_a_teleport),
        cmocka_unit_test(objects_of_one_line_need_no_blank_line_between),
        cmocka_unit_test(undo_brings_back_the_players_facing),
        cmocka_unit_test(a_new_level_starts_facing_down),
        cmocka_unit_test(idle_frames_cycle_and_start_again_at_each_move),
        cmocka_unit_test(real_time_does_not_hold_up_the_frames),
        cmocka_unit_test(a_board_with_no_frames_on_it_rests),
        cmocka_unit_test(art_is_no_part_of_the_games_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
