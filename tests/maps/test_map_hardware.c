// Characters, depths, palettes and their limits.
#include <unistd.h>

#include "tests/maps/fixtures.h"

static const char *map_of_sheet(Image sheet, uint32_t side) {
    const uint32_t columns = sheet.width / side;
    const uint32_t rows = sheet.height / side;
    return save_map(columns, rows, side,
                    TEXT("%s%s", tileset_xml(sheet, side, ""),
                         layer_xml("", columns, rows, counting_csv(columns * rows), "")));
}

static void assert_exact(Image sheet, const char *summary) {
    const CommandResult result = convert(map_of_sheet(sheet, 8));
    assert_string_equal(result.err, "");
    assert_contains(result.out, summary);
    assert_images_equal(load_image(scratch_path("preview.png")), sheet);
}

static uint32_t count_differences(Image a, Image b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a.width * a.height; i++) {
        count += a.pixels[i] != b.pixels[i];
    }
    return count;
}

static void mirror_images_share_characters_and_turned_ones_do_not(void **state) {
    (void)state;
    const char *tileset = tileset_xml(noise(16, 16, 1, 9), 16, "");
    const char *mirrored = TEXT("1,%u,%u,%u", 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_X | FLIP_Y);
    const char *turned = TEXT("1,1,%u,%u", 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X);
    assert_contains(
        convert(save_map(4, 1, 16, TEXT("%s%s", tileset, layer_xml("", 4, 1, mirrored, "")))).out,
        "5 metatiles, 5 characters of 4 bits");
    assert_contains(
        convert(save_map(4, 1, 16, TEXT("%s%s", tileset, layer_xml("", 4, 1, turned, "")))).out,
        "4 metatiles, 9 characters of 4 bits");
    const Image drawn_twice = noise(16, 8, 1, 9);
    for (uint32_t i = 0; i < 64; i++) {
        image_row(&drawn_twice, i / 8)[15 - i % 8] = pixel_at(drawn_twice, i % 8, i / 8);
    }
    assert_exact(drawn_twice, " 2 characters");
}

// Each character takes a few colours from one of 16 families of 14, and they all share a black.
static void sixteen_full_sub_palettes_are_found(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        const Image sheet = image_new(test_arena(), 256, 128);
        for (uint32_t i = 0; i < 256 * 128; i++) {
            const uint32_t character = seed * 512 + i / 256 / 8 * 32 + i % 256 / 8;
            const uint32_t pick = scramble(i) % (3 + character % 5);
            const uint32_t member = scramble(character * 8 + pick) % 14;
            sheet.pixels[i] = exact_colour(pick ? 1 + scramble(character) % 16 * 14 + member : 0);
        }
        assert_exact(sheet, "of 4 bits");
    }
}

// The art is drawn from 14 rows, as for the hardware, but those are picked from only 48 colours.
static void sub_palettes_that_share_colours_are_found(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        const Image sheet = image_new(test_arena(), 320, 200); // too much for 8 bits
        for (uint32_t i = 0; i < 320 * 200; i++) {
            const uint32_t character = seed * 1000 + i / 320 / 8 * 40 + i % 320 / 8;
            const uint32_t row = seed * 14 + scramble(character) % 14;
            const uint32_t member = scramble(character * 8 + scramble(i) % 6) % 15;
            sheet.pixels[i] = exact_colour(1 + scramble(row * 15 + member) % 48);
        }
        assert_exact(sheet, "of 4 bits");
    }
}

static void sixteen_colours_in_a_character_need_eight_bits(void **state) {
    (void)state;
    const Image sheet = noise(8, 8, 1, 15);
    for (uint32_t i = 0; i < 15; i++) {
        sheet.pixels[i] = exact_colour(1 + i);
    }
    assert_exact(sheet, "of 4 bits, 16 palette entries");
    sheet.pixels[63] = exact_colour(16);
    assert_exact(sheet, "of 8 bits, 17 palette entries");
    assert_exact(noise(128, 64, 1, 255), "of 8 bits, 256 palette entries");
}

static void a_colour_too_many_is_merged_and_reported(void **state) {
    (void)state;
    const Image sheet = noise(128, 64, 1, 255);
    image_row(&sheet, 20)[45] = exact_colour(7) ^ 0x08;
    const CommandResult result = convert(map_of_sheet(sheet, 8));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "warning: 1 of 256 colours is merged");
    assert_contains(result.err, TEXT("as #%06x in cell 5,2", exact_colour(7) & 0xFFFFFF));
    assert_int_equal(count_differences(load_image(scratch_path("preview.png")), sheet), 1);
}

static void colours_are_merged_where_eight_bits_would_not_fit(void **state) {
    (void)state;
    const Image sheet = noise(320, 200, 1, 15);
    for (uint32_t i = 0; i < 64; i++) {
        image_row(&sheet, 8 + i / 8)[16 + i % 8] = exact_colour(i ? 1 + i % 15 : 99);
    }
    const CommandResult result = convert(map_of_sheet(sheet, 8));
    assert_contains(result.out, "1001 characters of 4 bits");
    assert_contains(result.err, "1 of 16 colours is merged with the nearest, in 1 8x8 character:");
    assert_contains(result.err, "in cell 2,1");
    assert_in_range(count_differences(load_image(scratch_path("preview.png")), sheet), 1, 5);
}

static void a_photograph_still_converts(void **state) {
    (void)state;
    const CommandResult result = convert(map_of_sheet(noise(320, 200, 1, 3000), 8));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "of 3000 colours are merged");
}

static uint32_t count_marks(const char *path) {
    const Image picture = load_image(path);
    uint32_t marks = 0;
    for (uint32_t i = 0; i < picture.width * picture.height / 64; i++) {
        marks += pixel_at(picture, i * 8 % picture.width, i * 8 / picture.width * 8) == 0xFFFF2020;
    }
    return marks;
}

static void too_many_characters_are_refused_with_a_picture(void **state) {
    (void)state;
    assert_exact(noise(31 * 8, 33 * 8, 1, 4), "1024 characters");
    const char *map = map_of_sheet(noise(33 * 8, 32 * 8, 1, 4), 8);
    const CommandResult result = TESELA("tiles", map, "-o", scratch_path("full.c"));
    assert_int_equal(result.status, 3);
    assert_contains(result.err,
                    "needs 1057 different ones of 8x8 pixels, and there is room for 1024");
    assert_contains(result.err, "full.c.characters.png");
    assert_int_equal(count_marks(scratch_path("full.c.characters.png")), 33);
    assert_int_not_equal(access(scratch_path("full.c"), F_OK), 0);
    assert_int_equal(TESELA("build", map, "-o", scratch_path("full.gba")).status, 3);
    assert_int_equal(count_marks(scratch_path("full.gba.characters.png")), 33);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mirror_images_share_characters_and_turned_ones_do_not),
        cmocka_unit_test(sixteen_full_sub_palettes_are_found),
        cmocka_unit_test(sub_palettes_that_share_colours_are_found),
        cmocka_unit_test(sixteen_colours_in_a_character_need_eight_bits),
        cmocka_unit_test(a_colour_too_many_is_merged_and_reported),
        cmocka_unit_test(colours_are_merged_where_eight_bits_would_not_fit),
        cmocka_unit_test(a_photograph_still_converts),
        cmocka_unit_test(too_many_characters_are_refused_with_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
