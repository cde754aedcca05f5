// Worlds in a console's emulator, with every frame checked against the host's.
#include "tests/emulated/lockstep.h"
#include "tests/world/world_game.h"

enum {
    STEP = 16, // frames
    LARGE_SIDE = 64,
};

static const WorldGameSpec CRATES = {.rules = "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                                              "late [ Player Gem ] -> [ Player ]"};

// Its first three rows are clear.
static const char *random_map_rows(uint32_t side) {
    char *rows = ARENA_NEW(test_arena(), char, (side + 1) * side);
    for (uint32_t i = 0; i + 1 < (side + 1) * side; i++) {
        const char *letters = i < 3 * (side + 1) ? ".,;.,;.,;.,;.,;^" : ".,;.,;.,;#~#~^*g";
        rows[i] = (char)(i % (side + 1) == side ? ' ' : letters[scramble(i) % 16]);
    }
    return rows;
}

static void save_test_world(uint32_t tile_side, uint32_t side) {
    set_world_tiles(tile_side, true);
    const char *door = point_object_xml("door", 1, 2, NULL, text_property("to", "inn.tmx"));
    SAVE_WORLD({"a", 0, 0, ",.g. ;.*. ..,.", text_property("town", "A"),
                TEXT("%s%s", point_object_xml("start", 0, 0, NULL, NULL), door), false},
               {"b", 4, -1, random_map_rows(side), text_property("town", "B"),
                point_object_xml("landing", 1, 1, NULL, NULL), false},
               {"c", 1, -3, .rows = "g,* ,;, ..^"},
               {"inn", .rows = "#.# .,.", .objects = point_object_xml("door", 1, 0, NULL, NULL),
                .is_unlisted = true});
}

static uint32_t late_frames_of_walk(const char *game) {
    Lockstep *lockstep = lockstep_open(game, 1, 1);
    lockstep->host->compiled = compile_game_file(game, 1);
    lockstep_align(lockstep);
    lockstep_hold(lockstep, PAD_RIGHT, 5 * STEP);
    assert_string_equal(place_on(lockstep->host), "b.tmx 1,1");
    lockstep_hold(lockstep, PAD_UP, STEP);
    lockstep_hold(lockstep, PAD_LEFT, 3 * STEP);
    assert_string_equal(place_on(lockstep->host), "c.tmx 1,2");
    lockstep_play(lockstep, "lddrld", STEP);
    lockstep_play(lockstep, "fl", STEP);
    assert_string_equal(place_on(lockstep->host), "b.tmx 0,1");
    lockstep_hold(lockstep, 0, STEP);
    const uint32_t late = lockstep->late_frames;
    lockstep_close(lockstep);
    return late;
}

static void no_frame_is_late_at_seams_doors_or_flights(void **state) {
    (void)state;
    save_test_world(16, LARGE_SIDE);
    assert_int_equal(late_frames_of_walk(save_world_game(CRATES)), 0);
    save_test_world(32, 8);
    assert_int_equal(late_frames_of_walk(save_world_game(CRATES)), 0);
    save_test_world(8, 12);
    assert_int_equal(late_frames_of_walk(save_world_game(CRATES)), 0);
    save_test_world(24, 8);
    assert_int_equal(late_frames_of_walk(save_world_game(CRATES)), 0);
}

// Its sprites are not the tiles' size, so only objects are seen.
static void a_world_needs_no_scenery(void **state) {
    (void)state;
    save_test_world(16, 12);
    const PlayGameSpec spec = {
        .objects = "Gem\nred", .layers = "Gem", .levels = "world land.world"};
    assert_int_equal(late_frames_of_walk(scratch_file("game.txt", play_game_source(spec))), 0);
}

static void the_place_outlasts_the_power(void **state) {
    (void)state;
    save_test_world(16, 8);
    Lockstep *lockstep = lockstep_open(save_world_game(CRATES), FROM_TITLE, 1);
    lockstep_hold(lockstep, 0, 2);
    lockstep_step(lockstep, 'x');
    lockstep->session->moves = "";
    lockstep_play(lockstep, "drrurr", STEP);
    lockstep_hold(lockstep, 0, SECOND);
    lockstep_power_cycle(lockstep);
    lockstep_hold(lockstep, 0, 1);
    hold(lockstep->host, BUTTON_ACTION, 1);
    emulator_run(lockstep->session->emulator, PAD_A, 1);
    session_settle(lockstep->session, STEP);
    session_assert_equals_shot(lockstep->session);
    lockstep_close(lockstep);
}

static void the_console_replays_as_the_host_does(void **state) {
    (void)state;
    save_test_world(16, 8);
    const char *game = save_world_game(CRATES);
    const char *moves = "drrurrrzflf";
    const json_t *here = replay_json(game, moves);
    const json_t *there =
        run_program((const char *const[]){SCREENS == 2 ? "on-nds" : "on-gba", "replay", game,
                                          "--moves", moves, "--json", NULL})
            .json;
    assert_true(json_equal(json_object_get(here, "world"), json_object_get(there, "world")));
    assert_true(json_equal(json_object_get(here, "board"), json_object_get(there, "board")));
}

// Each map has 400 characters of its own, and its ground is its first tile.
static void save_rich_map(const char *name, uint32_t colour, const char *objects) {
    save_image(TEXT("%s.png", name), noise(160, 160, colour, 8));
    scratch_file(
        TEXT("%s.tmx", name),
        TEXT("<map width='20' height='5' tilewidth='16' tileheight='16'><tileset firstgid='1' "
             "tilewidth='16' tileheight='16'><image source='%s.png'/></tileset>%s"
             "<objectgroup>%s</objectgroup></map>",
             name, layer_xml("", 20, 5, counting_csv(100), ""), objects));
}

static void assert_walk_ends_as_shot(const char *world, const char *moves) {
    Session *session = session_open(world, 1);
    for (; *moves; moves++) {
        session_tap(session, *moves);
        session_settle(session, STEP);
        session_assert_equals_shot(session);
    }
    session_close(session);
}

static void a_world_with_too_many_characters_loads_them_as_he_goes(void **state) {
    (void)state;
    const char *start = point_object_xml("start", 18, 0, NULL, NULL);
    set_world_tiles(16, false);
    save_rich_map(
        "a", 1,
        TEXT("%s%s", start, point_object_xml("door", 18, 1, NULL, text_property("to", "c.tmx"))));
    save_rich_map("b", 21, "");
    save_rich_map("c", 41, point_object_xml("door", 0, 0, NULL, NULL));
    const char *list =
        "{\"maps\": [{\"fileName\": \"a.tmx\"}, {\"fileName\": \"b.tmx\", \"x\": 320}%s]}";
    const char *world = scratch_file("land.world", TEXT(list, ""));
    assert_string_equal(TESELA("check", world).err, "");
    assert_walk_ends_as_shot(world, "du");
    save_rich_map("a", 1, start);
    scratch_file("land.world", TEXT(list, ", {\"fileName\": \"c.tmx\", \"x\": 656}"));
    assert_contains(TESELA("check", world).err, "pause at each seam");
    assert_walk_ends_as_shot(world, "rrl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_is_late_at_seams_doors_or_flights),
        cmocka_unit_test(a_world_with_too_many_characters_loads_them_as_he_goes),
        cmocka_unit_test(a_world_needs_no_scenery),
        cmocka_unit_test(the_place_outlasts_the_power),
        cmocka_unit_test(the_console_replays_as_the_host_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
