// tesela shot -o run.gif, decoded again and held to the tests' console.
#include <gif_lib.h>
#include <string.h>

#include "format/art.h"
#include "tests/desktop/endless.h"
#include "tests/play/console.h"

enum {
    WIDTH = 240,
    PIXELS = WIDTH * 160,
};

typedef struct {
    uint32_t count;
    uint32_t **frames; // 0xRRGGBB
    int32_t *delays;   // in hundredths of a second
    size_t bytes;
} Film;

static int32_t apply_frame(GifFileType *file, int index, uint32_t *pixels) {
    const SavedImage *image = &file->SavedImages[index];
    const GifImageDesc *box = &image->ImageDesc;
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(file, index, &control), GIF_OK);
    for (int32_t i = 0; i < box->Width * box->Height; i++) {
        const GifColorType colour = file->SColorMap->Colors[image->RasterBits[i]];
        if (image->RasterBits[i] != control.TransparentColor) {
            pixels[(box->Top + i / box->Width) * WIDTH + box->Left + i % box->Width] =
                (uint32_t)(colour.Red << 16 | colour.Green << 8 | colour.Blue);
        }
    }
    return control.DelayTime;
}

static Film record(Recipe recipe, const char *moves) {
    const char *path = scratch_path("run.gif");
    const char *game = scratch_file("game.txt", recipe_source(recipe));
    assert_int_equal(TESELA("shot", game, "--moves", moves, "-o", path).status, 0);
    GifFileType *file = DGifOpenFileName(path, NULL);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->SWidth * file->SHeight, PIXELS);
    Film film = {(uint32_t)file->ImageCount, ARENA_NEW(test_arena(), uint32_t *, file->ImageCount),
                 ARENA_NEW(test_arena(), int32_t, file->ImageCount), 0};
    uint32_t *pixels = ARENA_NEW(test_arena(), uint32_t, PIXELS);
    for (int i = 0; i < file->ImageCount; i++) {
        film.delays[i] = apply_frame(file, i, pixels);
        film.frames[i] = arena_copy(test_arena(), pixels, PIXELS * sizeof *pixels);
    }
    DGifCloseFile(file, NULL);
    read_file(path, &film.bytes);
    return film;
}

static void assert_frame(const Film *film, uint32_t index, Console *console) {
    const Pack *pack = console->cartridge->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const uint8_t *indexes = picture(console);
    assert_true(index < film->count);
    for (uint32_t i = 0; i < PIXELS; i++) {
        assert_int_equal(film->frames[index][i], palette[indexes[i]]);
    }
}

// One frame for each button, after the first.
static void assert_frames(const Film *film, Recipe recipe, const char *buttons) {
    Console *console = switch_on_in_level(recipe);
    assert_int_equal(film->count, strlen(buttons) + 1);
    assert_frame(film, 0, console);
    for (uint32_t i = 0; buttons[i]; i++) {
        tap(console, (char[]){buttons[i], '\0'});
        assert_frame(film, i + 1, console);
    }
}

static void every_move_and_message_is_a_frame_until_the_win(void **state) {
    (void)state;
    const Recipe recipe = {.rules = "[ > Player | Sign ] -> message A sign",
                           .levels = "P*..\n.S.G\n\nPG"};
    const Film film = record(recipe, "rzrsdrrrllll");
    assert_frames(&film, recipe, "rzrsdrxrr");
    assert_int_equal(film.delays[1], 20);
    assert_true(film.delays[6] >= 100);
    assert_true(film.delays[film.count - 1] >= 200);
    assert_true(film.bytes < 8000);
}

static void again_turns_keep_the_games_pace(void **state) {
    (void)state;
    const Recipe recipe = {.prelude = "again_interval 0.1",
                           .rules = "down [ stationary Crate | no Crate ] -> [ > Crate | ] again",
                           .levels = "P.*\n...\n...\nG.."};
    const Film film = record(recipe, "r");
    assert_int_equal(film.count, 4);
    assert_int_equal(film.delays[1], 10);
    assert_int_equal(film.delays[2], 10);
    Console *console = switch_on_in_level(recipe);
    tap(console, "r.");
    assert_frame(&film, 3, console);
}

static void a_tween_is_filmed_frame_by_frame(void **state) {
    (void)state;
    const Recipe recipe = {.prelude = "tween_length 0.1", .levels = "P..G"};
    const Film film = record(recipe, "r");
    assert_in_range(film.count, 6, 7);
    assert_int_equal(film.delays[2], 2);
    Console *console = switch_on_in_level(recipe);
    tap(console, "r.");
    assert_frame(&film, film.count - 1, console);
}

static void real_time_passes_only_at_ticks_and_no_move_is_throttled(void **state) {
    (void)state;
    Recipe recipe = {.prelude = "realtime_interval 0.3\nthrottle_movement",
                     .rules = "[ stationary Player ] [ Crate ] -> [ Player ] [ right Crate ]",
                     .levels = "P...G\n*...."};
    const Film film = record(recipe, "rrtt");
    assert_int_equal(film.delays[3], 30);
    recipe.prelude = "";
    recipe.rules = "[ action Player ] [ Crate ] -> [ Player ] [ right Crate ]";
    assert_frames(&film, recipe, "rrxx");
}

static void endless_games_give_a_film_that_ends(void **state) {
    (void)state;
    const Recipe blinking = {.rules = "[ Heart ] -> [ Goal ]\n[ Sign ] -> [ Heart ]\n"
                                      "[ Goal ] -> [ Sign ] again\n[ Heart ] -> again",
                             .levels = "P.H"};
    assert_in_range(record(blinking, "r").count, 100, 400);
    const Recipe looping = {.rules = ENDLESS_RULE, .levels = ".PS...\n......"};
    const Film film = record(looping, "rl");
    assert_frames(&film, looping, "l");
}

static void a_full_palette_leaves_no_colour_for_transparency(void **state) {
    (void)state;
    Recipe recipe = {.objects = "", .layers = "", .levels = "P..G"};
    for (uint32_t i = 0; i < 300; i++) {
        recipe.objects = arena_format(test_arena(), "%sTint%u\n#%06x\n\n", recipe.objects, i,
                                      i * 55511 % 0x1000000);
        recipe.layers = arena_format(test_arena(), "%s Tint%u", recipe.layers, i);
    }
    assert_int_equal(pack_art(cartridge_make(recipe)->pack)->palette.count, PACK_MAX_COLOURS);
    const Film film = record(recipe, "rr");
    assert_frames(&film, recipe, "rr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_move_and_message_is_a_frame_until_the_win),
        cmocka_unit_test(again_turns_keep_the_games_pace),
        cmocka_unit_test(a_tween_is_filmed_frame_by_frame),
        cmocka_unit_test(real_time_passes_only_at_ticks_and_no_move_is_throttled),
        cmocka_unit_test(endless_games_give_a_film_that_ends),
        cmocka_unit_test(a_full_palette_leaves_no_colour_for_transparency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
