// The same pixels, however the PNG was saved.
#include <png.h>
#include <stdio.h>

#include "src/assets/image/png/decode.h"
#include "tests/maps/fixtures.h"

enum {
    SIDE = 9,
    SHADES = 4, // of grey; the first is transparent
};

typedef struct {
    int type;
    int depth;
    int interlace;
} PngFormat;

static uint32_t shade_at(uint32_t x, uint32_t y) {
    return scramble(y * SIDE + x) % SHADES;
}

static void fill_row(PngFormat form, uint32_t y, uint8_t *row) {
    const bool is_indexed = form.type == PNG_COLOR_TYPE_PALETTE || form.depth < 8;
    const uint32_t colours = !is_indexed && form.type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    const uint32_t channels = colours + (form.type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
    const uint32_t bytes = form.depth == 16 ? 2 : 1;
    for (uint32_t i = 0; i < SIDE * channels * bytes; i++) {
        const uint32_t shade = shade_at(i / bytes / channels, y);
        const bool is_alpha = i / bytes % channels == colours;
        row[i] = (uint8_t)(is_indexed ? shade : is_alpha ? (shade ? 0xFF : 0) : shade * 0x55);
    }
}

static const char *save_as(PngFormat form, uint32_t side) {
    const png_color palette[] = {
        {9, 8, 7}, {0x55, 0x55, 0x55}, {0xAA, 0xAA, 0xAA}, {255, 255, 255}};
    FILE *file = fopen(scratch_path("form.png"), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, form.depth, form.type, form.interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (form.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, SHADES);
    }
    if (!(form.type & PNG_COLOR_MASK_ALPHA)) {
        png_set_tRNS(png, info, &(png_byte){0}, 1, &(png_color_16){0});
    }
    png_write_info(png, info);
    png_set_packing(png);
    if (side == SIDE) {
        for (uint32_t y = 0, rows = SIDE * (uint32_t)png_set_interlace_handling(png); y < rows;
             y++) {
            uint8_t row[SIDE * 8];
            fill_row(form, y % SIDE, row);
            png_write_row(png, row);
        }
    } else {
        png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    }
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return scratch_path("form.png");
}

static void every_form_gives_the_same_pixels(void **state) {
    (void)state;
    static const int KINDS[][2] = {
        {PNG_COLOR_TYPE_PALETTE, 2},    {PNG_COLOR_TYPE_PALETTE, 8},     {PNG_COLOR_TYPE_GRAY, 2},
        {PNG_COLOR_TYPE_GRAY, 8},       {PNG_COLOR_TYPE_GRAY, 16},       {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},       {PNG_COLOR_TYPE_RGBA, 8},        {PNG_COLOR_TYPE_RGBA, 16},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16},
    };
    const Image expected = image_new(test_arena(), SIDE, SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t shade = shade_at(i % SIDE, i / SIDE);
        expected.pixels[i] = shade ? 0xFF000000 | shade * 0x555555 : 0;
    }
    for (uint32_t i = 0; i < 2 * COUNT(KINDS); i++) {
        const PngFormat form = {KINDS[i / 2][0], KINDS[i / 2][1], (int)(i % 2)};
        assert_images_equal(load_image(save_as(form, SIDE)), expected);
    }
}

static const char *problem_with(const char *path, size_t most_bytes) {
    File file = {.path = path};
    file.bytes = (const uint8_t *)read_file(path, &file.size);
    file.size = file.size < most_bytes ? file.size : most_bytes;
    Image image;
    return image_from_png(&file, test_arena(), &image);
}

static void bad_files_are_refused(void **state) {
    (void)state;
    const PngFormat form = {PNG_COLOR_TYPE_RGB, 8, 0};
    assert_contains(problem_with(save_as(form, SIDE), 90), "cut short");
    assert_contains(problem_with(save_as(form, 100000), SIZE_MAX), "100000x100000 pixels");
    assert_contains(problem_with(scratch_file("a.png", "GIF89a, really"), SIZE_MAX), "not a PNG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_pixels),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
