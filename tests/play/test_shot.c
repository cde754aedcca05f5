// tesela shot shows what a console shows.
#include <png.h>

#include "format/art.h"
#include "tests/play/touch_screen.h"

static void assert_screen_equals(const uint32_t *colours, const HostGame *host,
                                 const uint8_t *pixels) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    for (int32_t i = 0; i < host->canvas.width * host->canvas.height; i++) {
        assert_int_equal(colours[i], 0xFF000000 | palette[pixels[i]]);
    }
}

static void assert_shot_equals(const char *path, HostGame *host) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_int_equal(image.width, host->is_dual ? 256 : 240);
    assert_int_equal(image.height, host->is_dual ? 384 : 160);
    image.format = PNG_FORMAT_BGRA;
    uint32_t *colours = ARENA_NEW(test_arena(), uint32_t, (size_t)image.width * image.height);
    assert_true(png_image_finish_read(&image, NULL, colours, 0, NULL));
    assert_screen_equals(colours, host, picture(host));
    if (host->is_dual) {
        assert_screen_equals(colours + (size_t)256 * 192, host, lower_picture(host));
    }
}

// The console gets `buttons`, and shot gets `moves`.
static void compare(PlayGameSpec spec, const char *moves, const char *buttons) {
    const char *game = scratch_file("game.txt", play_game_source(spec));
    const char *out = scratch_path("out.png");
    const char *level = arena_format(test_arena(), "%u", spec.start_level);
    assert_int_equal(TESELA("shot", game, "--level", level, "--moves", moves, "-o", out).status, 0);
    HostGame *host = host_start(compile_play_game(spec), NULL);
    tap(host, buttons);
    assert_shot_equals(out, host);
}

static void messages_close_and_a_win_stops_the_moves(void **state) {
    (void)state;
    const PlayGameSpec spec = {
        .rules = "late [ Player Sign ] -> message Hi",
        .levels = "PG\n\nmessage Two\n\nPS*.G.",
        .start_level = 2,
    };
    compare(spec, "", "");
    compare(spec, "rrrrllll", "rxrrr");
}

static void the_ds_has_both_its_screens(void **state) {
    (void)state;
    const PlayGameSpec spec = {.prelude = "status_line\nstep_counter",
                               .rules = "late [ Player Sign ] -> message Hi",
                               .levels = "PG\n\nsection Yard\nmove_limit 5\nPS*...G",
                               .start_level = 2};
    const char *game = scratch_file("game.txt", play_game_source(spec));
    const char *out = scratch_path("out.png");
    assert_int_equal(
        TESELA("shot", game, "--level", "2", "--moves", "rrrz", "--target", "nds", "-o", out)
            .status,
        0);
    HostGame *host = host_start_dual(compile_play_game(spec), NULL);
    tap(host, "rxrrz");
    assert_shot_equals(out, host);

    out = scratch_path("out.gif");
    assert_int_equal(
        TESELA("shot", game, "--level", "2", "--moves", "rr", "--target", "nds", "-o", out).status,
        0);
    assert_memory_equal(read_file(out, NULL), "GIF89a\x00\x01\x80\x01", 10);
}

static void chance_is_seeded_alike(void **state) {
    (void)state;
    compare((PlayGameSpec){.rules = "random [ no Player no Crate ] -> [ Crate ]",
                           .levels = open_level(12, 9, 0, 0),
                           .start_level = 1},
            "rdrdzx", "rdrdzx");
}

// The opening chain carries the player east and back, so the camera's place shows its history.
static void the_camera_has_the_same_history(void **state) {
    (void)state;
    char *level = (char *)open_level(120, 70, 40, 30);
    level[30 * 121 + 40] = 'E';
    level[30 * 121 + 60] = '#';
    level[30 * 121 + 57] = 'H';
    level[33 * 121 + 55] = '*';
    const PlayGameSpec spec = {
        .prelude = "run_rules_on_level_start\nagain_interval 0",
        .objects = "East\nwhite\n\nWest\nwhite",
        .legend = "E = Player and East",
        .layers = "East, West",
        .rules = "right [ Player East | Wall ] -> [ Player West | Wall ]\n"
                 "[ Player West Heart ] -> [ Player ]\n"
                 "[ Player East ] -> [ right Player right East ] again\n"
                 "[ Player West ] -> [ left Player left West ] again",
        .levels = level,
        .start_level = 1,
    };
    compare(spec, "", ".");
    compare(spec, "dddddzzu", ".dddddzzu");
}

static void an_endless_chain_does_not_hang(void **state) {
    (void)state;
    const PlayGameSpec spec = {
        .rules = "[ Heart ] -> [ Goal ]\n[ Sign ] -> [ Heart ]\n[ Goal ] -> [ Sign ]\n"
                 "[ Player ] -> again",
        .levels = "P.#H",
        .start_level = 1,
    };
    compare(spec, "rz", "r.z");
}

static void wrong_usage_is_explained(void **state) {
    (void)state;
    const char *game = scratch_file("game.txt", play_game_source((PlayGameSpec){.levels = "P.G"}));
    CommandResult result = TESELA("shot", game, "-o", scratch_path("out.jpg"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, ".png");
    result = TESELA("shot", game, "--target", "snes", "-o", scratch_path("out.png"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "choose gba");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_close_and_a_win_stops_the_moves),
        cmocka_unit_test(the_ds_has_both_its_screens),
        cmocka_unit_test(chance_is_seeded_alike),
        cmocka_unit_test(the_camera_has_the_same_history),
        cmocka_unit_test(an_endless_chain_does_not_hang),
        cmocka_unit_test(wrong_usage_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
