// `tesela build` and `tesela shot` for the Arduino, without the machine.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/arduino.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

static CommandResult build(const char *game, const char *folder) {
    return TESELA("build", game, "--target", "arduino", "-o", scratch_path(folder));
}

static bool is_same(const char *name, const char *other_name) {
    size_t size = 0;
    size_t other_size = 0;
    const char *bytes = read_file(scratch_path(name), &size);
    const char *other = read_file(scratch_path(other_name), &other_size);
    return size == other_size && memcmp(bytes, other, size) == 0;
}

static uint32_t count_entries(const char *name) {
    DIR *folder = opendir(scratch_path(name));
    uint32_t count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    if (folder) {
        closedir(folder);
    }
    return count;
}

static void a_new_game_is_only_a_new_card(void **state) {
    (void)state;
    machine_build(sample_world_save((SampleWorld){0}), "first");
    machine_build(sample_world_save((SampleWorld){.side = 8}), "deep/down/second");
    assert_true(is_same("first/master.hex", "deep/down/second/master.hex"));
    assert_true(is_same("first/slave.hex", "deep/down/second/slave.hex"));
    assert_false(is_same("first/sd/WORLD.DAT", "deep/down/second/sd/WORLD.DAT"));
    Simulator *simulator = machine_open(scratch_path("first"));
    print_message("flash: master %u, slave %u bytes\n", simulator->master.chip.flash_used,
                  simulator->slave.chip.flash_used);
    assert_in_range(simulator->master.chip.flash_used, 1, ARDUINO_FLASH_BYTES);
    assert_in_range(simulator->slave.chip.flash_used, 1, ARDUINO_FLASH_BYTES);
    simulator_close(simulator);
}

static void other_files_stay_and_a_failed_build_changes_nothing(void **state) {
    (void)state;
    machine_build(sample_world_save((SampleWorld){0}), "kept");
    machine_build(scratch_path("game.txt"), "copy");
    scratch_file("kept/notes.txt", "mine");
    scratch_file("kept/sd/photo.jpg", "mine");
    machine_build(scratch_path("game.txt"), "kept");
    assert_int_equal(
        build(sample_world_save((SampleWorld){.rules = "[ Player ] -> [ ]"}), "kept").status, 3);

    assert_int_equal(remove(scratch_path("kept/sd/SONGS.DAT")), 0);
    assert_int_equal(mkdir(scratch_path("kept/sd/SONGS.DAT"), S_IRWXU), 0);
    const CommandResult blocked = build(sample_world_save((SampleWorld){.side = 8}), "kept");
    assert_int_equal(blocked.status, 1);
    assert_contains(blocked.err, "SONGS.DAT': it is a folder");
    assert_true(is_same("kept/sd/WORLD.DAT", "copy/sd/WORLD.DAT"));
    assert_true(is_same("kept/notes.txt", "kept/sd/photo.jpg"));
    assert_int_equal(count_entries("kept"), 4);
    assert_int_equal(count_entries("kept/sd"), 3);

    assert_int_equal(build(scratch_path("game.txt"), "game.txt").status, 1);
    assert_contains(read_file(scratch_path("game.txt"), NULL), "title Isle");
}

static void assert_does_not_fit(const char *game, const char *reason) {
    const CommandResult result = build(game, "refused");
    assert_contains(result.err, reason);
    assert_int_equal(result.status, 3);
    assert_int_equal(count_entries("refused"), 0);
    assert_int_equal(
        TESELA("shot", game, "--target", "arduino", "-o", scratch_path("no.png")).status, 3);
}

static void a_game_that_the_machine_cannot_run_is_refused(void **state) {
    (void)state;
    assert_int_equal(TESELA("new", scratch_path("puzzle")).status, 0);
    assert_does_not_fit(scratch_path("puzzle/game.txt"), "plays only worlds");
    assert_does_not_fit(sample_world_save((SampleWorld){.rules = "late [ Player ] -> [ ]"}),
                        "runs no rules");
    assert_does_not_fit(sample_world_save((SampleWorld){.wins = "no Player"}), "win conditions");
    assert_does_not_fit(sample_world_save((SampleWorld){.more_levels = "P"}), "has 2 levels");
}

// Its cells are random, which is the slowest kind of world to unpack.
static const char *save_desert(uint32_t side) {
    enum {
        TILES = 200,
        DIGITS = 4
    };
    char *csv = arena_alloc(test_arena(), (size_t)DIGITS * side * side + 1);
    char *end = csv;
    for (uint32_t i = 0; i < side * side; i++) {
        end += sprintf(end, "%s%u", i ? "," : "", 1 + scramble(i) % TILES);
    }
    return save_map(side, side, 8,
                    TEXT("%s%s", tileset_xml(plain_tiles(8, TILES), 8, ""),
                         layer_xml("name='ground'", side, side, csv, "")));
}

static void a_large_world_starts_in_time_or_brings_a_warning_or_is_refused(void **state) {
    (void)state;
    const char *map = save_desert(180);
    const CommandResult quiet = build(map, "large");
    print_message("%s", quiet.out);
    assert_string_equal(quiet.err, "");
    Simulator *simulator = machine_open(scratch_path("large"));
    print_message("starts in %.2f s\n",
                  await_picture(simulator, shot_of(map, ""), MAX_START_SECONDS));
    machine_close(simulator);
    assert_contains(build(save_desert(188), "large").err, "more than 3 seconds");
    assert_does_not_fit(save_desert(230), "more than there is");
}

static void a_map_or_a_world_is_a_game(void **state) {
    (void)state;
    sample_world_save((SampleWorld){0});
    static const char *const names[] = {"south.tmx", "isle.world"};
    for (uint32_t i = 0; i < COUNT(names); i++) {
        Simulator *simulator = machine_start(scratch_path(names[i]));
        tap_moves(simulator, "ru");
        assert_images_equal(screen_of(simulator), shot_of(scratch_path(names[i]), "ru"));
        assert_false(screen_is(simulator, shot_of(scratch_path(names[i]), "")));
        machine_close(simulator);
    }
}

// Both have the hero in the middle. A channel's 4 bits are at most 8 of 255 from the GBA's 5.
static void assert_is_like_the_gba(uint32_t side, const char *moves) {
    const char *game = sample_world_save((SampleWorld){.side = side});
    const Image small = shot_of(game, moves);
    assert_int_equal(TESELA("shot", game, "--moves", moves, "-o", scratch_path("gba.png")).status,
                     0);
    const Image large = load_image(scratch_path("gba.png"));
    for (uint32_t i = 0; i < ARDUINO_WIDTH * ARDUINO_HEIGHT; i++) {
        const uint32_t x =
            (i % ARDUINO_WIDTH * side + (large.width * 16 - ARDUINO_WIDTH * side) / 2);
        const uint32_t y =
            (i / ARDUINO_WIDTH * side + (large.height * 16 - ARDUINO_HEIGHT * side) / 2);
        const uint32_t theirs = pixel_at(large, x / ARDUINO_CELL_SIZE, y / ARDUINO_CELL_SIZE);
        for (uint32_t shift = 0; shift < 24; shift += 8) {
            const int32_t ours = (int32_t)(small.pixels[i] >> shift & 0xFF);
            assert_in_range(abs(ours - (int32_t)(theirs >> shift & 0xFF)), 0, 8);
        }
    }
}

static void the_shot_is_the_middle_of_the_gbas(void **state) {
    (void)state;
    assert_is_like_the_gba(16, TO_ROOF);
    assert_is_like_the_gba(16, TO_EAST);
    assert_is_like_the_gba(16, TO_HUT "l");
    assert_is_like_the_gba(16, TO_HUT "d");
    assert_is_like_the_gba(16, TO_HUT "dud");
    assert_is_like_the_gba(16, TO_CRATE "d");
    assert_is_like_the_gba(8, TO_ROOF);
}

static void merged_colours_bring_a_warning(void **state) {
    (void)state;
    assert_string_equal(build(sample_world_save((SampleWorld){.colours = 16}), "plain").err, "");
    const CommandResult gaudy = build(sample_world_save((SampleWorld){.colours = 40}), "gaudy");
    assert_int_equal(gaudy.status, 0);
    assert_contains(gaudy.err, "16 colours at most");
}

static void what_is_left_out_is_named(void **state) {
    (void)state;
    const CommandResult result =
        build(sample_world_save((SampleWorld){.prelude = "title_picture hero.png\nstep_counter",
                                              .opening = "picture hero.png\nmessage Dawn"}),
              "lacking");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "game: title picture, pictures over messages, status line\n");
    assert_contains(build(TESELA_SOURCE_DIR "/games/overworld/game.txt", "lacking").err,
                    "animation of tiles");
}

static void a_hero_of_several_objects_is_drawn_whole(void **state) {
    (void)state;
    sample_world_save((SampleWorld){0});
    const char *game = scratch_file(
        "hat.txt",
        "sprite_size 16\n\nOBJECTS\n\nBackground\nblack\n\nCrate\nred\n\nBody\n#0000ff\n\n"
        "Hat\n#00ff00\n\nLEGEND\n\nPlayer = Body and Hat\n\nSOUNDS\n\nCOLLISIONLAYERS\n\n"
        "Background\nBody, Crate\nHat\n\nRULES\n\nWINCONDITIONS\n\nLEVELS\n\nworld isle.world\n");
    assert_int_equal(pixel_at(shot_of(game, ""), ARDUINO_WIDTH / 2, ARDUINO_HEIGHT / 2),
                     0xFF00FF00);
}

static void the_shot_can_be_a_film_but_cannot_undo(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){0});
    const char *gif = scratch_path("walk.gif");
    assert_int_equal(TESELA("shot", game, "--target", "arduino", "--moves", "rf", "-o", gif).status,
                     0);
    assert_memory_equal(read_file(gif, NULL), "GIF89a\xA0\0\x80\0", 10);
    assert_int_equal(TESELA("shot", game, "--target", "arduino", "--moves", "z", "-o", gif).status,
                     2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_game_is_only_a_new_card),
        cmocka_unit_test(other_files_stay_and_a_failed_build_changes_nothing),
        cmocka_unit_test(a_game_that_the_machine_cannot_run_is_refused),
        cmocka_unit_test(a_large_world_starts_in_time_or_brings_a_warning_or_is_refused),
        cmocka_unit_test(a_map_or_a_world_is_a_game),
        cmocka_unit_test(the_shot_is_the_middle_of_the_gbas),
        cmocka_unit_test(merged_colours_bring_a_warning),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(a_hero_of_several_objects_is_drawn_whole),
        cmocka_unit_test(the_shot_can_be_a_film_but_cannot_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
