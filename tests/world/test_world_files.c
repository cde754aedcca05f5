// Reading worlds: Tiled's forms of them, their faults, and their size.
#include <string.h>
#include <sys/stat.h>

#include "tests/world/world_game.h"

static const char *start_at(uint32_t x, uint32_t y) {
    return point_object_xml("start", x, y, NULL, NULL);
}

static const char *door_to(const char *to) {
    return point_object_xml("door", 1, 0, NULL, text_property("to", to));
}

static const char *pattern_world(const char *regexp) {
    return scratch_file("land.world",
                        TEXT("{\"patterns\": [{\"regexp\": \"%s\", \"multiplierX\": 32,"
                             " \"multiplierY\": 16, \"offsetX\": -64}]}",
                             regexp));
}

static void assert_fault(const char *game, const char *place, const char *cause) {
    const CommandResult result = TESELA("check", game);
    assert_contains(result.err, place);
    assert_contains(result.err, cause);
    assert_int_equal(result.status, 1);
}

static void patterns_find_maps_by_their_names(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        "part_(-?\\\\d+)_0*(\\\\d+)\\\\.tmx",
        "^(?:part|bit)_(?<x>[-\\\\d]+?)_([0-9]{1,3})",
        "\\\\w+?t\\\\_(\\\\-?\\\\d+)\\\\D(\\\\d+)",
        "(?i)(?<=PART_)(-?\\\\d+)_(\\\\d+)(?=\\\\.TMX$)",
    };
    save_world_map((WorldMapSpec){"part_-1_00", .rows = "..", .objects = start_at(0, 0)});
    save_world_map((WorldMapSpec){"part_0_00", .rows = ".."});
    save_world_map((WorldMapSpec){"part_0_01", .rows = ".."});
    scratch_file("part_0_00.tmx~", "a backup");
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        assert_string_equal(place_after(pattern_world(SPELLINGS[i]), "rrrdd"), "part_0_01.tmx 1,0");
    }
    assert_fault(pattern_world("none(\\\\d)(\\\\d)"), "land.world:1:1", "no map in its folder");
    assert_fault(pattern_world("part_(\\\\d+)"), "land.world:1:15", "needs two groups");
    assert_fault(pattern_world("((a)"), "land.world:1:15", "not a regular expression");
    assert_fault(pattern_world("((a{99}){9999}){99}"), "land.world:1:15", "too many repeats");
    scratch_file("a_name_that_is_long_enough_to_backtrack_for_hours.tmx", "");
    assert_fault(pattern_world("((.+)+)+\\\\d"), "land.world:1:15", "too many repeats");
}

static void a_map_may_be_infinite_or_used_twice(void **state) {
    (void)state;
    save_world_map((WorldMapSpec){"a", .rows = "..", .objects = start_at(0, 0)});
    scratch_file("b.tmj",
                 "{\"infinite\": true, \"tilewidth\": 16, \"tileheight\": 16, \"tilesets\": "
                 "[{\"firstgid\": 1, \"source\": \"set.tsx\"}], \"layers\": [{\"type\": "
                 "\"tilelayer\", \"chunks\": [{\"x\": -2, \"y\": 0, \"width\": 2, "
                 "\"height\": 1, \"data\": [0, 2]}]}]}");
    const char *world = scratch_file(
        "land.world", "\xEF\xBB\xBF{\"maps\": [{\"fileName\": \"a.tmx\", \"x\": 5, \"y\": 3},\r\n"
                      "{\"fileName\": \"B.tmj\", \"x\": 53, \"y\": 3},\r\n"
                      "{\"fileName\": \"a.tmx\", \"x\": 53, \"y\": 3}]}");
    assert_string_equal(place_after(world, "rr"), "b.tmj 0,0");
    assert_string_equal(place_after(world, "rrrrr"), "a.tmx 1,0");
}

static void the_default_hero_takes_two_steps_over_a_large_tile(void **state) {
    (void)state;
    set_world_tiles(64, false);
    const char *world =
        SAVE_WORLD({"a", .rows = ".", .objects = start_at(0, 0)}, {"b", 1, 0, .rows = ".#"});
    assert_string_equal(place_after(world, "llrr"), "b.tmx 0,1");
    assert_string_equal(place_after(world, "rrrrrr"), "b.tmx 1,1");
    set_world_tiles(16, false);
}

static void other_engines_properties_are_no_fault(void **state) {
    (void)state;
    const char *objects =
        TEXT("%s%s%s%s", start_at(0, 0), point_object_xml("door", 1, 0, "Player", NULL),
             point_object_xml("sign", 2, 0, NULL, NULL), point_object_xml("npc", 3, 0, NULL, NULL));
    const char *world =
        SAVE_WORLD({"a", 0, 0, "....", text_property("music", "a.ogg"), objects, false});
    assert_string_equal(TESELA("check", world).err, "");
    assert_string_equal(place_after(world, "rrr"), "a.tmx 3,0");
    SAVE_WORLD({"a", .rows = "...", .objects = TEXT("%s%s", start_at(0, 0), door_to("Level 2"))});
    assert_contains(TESELA("check", world).err, "warning: this door leads nowhere");
    assert_string_equal(place_after(world, "rr"), "a.tmx 2,0");
}

static void maps_that_do_not_fit_together_are_named(void **state) {
    (void)state;
    const char *world = SAVE_WORLD({"a", .rows = "... ..."}, {"b", 2, 1, .rows = ".. .."});
    assert_fault(world, "land.world:3:1", "'b.tmx' overlaps 'a.tmx', from its own cell 0,0");
    const char *pair =
        "{\"maps\": [{\"fileName\": \"a.tmx\"},\n{\"fileName\": \"%s\", \"x\": %s}]}";
    scratch_file("land.world", TEXT(pair, "b.tmx", "51"));
    assert_fault(world, "land.world:2:1", "'b.tmx' is at 51,0, which is 3,0 pixels off the grid");
    scratch_file("land.world", TEXT(pair, "gone.tmx", "48"));
    assert_fault(world, "land.world:2:1", "cannot read the map 'gone.tmx': there is no such file");
    scratch_file("land.world", TEXT(pair, "b.tmx", "1e30"));
    assert_fault(world, "land.world:2:1", "'x' is 1e30");
    scratch_file("land.world", TEXT(pair, "land.world", "48"));
    assert_fault(world, "land.world:1:1", "has no 'tilewidth'");
    scratch_file("c.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>");
    scratch_file("land.world", TEXT(pair, "c.tmx", "48"));
    assert_fault(world, "land.world:2:1",
                 "has tiles of 8x8 pixels, but those of 'a.tmx' are 16x16");
    assert_fault(scratch_file("land.world", "{\"maps\": ["), "land.world:1", "cut short");
    assert_fault(scratch_file("land.world", "{\"maps\": []}"), "land.world:1", "has no maps");
}

static void marks_that_mean_nothing_are_named(void **state) {
    (void)state;
    const char *same_names = TEXT("%s%s", point_object_xml("", 0, 0, "twin", NULL),
                                  point_object_xml("", 2, 0, "Twin", NULL));
    const char *const CASES[][2] = {
        {door_to("inn.tmx"), "leads nowhere: cannot read 'inn.tmx'"},
        {door_to("cellar"), "leads nowhere: no other object is named 'cellar'"},
        {door_to("bare.tmx"), "'bare.tmx' has no door to come out of"},
        {door_to("shut.tmx"), "no open cell to come out on"},
        {TEXT("%s%s", door_to("twin"), same_names), "several objects named 'twin'"},
        {point_object_xml("door", 1, 0, NULL, NULL), "leads nowhere, and no other leads to it"},
        {point_object_xml("sign", 1, 0, NULL, NULL), "this sign has nothing to say"},
        {point_object_xml("Crat", 1, 0, NULL, NULL), "class 'Crat' names no object"},
    };
    save_world_map((WorldMapSpec){"bare", .rows = "."});
    save_world_map((WorldMapSpec){"shut", .rows = "#.#",
                                  .objects = point_object_xml("door", 1, 0, NULL, NULL)});
    for (size_t i = 0; i < COUNT(CASES); i++) {
        SAVE_WORLD({"a", .rows = "...", .objects = CASES[i][0]});
        assert_fault(save_world_game((WorldGameSpec){0}), "a.tmx:7:1: error", CASES[i][1]);
    }
    SAVE_WORLD({"a", .rows = ".", .properties = text_property("music", "gone.mid")});
    assert_fault(save_world_game((WorldGameSpec){0}), "a.tmx:1:1",
                 "cannot read this map's music, 'gone.mid'");
    SAVE_WORLD({"a", .rows = "."});
    assert_fault(save_world_game((WorldGameSpec){.before = "move_limit 3"}), "game.txt",
                 "cannot have a 'move_limit'");
    assert_fault(save_world_game((WorldGameSpec){.before = "world"}), "game.txt",
                 "'world' needs the name");
}

static off_t rom_size(int32_t gap, int32_t count) {
    WorldMapSpec *map_specs = ARENA_NEW(test_arena(), WorldMapSpec, count);
    for (int32_t i = 0; i < count; i++) {
        map_specs[i] = (WorldMapSpec){TEXT("m%d", i), i * gap, -i * gap, .rows = ".. .#"};
    }
    const char *rom = scratch_path("land.gba");
    assert_int_equal(TESELA("build", save_world_maps(map_specs, (size_t)count), "-o", rom).status,
                     0);
    struct stat facts;
    assert_int_equal(stat(rom, &facts), 0);
    return facts.st_size;
}

static void size_follows_the_maps_and_not_the_space_between_them(void **state) {
    (void)state;
    assert_int_equal(rom_size(1000, 20), rom_size(6000000, 20));
    const off_t least = rom_size(2, 1);
    assert_true(rom_size(2, 160) - least < 5 * (rom_size(2, 40) - least));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_find_maps_by_their_names),
        cmocka_unit_test(a_map_may_be_infinite_or_used_twice),
        cmocka_unit_test(the_default_hero_takes_two_steps_over_a_large_tile),
        cmocka_unit_test(other_engines_properties_are_no_fault),
        cmocka_unit_test(maps_that_do_not_fit_together_are_named),
        cmocka_unit_test(marks_that_mean_nothing_are_named),
        cmocka_unit_test(size_follows_the_maps_and_not_the_space_between_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
