// Sprites from PNG files.
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "tests/art/art_game.h"

enum {
    WIDTH = 4,
    HEIGHT = 4,
    CLEAR = 3,
};

// Four sprites of 2x2. The colours are red, green, one that gamma would change, and none.
static const uint8_t SHEET[HEIGHT][WIDTH] = {
    {0, 1, 1, 1}, {3, 0, 3, 2}, {2, 2, 0, 3}, {1, 0, 3, 3}};
static const png_color COLOURS[] = {{255, 0, 0}, {0, 255, 0}, {0x44, 0x88, 0xCC}, {9, 9, 9}};

typedef struct {
    int type;
    int depth;
    int interlace;
    bool has_gamma;
    uint8_t alpha; // of the pixels that show
} PngFormat;

static void fill_row(PngFormat form, const uint8_t *inks, uint8_t *out) {
    for (uint32_t x = 0; x < WIDTH; x++) {
        const png_color colour = COLOURS[inks[x]];
        const uint8_t samples[] = {colour.red, colour.green, colour.blue,
                                   inks[x] == CLEAR ? 0 : form.alpha};
        if (form.type == PNG_COLOR_TYPE_PALETTE) {
            *out++ = inks[x];
            continue;
        }
        for (uint32_t i = 0; i < (form.type == PNG_COLOR_TYPE_RGB ? 3U : 4U); i++) {
            *out++ = samples[i];
            if (form.depth == 16) {
                *out++ = samples[i];
            }
        }
    }
}

static void save_sheet(const char *name, PngFormat form) {
    FILE *file = fopen(scratch_path(name), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, form.depth, form.type, form.interlace, 0, 0);
    if (form.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, COLOURS, COUNT(COLOURS));
        png_set_tRNS(png, info, (const png_byte[]){255, 255, 255, 0}, COUNT(COLOURS), NULL);
    } else if (form.type == PNG_COLOR_TYPE_RGB) {
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){.red = 9, .green = 9, .blue = 9});
    }
    if (form.has_gamma) {
        png_set_gAMA(png, info, 1.0);
    }
    uint8_t bytes[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (uint32_t y = 0; y < HEIGHT; y++) {
        fill_row(form, SHEET[y], rows[y] = bytes[y]);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static const PngFormat USUAL = {PNG_COLOR_TYPE_RGBA, 8, PNG_INTERLACE_NONE, false, 255};

static const char *rom_of(const char *player, size_t *size) {
    const char *rom = scratch_path("game.gba");
    const char *game = write_art_game((ArtGameSpec){.prelude = "sprite_size 2", .player = player});
    const CommandResult result = TESELA("build", game, "-o", rom);
    assert_string_equal(result.err, "");
    return read_file(rom, size);
}

static void the_same_pixels_give_the_same_rom(void **state) {
    (void)state;
    const PngFormat forms[] = {
        USUAL,
        {PNG_COLOR_TYPE_RGBA, 16, PNG_INTERLACE_ADAM7, true, 255},
        {PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE, true, 255},
        {PNG_COLOR_TYPE_PALETTE, 2, PNG_INTERLACE_ADAM7, false, 255},
    };
    size_t size = 0;
    const char *typed =
        rom_of("#48c " RED " " GREEN "\n12\n.1\nframe:\n22\n.0\nfacing:left\n00\n21", &size);
    for (uint32_t i = 0; i < COUNT(forms); i++) {
        save_sheet("hero.png", forms[i]);
        size_t cut_size = 0;
        const char *cut =
            rom_of("image:hero.png 0,0 1,0\nfacing:left image:hero.png 0,1", &cut_size);
        assert_int_equal(cut_size, size);
        assert_memory_equal(cut, typed, size);
    }
}

static void with_no_cells_all_are_frames(void **state) {
    (void)state;
    save_sheet("hero.png", USUAL);
    size_t size = 0;
    const char *listed = rom_of("image:hero.png 0,0 1,0 0,1 1,1", &size);
    assert_memory_equal(rom_of("image:hero.png", NULL), listed, size);
}

static void names_may_have_spaces_and_cells_may_be_flipped(void **state) {
    (void)state;
    save_sheet("our hero.PNG", USUAL);
    save_sheet("hero (2).png", USUAL);
    const ArtGameSpec spec = {.prelude = "sprite_size 2",
                              .background = BLUE,
                              .player = "image:our hero.PNG 0,0 flip:right (looks left)",
                              .crate = "image: \"hero (2).png\" 1,1",
                              .level = "PC"};
    assert_string_equal(shot_letters(spec, "", 4, 2), "grrb/rbbb/");
}

static CommandResult check(const char *prelude, const char *player) {
    return TESELA("check", write_art_game((ArtGameSpec){.prelude = prelude, .player = player}));
}

static void faults_name_the_sheet_and_the_cause(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"sprite_size 2", "image:hero.png 0,0 2,0", "hold 2x2 sprites"},
        {"sprite_size 2", "image:hero.png 0,99999999999999999999", "has no cell"},
        {"sprite_size 2", "image:hero.png 1", "not a cell"},
        {"sprite_size 3", "image:hero.png", "not a whole number of 3x3"},
        {"", "image:hero.png 0,0", "hold 0x0 sprites"},
        {"", "image:absent.png", "cannot read 'absent.png'"},
        {"", "image:text.png", "text.png: "},
        {"", "image:", "needs the name"},
    };
    save_sheet("hero.png", USUAL);
    scratch_file("text.png", "no picture");
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        const CommandResult result = check(CASES[i][0], CASES[i][1]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, CASES[i][2]);
        assert_null(strstr(strstr(result.err, "error:") + 1, "error:"));
    }
}

static void half_transparency_is_rounded_with_a_warning(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = "sprite_size 2", .player = "image:hero.png 0,0"};
    PngFormat form = USUAL;
    form.alpha = 128;
    save_sheet("hero.png", form);
    assert_contains(check(spec.prelude, spec.player).err, "partly transparent");
    assert_string_equal(shot_letters(spec, "", 2, 2), "rg/.r/");
    form.alpha = 127;
    save_sheet("hero.png", form);
    assert_string_equal(shot_letters(spec, "", 2, 2), "../../");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_pixels_give_the_same_rom),
        cmocka_unit_test(with_no_cells_all_are_frames),
        cmocka_unit_test(names_may_have_spaces_and_cells_may_be_flipped),
        cmocka_unit_test(faults_name_the_sheet_and_the_cause),
        cmocka_unit_test(half_transparency_is_rounded_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
