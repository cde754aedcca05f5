// Decodes the GIF that `tesela shot` writes, and compares it with the same game played on the host.
#include <gif_lib.h>
#include <string.h>

#include "format/art.h"
#include "tests/desktop/endless_rule.h"
#include "tests/play/host_game.h"

enum {
    WIDTH = 240,
    PIXELS = WIDTH * 160,
};

typedef struct {
    uint32_t count;
    uint32_t **frames; // 0xRRGGBB
    int32_t *delays;   // in hundredths of a second
    size_t bytes;
} DecodedGif;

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

static DecodedGif record(PlayGameSpec spec, const char *moves) {
    const char *path = scratch_path("run.gif");
    const char *game = scratch_file("game.txt", play_game_source(spec));
    assert_int_equal(TESELA("shot", game, "--moves", moves, "-o", path).status, 0);
    GifFileType *file = DGifOpenFileName(path, NULL);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->SWidth * file->SHeight, PIXELS);
    DecodedGif film = {(uint32_t)file->ImageCount,
                       ARENA_NEW(test_arena(), uint32_t *, file->ImageCount),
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

static void assert_frame(const DecodedGif *film, uint32_t index, HostGame *host) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const uint8_t *indexes = picture(host);
    assert_true(index < film->count);
    for (uint32_t i = 0; i < PIXELS; i++) {
        assert_int_equal(film->frames[index][i], palette[indexes[i]]);
    }
}

// One frame for each button, after the first.
static void assert_frames(const DecodedGif *film, PlayGameSpec spec, const char *buttons) {
    HostGame *host = host_start_in_level(spec);
    assert_int_equal(film->count, strlen(buttons) + 1);
    assert_frame(film, 0, host);
    for (uint32_t i = 0; buttons[i]; i++) {
        tap(host, (char[]){buttons[i], '\0'});
        assert_frame(film, i + 1, host);
    }
}

static void every_move_and_message_is_a_frame_until_the_win(void **state) {
    (void)state;
    const PlayGameSpec spec = {.rules = "[ > Player | Sign ] -> message A sign",
                               .levels = "P*..\n.S.G\n\nPG"};
    const DecodedGif film = record(spec, "rzrsdrrrllll");
    assert_frames(&film, spec, "rzrsdrxrr");
    assert_int_equal(film.delays[1], 20);
    assert_true(film.delays[6] >= 100);
    assert_true(film.delays[film.count - 1] >= 200);
    assert_true(film.bytes < 8000);
}

static void again_turns_keep_the_games_pace(void **state) {
    (void)state;
    const PlayGameSpec spec = {.prelude = "again_interval 0.1",
                               .rules =
                                   "down [ stationary Crate | no Crate ] -> [ > Crate | ] again",
                               .levels = "P.*\n...\n...\nG.."};
    const DecodedGif film = record(spec, "r");
    assert_int_equal(film.count, 4);
    assert_int_equal(film.delays[1], 10);
    assert_int_equal(film.delays[2], 10);
    HostGame *host = host_start_in_level(spec);
    tap(host, "r.");
    assert_frame(&film, 3, host);
}

static void a_tween_is_filmed_frame_by_frame(void **state) {
    (void)state;
    const PlayGameSpec spec = {.prelude = "tween_length 0.1", .levels = "P..G"};
    const DecodedGif film = record(spec, "r");
    assert_in_range(film.count, 6, 7);
    assert_int_equal(film.delays[2], 2);
    HostGame *host = host_start_in_level(spec);
    tap(host, "r.");
    assert_frame(&film, film.count - 1, host);
}

static void real_time_passes_only_at_ticks_and_no_move_is_throttled(void **state) {
    (void)state;
    PlayGameSpec spec = {.prelude = "realtime_interval 0.3\nthrottle_movement",
                         .rules = "[ stationary Player ] [ Crate ] -> [ Player ] [ right Crate ]",
                         .levels = "P...G\n*...."};
    const DecodedGif film = record(spec, "rrtt");
    assert_int_equal(film.delays[3], 30);
    spec.prelude = "";
    spec.rules = "[ action Player ] [ Crate ] -> [ Player ] [ right Crate ]";
    assert_frames(&film, spec, "rrxx");
}

static void endless_games_give_a_film_that_ends(void **state) {
    (void)state;
    const PlayGameSpec blinking = {.rules = "[ Heart ] -> [ Goal ]\n[ Sign ] -> [ Heart ]\n"
                                            "[ Goal ] -> [ Sign ] again\n[ Heart ] -> again",
                                   .levels = "P.H"};
    assert_in_range(record(blinking, "r").count, 100, 400);
    const PlayGameSpec looping = {.rules = ENDLESS_RULE, .levels = ".PS...\n......"};
    const DecodedGif film = record(looping, "rl");
    assert_frames(&film, looping, "l");
}

static void a_full_palette_leaves_no_colour_for_transparency(void **state) {
    (void)state;
    PlayGameSpec spec = {.objects = "", .layers = "", .levels = "P..G"};
    for (uint32_t i = 0; i < 300; i++) {
        spec.objects = arena_format(test_arena(), "%sTint%u\n#%06x\n\n", spec.objects, i,
                                    i * 55511 % 0x1000000);
        spec.layers = arena_format(test_arena(), "%s Tint%u", spec.layers, i);
    }
    assert_int_equal(pack_art(compile_play_game(spec)->pack)->palette.count, PACK_MAX_COLOURS);
    const DecodedGif film = record(spec, "rr");
    assert_frames(&film, spec, "rr");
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
