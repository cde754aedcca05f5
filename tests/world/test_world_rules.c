// Rules in a world: where they run, what a map keeps, and what undo and restart reach.
#include "tests/world/world_game.h"

static const char RULES[] = "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                            "late [ Player Gem ] -> [ Player ]\n"
                            "late [ Hero Key ] -> [ Bearer ]\n";

static const char *two_maps(const char *west, const char *east, WorldGameSpec game_spec) {
    SAVE_WORLD({"a", .rows = west, .objects = point_object_xml("start", 0, 0, NULL, NULL)},
               {"b", 4, 0, .rows = east});
    game_spec.rules = game_spec.rules ? game_spec.rules : RULES;
    return save_world_game(game_spec);
}

static bool wins(const char *game, const char *moves) {
    return json_is_true(json_object_get(replay_json(game, moves), "won"));
}

static void tiles_and_edges_stop_what_is_pushed(void **state) {
    (void)state;
    const char *game = two_maps(".*.. .*.#", "...", (WorldGameSpec){0});
    assert_string_equal(cell_in(replay_json(game, "rrrr"), 3, 0), "background crate");
    assert_string_equal(place_after(game, "rrrr"), "a.tmx 2,0");
    assert_string_equal(place_after(game, "drrr"), "a.tmx 1,1");
}

static void rules_run_only_where_the_hero_is(void **state) {
    (void)state;
    const char *game =
        two_maps("....", ".*......", (WorldGameSpec){.rules = "[ Crate ] -> [ right Crate ]"});
    assert_string_equal(cell_in(replay_json(game, "rlrrrr"), 2, 0), "background crate");
    assert_string_equal(cell_in(replay_json(game, "rrrrllrr"), 3, 0), "background crate");
}

static void a_map_stays_as_it_was_left_and_is_seen_so(void **state) {
    (void)state;
    const char *game = two_maps("....", ".*..", (WorldGameSpec){0});
    assert_int_equal(pixel_at(shot_of(game, "rrr"), 120 + 2 * 16, 80), exact_colour(7));
    const Image after = shot_of(game, "rrrrrll");
    assert_int_equal(pixel_at(after, 120 + 2 * 16, 80), exact_colour(1));
    assert_int_equal(pixel_at(after, 120 + 3 * 16, 80), exact_colour(7));
    assert_string_equal(cell_in(replay_json(game, "rrrrrllr"), 2, 0), "background crate");
}

static void an_object_beyond_a_seam_is_in_the_way(void **state) {
    (void)state;
    assert_string_equal(place_after(two_maps("....", "*...", (WorldGameSpec){0}), "rrrrr"),
                        "a.tmx 3,0");
}

static void he_comes_down_beside_what_has_taken_his_place(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = ".", .objects = point_object_xml("start", 0, 0, NULL, NULL)},
               {"b", 9, 9, "#*.", text_property("town", "B"),
                point_object_xml("landing", 1, 0, NULL, NULL), false});
    assert_string_equal(place_after(save_world_game((WorldGameSpec){.rules = RULES}), "f"),
                        "b.tmx 2,0");
}

static void undo_and_restart_go_back_to_the_entrance(void **state) {
    (void)state;
    const char *game = two_maps("....", ".*..", (WorldGameSpec){0});
    assert_string_equal(place_after(game, "rrrrrzzzz"), "b.tmx 0,0");
    assert_string_equal(cell_in(replay_json(game, "rrrrrzzzz"), 1, 0), "background crate");
    assert_string_equal(cell_in(replay_json(game, "rrrrrllrs"), 1, 0), "background crate");
    assert_string_equal(place_after(game, "rrrrrrs"), "b.tmx 0,0");
    assert_string_equal(place_after(game, "rrrrrrsz"), "b.tmx 2,0");
    assert_string_equal(place_after(game, "rrs"), "a.tmx 0,0");
    game = two_maps("....", "..g.", (WorldGameSpec){.rules = "late [ Player Gem ] -> restart"});
    assert_string_equal(place_after(game, "rrrrrr"), "b.tmx 0,0");
}

static void he_takes_what_he_has_become_with_him(void **state) {
    (void)state;
    const char *game = two_maps(".k..", "g...", (WorldGameSpec){0});
    assert_string_equal(cell_in(replay_json(game, "rrrr"), 0, 0), "background bearer");
}

static void win_conditions_are_about_the_whole_world(void **state) {
    (void)state;
    const char *game = two_maps(".g.. g...", ".g..", (WorldGameSpec){.wins = "no Gem"});
    assert_false(wins(game, "rrrrr"));
    assert_false(wins(game, "dur"));
    assert_true(wins(game, "durrrrr"));
    assert_string_equal(
        json_string_value(json_object_get(TESELA("solve", game, "--json").json, "moves")),
        "durrrrr");
    game = two_maps(".k..", ".g..", (WorldGameSpec){.wins = "some Bearer\nsome Gem"});
    assert_true(wins(game, "r"));
}

static void a_chain_may_end_on_a_door_but_not_go_round_for_ever(void **state) {
    (void)state;
    const char *ahead = point_object_xml("door", 3, 0, NULL, text_property("to", "back"));
    SAVE_WORLD({"a", .rows = "gggg",
                .objects = TEXT("%s%s", point_object_xml("start", 0, 0, "back", NULL), ahead)});
    const char *game =
        save_world_game((WorldGameSpec){.rules = "[ Player Gem ] -> [ right Player Gem ] again"});
    assert_true(json_is_true(json_object_get(replay_json(game, "r"), "endless")));
}

// The solver does not see a world's second player, and must not take its flight for a cycle.
static void the_solver_follows_a_chain_that_moves_only_a_second_player(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = ".#....g", .objects = point_object_xml("start", 0, 0, NULL, NULL)});
    const char *game = save_world_game((WorldGameSpec){
        .rules = "right [ Bearer | ] -> [ > Bearer | ] again\n"
                 "right [ action Hero | | no Bearer ] -> [ Hero | | Bearer ] again\n"
                 "late [ Bearer Gem ] -> [ ]",
        .wins = "no Gem"});
    assert_string_equal(
        json_string_value(json_object_get(TESELA("solve", game, "--json").json, "moves")), "x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_edges_stop_what_is_pushed),
        cmocka_unit_test(rules_run_only_where_the_hero_is),
        cmocka_unit_test(a_map_stays_as_it_was_left_and_is_seen_so),
        cmocka_unit_test(an_object_beyond_a_seam_is_in_the_way),
        cmocka_unit_test(he_comes_down_beside_what_has_taken_his_place),
        cmocka_unit_test(undo_and_restart_go_back_to_the_entrance),
        cmocka_unit_test(he_takes_what_he_has_become_with_him),
        cmocka_unit_test(win_conditions_are_about_the_whole_world),
        cmocka_unit_test(the_solver_follows_a_chain_that_moves_only_a_second_player),
        cmocka_unit_test(a_chain_may_end_on_a_door_but_not_go_round_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
