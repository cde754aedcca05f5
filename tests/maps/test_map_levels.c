// `map FILE` in LEVELS: what is placed, and which pictures are kept.
#include <string.h>

#include "tests/maps/fixtures.h"

static const char CLASSES[] = "<tile id='0' type='Wall'/><tile id='1' class='crate'/>"
                              "<tile id='2' type='@'/><tile id='3' type='Fence'/>";

static const char *game_with(const char *prelude, const char *levels) {
    return scratch_file(
        "game.txt",
        TEXT("%s\nOBJECTS\nBackground .\n#0000ff\n\nWall #\n#ff0000\n\nCrate *\n#00ff00\n\n"
             "Goal o\n#ffff00\n\nFence f\ntransparent\n\nPlayer p\n#ffffff\n\nLEGEND\n"
             "@ = Crate and Goal\nm = Wall\na = Goal\nThing = Crate or Wall\nSOUNDS\n"
             "COLLISIONLAYERS\nBackground\nGoal\nPlayer, Wall, Crate, Fence\nRULES\n"
             "[ > Player | Crate ] -> [ > Player | > Crate ]\nWINCONDITIONS\nLEVELS\n%s\n",
             prelude, levels));
}

static const char *board_of(const char *levels) {
    const CommandResult result = TESELA("replay", game_with("", levels), "--json");
    if (result.status) {
        fail_msg("%s", result.err);
    }
    const char *board = strstr(result.out, "[[");
    return arena_string(test_arena(), board, (size_t)(strstr(board, "]]") - board));
}

static void save_level(uint32_t width, uint32_t height, const char *csv, const char *more) {
    save_map(width, height, 8,
             TEXT("%s%s%s", tileset_xml(plain_tiles(8, 6), 8, CLASSES),
                  layer_xml("", width, height, csv, ""), more));
}

static void save_objects(const char *objects) {
    save_level(5, 3, "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0",
               TEXT("<objectgroup>%s</objectgroup>", objects));
}

static void assert_level(const char *rows) {
    assert_string_equal(board_of("map map.tmx"), board_of(rows));
}

static void classes_of_tiles_place_objects(void **state) {
    (void)state;
    save_level(4, 2, TEXT("1,%u,3,0,0,2,4,1", 2 | FLIP_X | FLIP_DIAGONAL),
               layer_xml("visible='0'", 4, 2, "1,1,1,1,1,1,1,1", ""));
    assert_level("#*@.\n.*f#");
}

static void objects_place_in_the_cells_that_they_cover(void **state) {
    (void)state;
    save_objects("<object type='player' x='15.9' y='8'><point/></object>"
                 "<object class='wall' x='16' y='-1' width='25' height='16.5'/>"
                 "<object type='goal' x='1' y='17' width='2' height='2'/>"
                 "<object type='goal' x='0' y='0' visible='0'/><object name='a note' x='0' y='0'/>"
                 "<object gid='2147483650' x='33' y='23' width='8' height='8'/>"
                 "<object gid='2' type='fence' x='8' y='16' width='8' height='8' rotation='90'/>");
    assert_level("..###\n.p###\nof..*");
    save_objects("<object type='wall' x='0' y='0'><polygon points='0,0 26,0 0,26'/></object>"
                 "<object type='goal' x='36' y='4'><polyline points='0,0 0,16 -16,16'/></object>");
    assert_level("###.o\n##..o\n#.ooo");
    save_objects("<object type='wall' x='0' y='0' width='40' height='24'><ellipse/></object>");
    assert_level(".###.\n#####\n.###.");
}

static void templates_give_what_their_objects_leave_out(void **state) {
    (void)state;
    scratch_file("own.tsx", "<tileset><tile id='2' type='crate'/></tileset>");
    scratch_file("box.tx", "<template><tileset firstgid='5' source='own.tsx'/>"
                           "<object gid='7' width='8' height='8'/></template>");
    scratch_file("hero.tj",
                 "{\"object\":{\"type\":\"player\",\"point\":true},\"type\":\"template\"}");
    save_objects("<object template='box.tx' x='0' y='8'/><object template='hero.tj' x='9' y='9'/>"
                 "<object template='box.tx' gid='1' x='32' y='24'/>");
    assert_level("*....\n.p...\n....#");
}

static void an_infinite_map_is_cut_to_its_tiles(void **state) {
    (void)state;
    scratch_file(
        "map.tmx",
        TEXT("<map infinite='1' tilewidth='8' tileheight='8'>%s<layer><data encoding='csv'>"
             "<chunk x='-4' y='-1' width='4' height='2'>0,1,0,0,0,0,0,2</chunk></data></layer>"
             "<objectgroup><object type='p' x='-12' y='4'/></objectgroup></map>",
             tileset_xml(plain_tiles(8, 6), 8, CLASSES)));
    assert_level("#..\n.p*");
}

static const char *check_errors(int32_t status) {
    const CommandResult result = TESELA("check", game_with("", "map map.tmx"));
    assert_int_equal(result.status, status);
    return result.err;
}

static void mistakes_are_reported_in_the_map(void **state) {
    (void)state;
    save_objects("\n<object type='Crat' x='1' y='1'/>");
    assert_contains(check_errors(1),
                    "map.tmx:5:1: error: class 'Crat' names no object of the game");
    assert_contains(check_errors(1), "did you mean 'Crate'?");
    save_objects("<object type='thing' x='1' y='1'/>");
    assert_contains(check_errors(1), "class 'thing' is defined with 'or'");
    save_objects("<object type='wall' x='9' y='1'/><object type='crate' x='9' y='1'/>");
    assert_contains(check_errors(0), "'crate' replaces 'wall' in cell 1,0");
    save_objects("<object type='wall' x='-9' y='1'/>");
    assert_contains(check_errors(0), "outside the map");
    save_level(2, 1, "1,5", "");
    assert_contains(check_errors(0), "add 'sprite_size 8' to the prelude");
    assert_contains(TESELA("check", game_with("", "map gone.tmx")).err, "cannot read 'gone.tmx'");
}

static void a_row_that_spells_map_is_still_a_row(void **state) {
    (void)state;
    assert_string_equal(board_of("map\n..."), board_of("#op\n..."));
    assert_string_equal(board_of("...\nmap map.tmx"), board_of("...\n#op"));
    save_level(2, 1, "1,2", "");
    const CommandResult result =
        TESELA("check", game_with("", "....p\nmap map.tmx\nMAP map.tmx (again)\np.."), "--json");
    assert_int_equal(json_integer_value(json_object_get(result.json, "levels")), 4);
}

// The colour of each cell of a level of 6x1, which is in the middle of the screen.
static void assert_cells(const char *moves, const uint32_t *colours) {
    const char *path = scratch_path("shot.png");
    const CommandResult result =
        TESELA("shot", game_with("sprite_size 8", "map map.tmx"), "--moves", moves, "-o", path);
    assert_string_equal(result.err, "");
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(pixel_at(load_image(path), 96 + i * 8, 76), colours[i]);
    }
}

static void a_tile_keeps_its_picture_unless_the_game_draws_it(void **state) {
    (void)state;
    const uint32_t blue = 0xFF0000FF;
    const uint32_t green = 0xFF00FF00;
    const uint32_t white = 0xFFFFFFFF;
    const char *hero = "<objectgroup><object type='p' x='1' y='1'/></objectgroup>";
    save_level(6, 1, "5,2,0,6,4,1", hero);
    assert_cells("",
                 (uint32_t[]){white, green, blue, exact_colour(6), exact_colour(4), 0xFFFF0000});
    assert_cells("rrr",
                 (uint32_t[]){exact_colour(5), blue, white, green, exact_colour(4), 0xFFFF0000});
}

static void a_layer_can_go_over_the_objects_or_be_left_out(void **state) {
    (void)state;
    const char *over = layer_xml("", 6, 1, "6,0,0,0,0,0", property_xml("Over", "true"));
    const char *marks = layer_xml("", 6, 1, "0,0,0,4,6,0", property_xml("scenery", "false"));
    save_level(6, 1, "5,5,5,5,5,5",
               TEXT("%s%s<objectgroup><object type='p' x='1' y='1'/></objectgroup>", over, marks));
    const uint32_t ground = exact_colour(5);
    assert_cells("", (uint32_t[]){exact_colour(6), ground, ground, ground, ground, ground});
    assert_cells("rrrr", (uint32_t[]){exact_colour(6), ground, 0xFFFFFFFF, ground, ground, ground});
}

static void a_name_in_the_place_of_a_class_is_warned_of(void **state) {
    (void)state;
    save_objects("<object name='Player' x='1' y='1'/>");
    assert_contains(TESELA("check", game_with("", "map map.tmx")).err, "'Player' is only its name");
    save_objects("<object name='note' x='1' y='1'/><object name='Wall' type='p' x='1' y='1'/>");
    assert_null(strstr(TESELA("check", game_with("", "map map.tmx")).err, "only its name"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_of_tiles_place_objects),
        cmocka_unit_test(objects_place_in_the_cells_that_they_cover),
        cmocka_unit_test(templates_give_what_their_objects_leave_out),
        cmocka_unit_test(an_infinite_map_is_cut_to_its_tiles),
        cmocka_unit_test(mistakes_are_reported_in_the_map),
        cmocka_unit_test(a_row_that_spells_map_is_still_a_row),
        cmocka_unit_test(a_tile_keeps_its_picture_unless_the_game_draws_it),
        cmocka_unit_test(a_layer_can_go_over_the_objects_or_be_left_out),
        cmocka_unit_test(a_name_in_the_place_of_a_class_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
