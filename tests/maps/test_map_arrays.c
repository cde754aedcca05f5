// The C that `tesela tiles` writes for the samples, compiled, and read as the hardware would.
#include <string.h>

#include "samples.h"
#include "tests/maps/fixtures.h"

static uint32_t index_at(const TeselaRoom *room, const uint32_t *characters, uint32_t layer,
                         uint32_t x, uint32_t y) {
    const uint32_t across = room->metatile_columns;
    const uint32_t down = room->metatile_rows;
    const uint32_t metatile =
        room->layers[layer].metatiles[y / 8 / down * room->columns + x / 8 / across];
    const uint32_t entry =
        room->metatiles[(metatile * down + y / 8 % down) * across + x / 8 % across];
    const uint32_t pixel = (entry & 0x3FF) * 64 + (y % 8 ^ (entry & 0x800 ? 7 : 0)) * 8 +
                           (x % 8 ^ (entry & 0x400 ? 7 : 0));
    const uint32_t bit = pixel * room->bits_per_pixel;
    const uint32_t index = characters[bit / 32] >> bit % 32 & ((1U << room->bits_per_pixel) - 1);
    return index && room->bits_per_pixel == 4 ? (entry >> 12) * 16 + index : index;
}

// At 5 bits a channel, with 0xFF for its alpha; or 0.
static uint32_t colour_at(const TeselaRoom *room, const uint32_t *characters, uint32_t x,
                          uint32_t y) {
    for (uint32_t layer = room->layer_count; layer--;) {
        const uint32_t index = index_at(room, characters, layer, x, y);
        assert_true(index < room->colour_count);
        if (index) {
            const uint32_t colour = room->palette[index];
            return 0xFF000000 | (colour & 31) << 19 | (colour >> 5 & 31) << 11 | colour >> 10 << 3;
        }
    }
    return 0;
}

static void the_arrays_draw_the_preview(void **state) {
    (void)state;
    const Image preview = load_image(BUILT "/samples.png");
    uint32_t top = 0;
    for (uint32_t i = 0; i < SAMPLES_COUNT; i++) {
        const TeselaRoom *room = samples_list[i];
        for (uint32_t j = 0; j < room->width * room->height; j++) {
            const uint32_t x = j % room->width;
            const uint32_t y = j / room->width;
            assert_int_equal(colour_at(room, room->characters, x, y),
                             pixel_at(preview, x, top + y) & 0xFFF8F8F8);
        }
        top += room->height;
    }
    assert_int_equal(top, preview.height);
    assert_int_equal(samples_pond.bits_per_pixel, 4);
    assert_int_equal(samples_2nd_room.bits_per_pixel, 8);
    assert_int_equal(samples_pond.palette[0], 31);
}

static void an_animation_replaces_characters(void **state) {
    (void)state;
    const Image sheet = load_image(SAMPLES "/pond.png");
    const TeselaRoom *room = &samples_pond;
    const TeselaAnimation *water = room->animations;
    assert_int_equal(room->animation_count, 1);
    assert_int_equal(water->frame_count, 2);
    assert_int_equal(water->frames[0].end_ms, 200);
    assert_int_equal(water->frames[1].end_ms, 500);
    uint32_t *memory = arena_copy(test_arena(), room->characters, room->character_count * 32U);
    for (uint32_t frame = 0; frame < 2; frame++) {
        memcpy(memory + water->first_character * 8, water->frames[frame].characters,
               water->character_count * 32U);
        for (uint32_t i = 0; i < 256; i++) {
            const uint32_t expected =
                pixel_at(sheet, 16 + frame * 16 + i % 16, i / 16) & 0xFFF8F8F8;
            assert_int_equal(colour_at(room, memory, 16 + i % 16, 16 + i / 16), expected);
            assert_int_equal(colour_at(room, memory, 32 + i % 16, 31 - i / 16), expected);
        }
    }
}

static void names_objects_and_walls_come_through(void **state) {
    (void)state;
    const TeselaRoom *room = &samples_pond;
    assert_string_equal(samples_2nd_room.name, "2nd-room");
    assert_string_equal(room->layers[1].name, "\"}; */ caf\xC3\xA9?\?/\n%s\\");
    assert_true(!room->layers[0].is_over && room->layers[1].is_over);
    assert_int_equal(room->object_count, 2);
    const TeselaObject *door = room->objects;
    assert_string_equal(TEXT("%s %s %d,%d %dx%d", door->name, door->class_name, door->x, door->y,
                             door->width, door->height),
                        "door exit 48,16 16x8");
    assert_int_equal(samples_2nd_room.objects[0].y, 0);
    assert_int_equal(room->solid[0] | room->solid[1] << 8, 1 << 0 | 1 << 5 | 1 << 6 | 1 << 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arrays_draw_the_preview),
        cmocka_unit_test(an_animation_replaces_characters),
        cmocka_unit_test(names_objects_and_walls_come_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
