// A map as the whole game.
#include <string.h>

#include "tests/maps/fixtures.h"

static const char TILES[] =
    "<tile id='1' type='Wall'/>"
    "<tile id='2'><properties><property name='collides' value='true'/></properties></tile>"
    "<tile id='3'><objectgroup><object x='0' y='8' width='16' height='8'/></objectgroup></tile>"
    "<tile id='4' type='wall'><properties><property name='walkable' "
    "value='true'/></properties></tile>"
    "<tile id='5' type='flower'/>";

static const char *save_walk(uint32_t width, uint32_t height, const char *csv, const char *more) {
    return save_map(width, height, 16,
                    TEXT("%s%s%s", tileset_xml(plain_tiles(16, 6), 16, TILES),
                         layer_xml("", width, height, csv, ""), more));
}

static const char *start_at(uint32_t x, uint32_t y) {
    return TEXT(
        "<objectgroup><object name='Player Start' type='Location' x='%u' y='%u'/></objectgroup>",
        x * 16 + 1, y * 16 + 1);
}

// With '#' for a wall, 'p' for the hero, and '/' after each row.
static const char *board_after(const char *map, const char *moves) {
    const CommandResult result = TESELA("replay", map, "--moves", moves, "--json");
    assert_string_equal(result.err, "");
    const json_t *rows = json_object_get(result.json, "board");
    const char *board = "";
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        for (size_t x = 0; x < json_array_size(row); x++) {
            const char *cell = json_string_value(json_array_get(row, x));
            board = TEXT("%s%c", board,
                         strstr(cell, "wall")     ? '#'
                         : strstr(cell, "player") ? 'p'
                                                  : '.');
        }
        board = TEXT("%s/", board);
    }
    return board;
}

static void classes_properties_and_shapes_block_the_way(void **state) {
    (void)state;
    const char *map = save_walk(7, 1, "1,6,2,3,4,5,1", start_at(0, 0));
    assert_string_equal(board_after(map, ""), "p.###../");
    assert_string_equal(board_after(map, "rrrr"), ".p###../");
}

static void layers_and_objects_block_the_way_and_bridges_open_it(void **state) {
    (void)state;
    const char *more =
        TEXT("%s%s%s<objectgroup><object type='solid' x='64' y='0' width='32' height='16'/>"
             "<object type='trigger' x='96' y='0' width='16' height='16'/></objectgroup>",
             start_at(0, 0), layer_xml("", 7, 1, "0,5,0,0,0,0,0", ""),
             layer_xml("name='Collision' visible='0'", 7, 1, "0,0,0,1,0,0,0", ""));
    assert_string_equal(board_after(save_walk(7, 1, "1,2,2,1,1,1,1", more), ""), "p.####./");
}

static void walls_block_where_their_layer_draws_them(void **state) {
    (void)state;
    const char *more =
        TEXT("%s%s%s", start_at(0, 0), layer_xml("offsetx='30'", 6, 1, "0,2,0,0,0,2", ""),
             layer_xml("offsetx='-4' offsety='-4'", 6, 1, "0,0,0,0,0,2", ""));
    assert_string_equal(board_after(save_walk(6, 1, "1,1,1,1,1,1", more), ""), "p..#.#/");
}

static void a_large_tile_blocks_where_its_shape_is(void **state) {
    (void)state;
    save_image("tree.png", plain_tiles(32, 1));
    const char *more = TEXT(
        "<tileset firstgid='20'><tile id='0'><image source='tree.png'/><objectgroup>"
        "<object x='18' y='20' width='12' height='10'/></objectgroup></tile></tileset>%s%s",
        layer_xml("", 4, 2, TEXT("0,0,0,0,20,0,%u,0", 20 | FLIP_X | FLIP_Y), ""), start_at(0, 0));
    assert_string_equal(board_after(save_walk(4, 2, "1,1,1,1,1,1,1,1", more), ""), "p.#./.#../");
}

static void json_from_before_tiled_1_2_keeps_its_meaning(void **state) {
    (void)state;
    save_image("old.png", plain_tiles(16, 5));
    char *text = TEXT(
        "%s", "{'width':6,'height':1,'tilewidth':16,'tileheight':16,'version':1,'layers':["
              "{'type':'tilelayer','width':6,'height':1,'data':[1,2,3,4,5,1]},"
              "{'type':'objectgroup','objects':[{'name':'start','x':1,'y':1,'properties':{}},"
              "{'x':81,'y':1,'properties':{'name':'gate','solid':true},'propertytypes':{'solid':'"
              "bool'}}]}],"
              "'tilesets':[{'firstgid':1,'image':'old.png','tilewidth':16,'tileheight':16,"
              "'tileproperties':{'1':{'collides':'true'},'3':{'walkable':true},'4':{'id':'x'}},"
              "'tiles':{'2':{'type':'wall'},'3':{'type':'wall'},'4':{'type':'wall'}}}]}");
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    assert_string_equal(board_after(scratch_file("old.json", text), ""), "p##.##/");
}

static void the_hero_starts_in_the_largest_open_area(void **state) {
    (void)state;
    assert_string_equal(board_after(save_walk(9, 1, "1,1,1,2,1,2,1,1,0", ""), ""), "..p#.#.../");
    assert_string_equal(board_after(save_walk(3, 1, "2,2,2", ""), ""), "#p#/");
}

static Image shot_after(const char *map, const char *moves) {
    assert_string_equal(TESELA("shot", map, "--moves", moves, "-o", scratch_path("shot.png")).err,
                        "");
    return load_image(scratch_path("shot.png"));
}

// How many pixels of the screen are not the sheet's, seen from (left, top).
static uint32_t count_covered(Image screen, Image sheet, uint32_t left, uint32_t top) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < screen.width * screen.height; i++) {
        count +=
            screen.pixels[i] != pixel_at(sheet, left + i % screen.width, top + i / screen.width);
    }
    return count;
}

static void the_camera_follows_the_hero_over_the_scenery(void **state) {
    (void)state;
    const Image sheet = noise(20 * 16, 12 * 16, 1, 12);
    const char *map = save_map(20, 12, 16,
                               TEXT("%s%s%s", tileset_xml(sheet, 16, ""),
                                    layer_xml("", 20, 12, counting_csv(240), ""), start_at(0, 0)));
    assert_in_range(count_covered(shot_after(map, ""), sheet, 0, 0), 100, 256);
    assert_in_range(count_covered(shot_after(map, "rrrrrrrrrdddddd"), sheet, 32, 24), 100, 256);
    assert_in_range(count_covered(shot_after(map, "rrrrrrrrrrrrrrrrrrrddddddddddd"), sheet, 80, 32),
                    100, 256);
}

static void the_hero_faces_the_way_that_he_goes_at_any_tile_size(void **state) {
    (void)state;
    static const uint32_t SIDES[] = {5, 8, 12, 16, 24, 32, 48};
    for (size_t i = 0; i < COUNT(SIDES); i++) {
        const uint32_t side = SIDES[i];
        const char *map = save_map(1, 1, side,
                                   TEXT("%s%s", tileset_xml(plain_tiles(side, 1), side, ""),
                                        layer_xml("", 1, 1, "1", "")));
        const Image down = shot_after(map, "d");
        assert_int_equal(pixel_at(down, (240 + side) / 2 - 1, (160 - side) / 2), exact_colour(1));
        assert_true(count_covered(shot_after(map, "l"), down, 0, 0) > 0);
    }
}

static void every_verb_takes_a_map(void **state) {
    (void)state;
    const char *map = save_walk(3, 1, "1,1,2", "");
    assert_int_equal(TESELA("check", map).status, 0);
    assert_int_equal(TESELA("build", map, "-o", scratch_path("walk.gba")).status, 0);
    assert_int_equal(TESELA("build", map, "-o", scratch_path("walk.html")).status, 0);
    assert_contains(TESELA("solve", map, "--json").out, "unsolvable");
    assert_int_equal(TESELA("check", scratch_file("odd (1).txt", read_file(map, NULL))).status, 0);
    assert_contains(TESELA("check", save_map(2, 2, 37, "")).err, "do not divide into squares");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_properties_and_shapes_block_the_way),
        cmocka_unit_test(layers_and_objects_block_the_way_and_bridges_open_it),
        cmocka_unit_test(walls_block_where_their_layer_draws_them),
        cmocka_unit_test(a_large_tile_blocks_where_its_shape_is),
        cmocka_unit_test(json_from_before_tiled_1_2_keeps_its_meaning),
        cmocka_unit_test(the_hero_starts_in_the_largest_open_area),
        cmocka_unit_test(the_camera_follows_the_hero_over_the_scenery),
        cmocka_unit_test(the_hero_faces_the_way_that_he_goes_at_any_tile_size),
        cmocka_unit_test(every_verb_takes_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
