// What Tiled would draw, against the preview.
#include "tests/maps/fixtures.h"

// Each flip of random tiles, by the rule in Tiled's manual, at sizes on and off the 8-pixel grid.
static void flips_are_right_at_any_size(void **state) {
    (void)state;
    static const uint32_t SIDES[] = {5, 8, 12, 16, 24, 32};
    for (size_t i = 0; i < COUNT(SIDES); i++) {
        const uint32_t side = SIDES[i];
        const Image sheet = noise(3 * side, side, 1, 12);
        const Image expected = image_new(test_arena(), 4 * side, 4 * side);
        const char *csv = "";
        for (uint32_t cell = 0; cell < 16; cell++) {
            const uint32_t number = (cell % 3 + 1) | cell % 8 << 29;
            csv = TEXT("%s%u,", csv, number);
            for (uint32_t j = 0; j < side * side; j++) {
                uint32_t x = number & FLIP_DIAGONAL ? j / side : j % side;
                uint32_t y = number & FLIP_DIAGONAL ? j % side : j / side;
                x = number & FLIP_X ? side - 1 - x : x;
                y = number & FLIP_Y ? side - 1 - y : y;
                image_row(&expected, cell / 4 * side + y)[cell % 4 * side + x] =
                    pixel_at(sheet, cell % 3 * side + j % side, j / side);
            }
        }
        const char *inside =
            TEXT("%s%s", tileset_xml(sheet, side, ""), layer_xml("", 4, 4, csv, ""));
        assert_images_equal(preview_of(save_map(4, 4, side, inside)), expected);
    }
}

static void margin_spacing_and_transparent_colour_are_obeyed(void **state) {
    (void)state;
    const Image sheet = noise(23, 23, 1, 5);
    save_image("gaps.png", sheet);
    const Image picture = preview_of(
        save_map(1, 1, 8,
                 TEXT("<tileset firstgid='1' tilewidth='8' tileheight='8' margin='2' spacing='3'>"
                      "<image source='gaps.png' trans='%06x'/></tileset>%s",
                      exact_colour(2) & 0xFFFFFF, layer_xml("", 1, 1, "4", ""))));
    for (uint32_t i = 0; i < 64; i++) {
        const uint32_t source = pixel_at(sheet, 13 + i % 8, 13 + i / 8);
        assert_int_equal(picture.pixels[i], source == exact_colour(2) ? 0 : source);
    }
}

// The cells of a map of 8-pixel plain tiles, as the digits of their tile numbers.
static const char *digits_of(const char *map) {
    const Image picture = preview_of(map);
    char *digits = arena_alloc(test_arena(), picture.width * picture.height / 64 + 1);
    for (uint32_t i = 0; i < picture.width * picture.height / 64; i++) {
        const uint32_t colour = pixel_at(picture, i * 8 % picture.width, i * 8 / picture.width * 8);
        digits[i] = colour ? '?' : '0';
        for (uint32_t number = 1; number <= 9; number++) {
            digits[i] = (char)(colour == exact_colour(number) ? '0' + (int)number : digits[i]);
        }
    }
    return digits;
}

static const char *strip(const char *layers) {
    return save_map(4, 1, 8, TEXT("%s%s", tileset_xml(plain_tiles(8, 9), 8, ""), layers));
}

static const char *row(const char *attributes, const char *csv) {
    return layer_xml(attributes, 4, 1, csv, "");
}

static void groups_pass_on_visibility_and_offsets(void **state) {
    (void)state;
    assert_string_equal(digits_of(strip(TEXT(
                            "%s%s<group visible='0'>%s</group><group offsetx='16'><group>%s</group>"
                            "</group>",
                            row("", "1,1,1,0"), row("visible='0'", "2,2,2,2"), row("", "3,3,3,3"),
                            row("offsetx='-8'", "4,0,0,5")))),
                        "14105");
}

static void a_room_grows_to_hold_a_layer_with_an_offset(void **state) {
    (void)state;
    const char *map =
        strip(TEXT("%s%s", row("", "1,1,1,1"), row("offsetx='-3' offsety='2'", "2,0,0,3")));
    const Image picture = preview_of(map);
    assert_int_equal(picture.width, 35);
    assert_int_equal(picture.height, 10);
    assert_int_equal(pixel_at(picture, 0, 1), 0);
    assert_int_equal(pixel_at(picture, 0, 9), exact_colour(2));
    assert_int_equal(pixel_at(picture, 34, 0), exact_colour(1));
    assert_contains(convert(map).out, "2 layers of 5x2");
    assert_contains(convert(map).out, "starts at Tiled's cell -1,0");
}

static void a_layer_that_is_not_drawn_widens_only_the_preview(void **state) {
    (void)state;
    const char *map = strip(TEXT("%s<objectgroup offsetx='-8'/>%s", row("", "1,2,3,4"),
                                 row("visible='0' offsetx='16'", "5,5,5,5")));
    assert_string_equal(digits_of(map), "0123400");
    assert_contains(convert(map).out, "1 layer of 4x1");
}

static void more_layers_than_the_hardware_has_are_flattened(void **state) {
    (void)state;
    const char *layers =
        TEXT("%s%s%s%s%s%s", row("name='a'", "1,1,1,1"), row("name='b'", "0,2,2,2"),
             row("name='c'", "0,0,3,3"), row("name='d'", "0,0,0,4"), row("name='e'", "0,0,0,5"),
             row("name='f'", "0,6,0,0"));
    assert_string_equal(digits_of(strip(layers)), "1635");
    assert_contains(read_file(scratch_path("out.c"), NULL), "{\"d+e+f\", room0Layer3, 0}");
}

static void large_tiles_overlap_in_the_render_order(void **state) {
    (void)state;
    save_image("wide.png", plain_tiles(16, 2));
    static const char *const ORDERS[][2] = {{"right-down", "122122"}, {"left-up", "112112"}};
    for (size_t i = 0; i < COUNT(ORDERS); i++) {
        const char *map = scratch_file(
            "order.tmx",
            TEXT("<map renderorder='%s' width='3' height='2' tilewidth='8' tileheight='8'><tileset "
                 "firstgid='1' tilewidth='16' tileheight='16'><image "
                 "source='wide.png'/></tileset>%s</map>",
                 ORDERS[i][0], layer_xml("", 3, 2, "0,0,0,1,2,0", "")));
        assert_string_equal(digits_of(map), ORDERS[i][1]);
    }
}

static void a_collection_has_an_image_or_a_part_for_each_tile(void **state) {
    (void)state;
    save_image("three.png", plain_tiles(8, 3));
    assert_string_equal(
        digits_of(save_map(
            4, 1, 8,
            TEXT("<tileset firstgid='1'><tileoffset x='8' y='0'/>"
                 "<tile id='0' x='16' y='0' width='8' height='8'><image source='three.png'/></tile>"
                 "<tile id='7'><image source='three.png'/></tile></tileset>%s",
                 row("", "1,8,0,0")))),
        "0312");
}

static void objects_and_images_are_drawn_only_when_asked(void **state) {
    (void)state;
    const char *objects = "<object gid='2147483650' x='8' y='8' width='16' height='8'/>";
    const char *ground = row("", "1,1,1,1");
    const char *asked = property_xml("scenery", "true");
    assert_string_equal(digits_of(strip(TEXT("%s<objectgroup>%s</objectgroup>", ground, objects))),
                        "1111");
    assert_string_equal(
        digits_of(strip(TEXT("%s<objectgroup>%s%s</objectgroup>", ground, asked, objects))),
        "1221");
    const char *image = "<image source='sheet.png'/></imagelayer>";
    assert_contains(convert(strip(TEXT("%s<imagelayer>%s", ground, image))).err,
                    "warning: this image layer is left out");
    assert_string_equal(
        digits_of(strip(TEXT("%s<imagelayer offsetx='8'>%s%s", ground, asked, image))), "11230");
}

static void translucent_layers_are_blended_with_what_is_beneath(void **state) {
    (void)state;
    const Image sheet = plain_tiles(8, 2);
    for (uint32_t i = 0; i < 128; i++) {
        sheet.pixels[i] = i % 16 < 8 ? 0xFF0000FF : 0xFFFFFFFF;
    }
    const Image picture =
        preview_of(save_map(4, 1, 8,
                            TEXT("%s%s%s", tileset_xml(sheet, 8, ""), row("", "1,2,1,0"),
                                 row("opacity='0.25' tintcolor='#ff0000'", "2,2,0,0"))));
    assert_int_equal(pixel_at(picture, 0, 0), 0xFF3900C6);
    assert_int_equal(pixel_at(picture, 8, 0), 0xFFFFC6C6);
    assert_int_equal(pixel_at(picture, 16, 0), 0xFF0000FF);
}

// The colours are from tmxrasterizer's picture of this map.
static void blends_are_rounded_as_in_tiled(void **state) {
    (void)state;
    static const uint32_t COLOURS[] = {0xFF2875C2, 0xFF3749CD, 0x90C87828};
    const Image sheet = plain_tiles(8, 3);
    for (uint32_t i = 0; i < sheet.width * sheet.height; i++) {
        sheet.pixels[i] = COLOURS[i % sheet.width / 8];
    }
    const char *layers = TEXT("%s%s%s", row("", "1,1,1,1"), row("opacity='0.49'", "2,3,2,0"),
                              row("tintcolor='#ff8040'", "0,0,3,3"));
    const Image picture =
        preview_of(save_map(4, 1, 8, TEXT("%s%s", tileset_xml(sheet, 8, ""), layers)));
    assert_int_equal(pixel_at(picture, 0, 0), 0xFF2963C6);
    assert_int_equal(pixel_at(picture, 8, 0), 0xFF52739C);
    assert_int_equal(pixel_at(picture, 16, 0), 0xFF945A6B);
    assert_int_equal(pixel_at(picture, 24, 0), 0xFF8C6363);
}

static void parallax_is_warned_of(void **state) {
    (void)state;
    assert_contains(convert(strip(row("parallaxx='0.5'", "1,1,1,1"))).err,
                    "map.tmx:3:1: warning: parallax is ignored");
    const char *undrawn = TEXT("%s<objectgroup parallaxx='0.5'/>", row("", "1,1,1,1"));
    assert_string_equal(convert(strip(undrawn)).err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_are_right_at_any_size),
        cmocka_unit_test(margin_spacing_and_transparent_colour_are_obeyed),
        cmocka_unit_test(groups_pass_on_visibility_and_offsets),
        cmocka_unit_test(a_room_grows_to_hold_a_layer_with_an_offset),
        cmocka_unit_test(a_layer_that_is_not_drawn_widens_only_the_preview),
        cmocka_unit_test(more_layers_than_the_hardware_has_are_flattened),
        cmocka_unit_test(large_tiles_overlap_in_the_render_order),
        cmocka_unit_test(a_collection_has_an_image_or_a_part_for_each_tile),
        cmocka_unit_test(objects_and_images_are_drawn_only_when_asked),
        cmocka_unit_test(translucent_layers_are_blended_with_what_is_beneath),
        cmocka_unit_test(blends_are_rounded_as_in_tiled),
        cmocka_unit_test(parallax_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
