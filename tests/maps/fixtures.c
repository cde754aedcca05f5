#include "tests/maps/fixtures.h"

#include "src/assets/image/png/decode.h"
#include "src/assets/tiles/tiles.h"
#include "src/export/png.h"

uint32_t exact_colour(uint32_t number) {
    return 0xFF000000 | colour_from_hardware(number * 2531 % 32768);
}

uint32_t scramble(uint32_t number) {
    number = (number ^ number >> 15) * 0x2C1B3C6DU + 1;
    number = (number ^ number >> 12) * 0x297A2D39U;
    return number ^ number >> 15;
}

Image noise(uint32_t width, uint32_t height, uint32_t first, uint32_t colours) {
    const Image image = image_new(test_arena(), width, height);
    for (uint32_t i = 0; i < width * height; i++) {
        image.pixels[i] = exact_colour(first + scramble(i + first * 7919) % colours);
    }
    return image;
}

Image plain_tiles(uint32_t side, uint32_t count) {
    const Image image = image_new(test_arena(), side * count, side);
    for (uint32_t i = 0; i < image.width * side; i++) {
        image.pixels[i] = exact_colour(i % image.width / side + 1);
    }
    return image;
}

uint32_t pixel_at(Image image, uint32_t x, uint32_t y) {
    assert_true(x < image.width && y < image.height);
    return image_row(&image, y)[x];
}

void assert_images_equal(Image a, Image b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    for (uint32_t i = 0; i < a.width * a.height; i++) {
        if (a.pixels[i] != b.pixels[i]) {
            fail_msg("pixel %u,%u is %08x and %08x", i % a.width, i / a.width, a.pixels[i],
                     b.pixels[i]);
        }
    }
}

const char *save_image(const char *name, Image image) {
    Buffer png = {0};
    assert_true(png_encode_image(&image, &png));
    const char *path = scratch_bytes(name, png.bytes, png.size);
    buffer_free(&png);
    return path;
}

Image load_image(const char *path) {
    File file = {.path = path};
    file.bytes = (const uint8_t *)read_file(path, &file.size);
    Image image = {0};
    assert_null(image_from_png(&file, test_arena(), &image));
    return image;
}

const char *tileset_xml(Image sheet, uint32_t side, const char *inside) {
    save_image("sheet.png", sheet);
    return TEXT("<tileset firstgid='1' name='set' tilewidth='%u' tileheight='%u'>"
                "<image source='sheet.png'/>%s</tileset>\n",
                side, side, inside);
}

const char *layer_xml(const char *attributes, uint32_t width, uint32_t height, const char *csv,
                      const char *inside) {
    return TEXT("<layer %s width='%u' height='%u'>%s<data encoding='csv'>%s</data></layer>\n",
                attributes, width, height, inside, csv);
}

const char *property_xml(const char *name, const char *value) {
    return TEXT("<properties><property name='%s' type='bool' value='%s'/></properties>", name,
                value);
}

const char *save_map(uint32_t width, uint32_t height, uint32_t side, const char *inside) {
    return scratch_file("map.tmx", TEXT("<map orientation='orthogonal' width='%u' height='%u' "
                                        "tilewidth='%u' tileheight='%u'>\n%s</map>\n",
                                        width, height, side, side, inside));
}

const char *counting_csv(uint32_t count) {
    const char *csv = "1";
    for (uint32_t i = 2; i <= count; i++) {
        csv = TEXT("%s,%u", csv, i);
    }
    return csv;
}

CommandResult convert(const char *map) {
    return TESELA("tiles", map, "-o", scratch_path("out.c"), "--preview",
                  scratch_path("preview.png"));
}

Image preview_of(const char *map) {
    const CommandResult result = convert(map);
    if (result.status) {
        fail_msg("%s", result.err);
    }
    return load_image(scratch_path("preview.png"));
}

void assert_refused(const char *map, const char *message) {
    const CommandResult result = convert(map);
    assert_contains(result.err, message);
    assert_int_equal(result.status, 1);
}
