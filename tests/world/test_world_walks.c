// Seams, borders, doors, signs, flights and goals, through replay, shot and solve.
#include "tests/world/world_game.h"

static const char *plain(const char *class_name, uint32_t x, uint32_t y) {
    return point_object_xml(class_name, x, y, NULL, NULL);
}

// At the middle of the cell that is so far from the hero's.
static uint32_t colour_beside(Image shot, int32_t across, int32_t down) {
    return pixel_at(shot, (uint32_t)(121 + 16 * across), (uint32_t)(80 + 16 * down));
}

static void seams_have_offsets_and_what_no_map_covers_blocks(void **state) {
    (void)state;
    const char *world = SAVE_WORLD({"a", .rows = ".. .. ..", .objects = plain("start", 0, 0)},
                                   {"b", 2, 1, .rows = ",, #, ,,"});
    assert_string_equal(place_after(world, "ulrrr"), "a.tmx 1,0");
    assert_string_equal(place_after(world, "rdr"), "b.tmx 0,0");
    assert_string_equal(place_after(world, "rddr"), "a.tmx 1,2");
    assert_string_equal(place_after(world, "rdrrddll"), "b.tmx 0,2");
    assert_string_equal(place_after(world, "rdrl"), "a.tmx 1,1");
}

static void the_border_is_marked_or_the_commonest_wall_of_the_edges(void **state) {
    (void)state;
    const char *world = SAVE_WORLD({"a", .rows = "#~~ ... .,.", .objects = plain("start", 1, 1)});
    assert_int_equal(colour_beside(shot_of(world, ""), -5, 3), exact_colour(5));
    SAVE_WORLD({"a", .rows = "#~~ ... .,.", .objects = plain("start", 1, 1)},
               {"b", 900, 0, ",;", .objects = plain("border", 1, 0)});
    assert_int_equal(colour_beside(shot_of(world, ""), -5, 3), exact_colour(3));
    SAVE_WORLD(
        {"a", 0, 0, "#~~ ... .,.", text_property("border", "false"), plain("start", 1, 1), false});
    assert_int_equal(colour_beside(shot_of(world, ""), -5, 3), 0xFF000000);
}

static void doors_lead_in_and_back(void **state) {
    (void)state;
    const char *front = point_object_xml("door", 1, 0, NULL, text_property("to", "inn.tmx"));
    const char *stairs = point_object_xml("door", 2, 0, NULL, text_property("to", "loft.tmx#top"));
    const char *hatch = point_object_xml("door", 0, 0, NULL, text_property("to", "yard"));
    const char *world = SAVE_WORLD(
        {"a", .rows = "### ...",
         .objects =
             TEXT("%s%s%s", plain("start", 1, 1), front, point_object_xml("", 2, 1, "Yard", NULL))},
        {"inn", .rows = "... ... #.#", .objects = TEXT("%s%s", plain("door", 1, 2), stairs),
         .is_unlisted = true},
        {"loft", .rows = "... ...",
         .objects = TEXT("%s%s", hatch,
                         point_object_xml("door", 2, 0, "top", text_property("facing", "left"))),
         .is_unlisted = true});
    assert_string_equal(place_after(world, "u"), "inn.tmx 1,1");
    assert_int_equal(colour_beside(shot_of(world, "u"), 4, 0), 0xFF000000);
    assert_string_equal(place_after(world, "ud"), "a.tmx 1,1");
    assert_string_equal(place_after(world, "uur"), "loft.tmx 1,0");
    assert_string_equal(place_after(world, "uurr"), "inn.tmx 2,1");
    assert_string_equal(place_after(world, "uurl"), "a.tmx 2,1");
}

static void a_sign_blocks_and_is_read_by_facing_it(void **state) {
    (void)state;
    const char *lines = "<property name='text'>Café\nopen</property>";
    const char *world =
        SAVE_WORLD({"a", .rows = ".. ..", .objects = plain("start", 1, 0)},
                   {"b", 2, 0, "..", .objects = point_object_xml("sign", 0, 0, NULL, lines)});
    assert_int_equal(json_array_size(json_object_get(replay_json(world, "xux"), "messages")), 0);
    const json_t *messages = json_object_get(replay_json(world, "rx"), "messages");
    assert_string_equal(json_string_value(json_array_get(messages, 0)), "Café open");
    assert_string_equal(place_after(world, "rx"), "a.tmx 1,0");
}

static const char *three_towns(const char *goal) {
    return SAVE_WORLD(
        {"m", 0, 0, "...", text_property("town", "marsh"), plain("start", 0, 0), false},
        {"z", 3, 0, "...", text_property("town", "Zenith"), plain("landing", 2, 0), false},
        {"e", 50, 50, "...", text_property("town", "Église"),
         TEXT("%s%s", plain("landing", 0, 0), goal), false});
}

static void flights_go_round_the_alphabet_with_a_step_between(void **state) {
    (void)state;
    const char *world = three_towns("");
    assert_string_equal(place_after(world, "f"), "z.tmx 2,0");
    assert_string_equal(place_after(world, "ff"), "z.tmx 2,0");
    assert_string_equal(place_after(world, "frf"), "z.tmx 2,0"); // a blocked step is none
    assert_string_equal(place_after(world, "flF"), "e.tmx 0,0");
    assert_string_equal(place_after(world, "flfrf"), "m.tmx 0,0");
    assert_string_equal(place_after(world, "rrrf"), "e.tmx 0,0");
    assert_string_equal(
        place_after(SAVE_WORLD({"a", .rows = "..", .objects = plain("start", 1, 0)}), "f"),
        "a.tmx 1,0");
}

static void the_goal_wins_and_solve_finds_it(void **state) {
    (void)state;
    const char *world = three_towns(plain("goal", 2, 0));
    const json_t *answer = replay_json(world, "flfrrll");
    assert_true(json_is_true(json_object_get(answer, "won")));
    assert_int_equal(json_integer_value(json_object_get(answer, "moves")), 5);
    const json_t *solved = TESELA("solve", world, "--json").json;
    assert_string_equal(json_string_value(json_object_get(solved, "moves")), "flfrr");
    assert_true(json_is_true(json_object_get(solved, "optimal")));
    const CommandResult endless = TESELA("solve", three_towns(""), "--json");
    assert_string_equal(json_string_value(json_object_get(endless.json, "status")), "unsolvable");
    assert_int_equal(endless.status, 1);
}

static void a_world_is_one_level_among_others(void **state) {
    (void)state;
    three_towns(plain("goal", 2, 0));
    const char *game = save_world_game((WorldGameSpec){.before = ".P.\n", .after = "\n.P\n"});
    assert_int_equal(
        json_integer_value(json_object_get(TESELA("check", game, "--json").json, "levels")), 3);
    assert_null(json_object_get(replay_json(game, "f"), "world"));
    assert_non_null(
        json_object_get(TESELA("replay", game, "--level", "2", "--json").json, "world"));
    const char *film = scratch_path("film.gif");
    assert_int_equal(TESELA("shot", game, "--level", "2", "--moves", "flfrr", "-o", film).status,
                     0);
}

// The hero is in the middle of the picture, and the sign on his right is the second tile.
static void a_sign_that_is_a_tile_object_is_drawn(void **state) {
    (void)state;
    const char *sign = TEXT("<object class='sign' gid='2' x='16' y='16' width='16' height='16'>"
                            "<properties>%s</properties></object>",
                            text_property("text", "Halt"));
    const char *games[] = {
        SAVE_WORLD({"a", 0, 0, "...",
                    .objects = TEXT("%s%s", point_object_xml("start", 0, 0, NULL, NULL), sign)}),
        save_world_game((WorldGameSpec){0})};
    for (size_t i = 0; i < COUNT(games); i++) {
        assert_string_equal(TESELA("check", games[i]).err, "");
        assert_string_equal(place_after(games[i], "r"), "a.tmx 0,0");
        const Image shot = shot_of(games[i], "");
        assert_int_equal(pixel_at(shot, shot.width / 2 + 16, shot.height / 2), exact_colour(2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_have_offsets_and_what_no_map_covers_blocks),
        cmocka_unit_test(the_border_is_marked_or_the_commonest_wall_of_the_edges),
        cmocka_unit_test(doors_lead_in_and_back),
        cmocka_unit_test(a_sign_blocks_and_is_read_by_facing_it),
        cmocka_unit_test(a_sign_that_is_a_tile_object_is_drawn),
        cmocka_unit_test(flights_go_round_the_alphabet_with_a_step_between),
        cmocka_unit_test(the_goal_wins_and_solve_finds_it),
        cmocka_unit_test(a_world_is_one_level_among_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
