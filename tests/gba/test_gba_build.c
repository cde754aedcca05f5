// `tesela build` and `on-gba`, as commands.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/emulated/crate_game.h"
#include "tests/support/command.h"

#define ON_GBA(...) run_program((const char *const[]){"on-gba", __VA_ARGS__, NULL})

static const uint8_t *build(const char *game, size_t *size) {
    const char *rom = scratch_path("game.gba");
    assert_int_equal(TESELA("build", game, "-o", rom).status, 0);
    return (const uint8_t *)read_file(rom, size);
}

// The DS has the same logo, and publishes this CRC of it in every header.
static uint32_t crc16(const uint8_t *bytes, size_t size) {
    uint32_t crc = 0xFFFF;
    for (size_t bit = 0; bit < size * 8; bit++) {
        crc = (crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? crc >> 1 ^ 0xA001 : crc >> 1;
    }
    return crc;
}

static void the_header_is_one_that_a_console_accepts(void **state) {
    (void)state;
    size_t size = 0;
    const uint8_t *rom = build(write_crate_game((CrateGameSpec){5, 5, .dots = 0}), &size);
    assert_int_equal(rom[3], 0xEA); // an ARM branch
    assert_int_equal(crc16(rom + 0x04, 156), 0xCF56);
    assert_memory_equal(rom + 0xA0, "YARD\0\0\0\0\0\0\0", 12);
    assert_int_equal(rom[0xAC], '2'); // SRAM, to an EverDrive
    assert_memory_equal(rom + 0xB2, "\x96\0\0\0\0\0\0\0\0\0", 11);
    uint32_t sum = 0x19;
    for (size_t i = 0xA0; i <= 0xBD; i++) {
        sum += rom[i];
    }
    assert_int_equal(sum % 256, 0);

    size_t tag = 0;
    while (tag + 9 < size && memcmp(rom + tag, "SRAM_V113", 9) != 0) {
        tag += 4;
    }
    assert_true(tag + 9 < size);
}

static void assert_header_title(const char *title, const char *expected) {
    const char *source = read_file(write_crate_game((CrateGameSpec){5, 5, .dots = 0}), NULL);
    const char *retitled = arena_format(test_arena(), "title %s%s", title, strchr(source, '\n'));
    const uint8_t *rom = build(scratch_file("retitled.txt", retitled), NULL);
    assert_string_equal(arena_string(test_arena(), (const char *)rom + 0xA0, 12), expected);
}

static void the_header_takes_what_it_can_of_any_title(void **state) {
    (void)state;
    assert_header_title("A rather long title", "A RATHER LON");
    assert_header_title("Caf\xC3\xA9 2", "CAF 2");
    assert_header_title("\xE5\x80\x89 \xE5\xBA\xAB", "TESELA");
}

static void the_same_game_gives_the_same_bytes(void **state) {
    (void)state;
    const char *game =
        write_crate_game((CrateGameSpec){30, 20, 3, 20, .more_levels = "message Done"});
    size_t sizes[2];
    const uint8_t *first = build(game, &sizes[0]);
    const uint8_t *second = build(scratch_file("copy.txt", read_file(game, NULL)), &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(first, second, sizes[0]);
}

static long number_after(const char *text, const char *words) {
    assert_contains(text, words);
    return strtol(strstr(text, words) + strlen(words), NULL, 10);
}

// Checks that a failed build leaves the old ROM whole.
static CommandResult fail_to_build(const char *game, int32_t status) {
    const char *rom = scratch_file("old.gba", "the old ROM");
    CommandResult result = TESELA("build", game, "-o", rom);
    assert_int_equal(result.status, status);
    assert_string_equal(read_file(rom, NULL), "the old ROM");
    return result;
}

// Checks that the message's figures add up, and returns it.
static const char *refusal(const char *game, const char *resource, long least, long most) {
    const char *message = fail_to_build(game, 3).err;
    long available =
        number_after(message, arena_format(test_arena(), "bytes of %s and there are ", resource));
    assert_in_range(available, least, most);
    assert_int_equal(number_after(message, "so it is "),
                     number_after(message, " needs ") - available);
    return message;
}

static void a_level_too_large_for_memory_is_refused_with_figures(void **state) {
    (void)state;
    const char *game = write_crate_game((CrateGameSpec){600, 500, .dots = 0});
    const char *message = refusal(game, "memory", 230 << 10, 256 << 10);
    assert_contains(message, "level 1 (line ");
    assert_contains(message, "600x500 cells");
    assert_contains(message, "make it smaller");
    assert_int_equal(ON_GBA("replay", game).status, 3);
}

static void a_checkpoint_too_large_for_sram_is_refused_with_figures(void **state) {
    (void)state;
    CrateGameSpec spec = {120, 100, 6, 20, .rules = "late [ Player Bed ] -> checkpoint"};
    assert_contains(refusal(write_crate_game(spec), "SRAM", 32 << 10, 32 << 10),
                    "without `checkpoint`");
    spec.rules = NULL;
    build(write_crate_game(spec), NULL);
}

// A game of plain objects, each in the colour that `colour_of` gives its number.
static const char *game_of_swatches(uint32_t objects, uint32_t (*colour_of)(uint32_t),
                                    uint32_t levels) {
    const char *path = scratch_path("swatches.txt");
    FILE *file = fopen(path, "w");
    fputs("OBJECTS\nBackground\nwhite\n\nPlayer P\nwhite\n\n", file);
    for (uint32_t i = 0; i < objects; i++) {
        fprintf(file, "Swatch%u\n#%06x\n\n", i, colour_of(i));
    }
    fputs("LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer", file);
    for (uint32_t i = 0; i < objects; i++) {
        fprintf(file, " Swatch%u", i);
    }
    fputs("\nRULES\nWINCONDITIONS\nLEVELS\n", file);
    for (uint32_t i = 0; i < levels; i++) {
        fputs("P\n\n", file);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

static uint32_t far_apart(uint32_t number) {
    return (number % 32) << 3 | (number / 32 % 32) << 11 | 0x100000;
}

static uint32_t close_together(uint32_t number) {
    return (number % 256) | (number / 256) << 8;
}

static void a_game_too_large_for_rom_is_refused_with_figures(void **state) {
    (void)state;
    refusal(game_of_swatches(3000, close_together, 3000), "ROM", 32 << 20, 32 << 20);
}

static bool warns_of_colours(uint32_t count, uint32_t (*colour_of)(uint32_t)) {
    const char *game = game_of_swatches(count, colour_of, 1);
    CommandResult result = TESELA("build", game, "-o", scratch_path("game.gba"));
    assert_int_equal(result.status, 0);
    return strstr(result.err, "drawn in the nearest colour") != NULL;
}

static void colours_are_merged_with_a_warning_only_if_a_console_would_show_it(void **state) {
    (void)state;
    assert_false(warns_of_colours(253, far_apart));
    assert_true(warns_of_colours(254, far_apart));
    assert_false(warns_of_colours(1000, close_together));
}

// All are far apart but number 100, which is the least that a console can show from number 99.
static uint32_t one_pair_close(uint32_t number) {
    const uint32_t far = number == 100 ? 99 : number;
    return (far % 8 << 5 | far / 8 % 8 << 13 | far / 64 << 21 | 0x100000) + (number == 100 ? 8 : 0);
}

static void the_warning_names_the_objects_whose_colours_are_merged(void **state) {
    (void)state;
    const char *rom = scratch_path("game.gba");
    assert_contains(TESELA("build", game_of_swatches(254, one_pair_close, 1), "-o", rom).err,
                    "1 is drawn in the nearest colour instead, in 'swatch99'\n");
    assert_contains(TESELA("build", game_of_swatches(300, far_apart, 1), "-o", rom).err,
                    "' and 42 more\n");
}

static void a_faulty_game_or_option_writes_nothing(void **state) {
    (void)state;
    assert_contains(
        fail_to_build(write_crate_game((CrateGameSpec){5, 5, .rules = "[ Ghost ] -> [ ]"}), 1).err,
        "error");
    const char *game = write_crate_game((CrateGameSpec){5, 5, .dots = 0});
    const char *other = scratch_path("game.bin");
    CommandResult result = TESELA("build", game, "-o", other);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, ".gba");
    assert_int_not_equal(remove(other), 0);
    const char *rom = scratch_path("never.gba");
    assert_int_not_equal(TESELA("build", game, "-o", rom, "--start-level", "2").status, 0);
    assert_int_not_equal(remove(rom), 0);
}

static size_t assert_replays_agree(const char *game, const char *moves) {
    json_t *host = TESELA("replay", game, "--seed", "7", "--moves", moves, "--json").json;
    json_t *gba = ON_GBA("replay", game, "--seed", "7", "--moves", moves, "--json").json;
    static const char *const keys[] = {"won", "moves", "board", "sounds", "messages"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        assert_true(json_equal(json_object_get(host, keys[i]), json_object_get(gba, keys[i])));
    }
    const json_t *cycles = json_object_get(gba, "cycles");
    assert_true(json_integer_value(json_array_get(cycles, 0)) > 0);
    return json_array_size(cycles);
}

static void the_console_replays_as_the_host_does(void **state) {
    (void)state;
    const char *rules = "[ left Player ] -> message West\n[ down Player ] -> win";
    const char *game = write_crate_game((CrateGameSpec){45, 70, 4, 30, .rules = rules});
    assert_int_equal(assert_replays_agree(game, "rrxlux"), 6);
    assert_replays_agree(game, "rxzzrsrdll");
}

static void an_answer_larger_than_sram_arrives_whole(void **state) {
    (void)state;
    enum {
        MOVES = 7000
    };
    char *moves = arena_alloc(test_arena(), MOVES + 1);
    for (size_t i = 0; i < MOVES; i++) {
        moves[i] = "lr"[i % 2];
    }
    assert_int_equal(
        assert_replays_agree(write_crate_game((CrateGameSpec){5, 5, .dots = 0}), moves), MOVES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_is_one_that_a_console_accepts),
        cmocka_unit_test(the_header_takes_what_it_can_of_any_title),
        cmocka_unit_test(the_same_game_gives_the_same_bytes),
        cmocka_unit_test(a_level_too_large_for_memory_is_refused_with_figures),
        cmocka_unit_test(a_checkpoint_too_large_for_sram_is_refused_with_figures),
        cmocka_unit_test(a_game_too_large_for_rom_is_refused_with_figures),
        cmocka_unit_test(colours_are_merged_with_a_warning_only_if_a_console_would_show_it),
        cmocka_unit_test(the_warning_names_the_objects_whose_colours_are_merged),
        cmocka_unit_test(a_faulty_game_or_option_writes_nothing),
        cmocka_unit_test(the_console_replays_as_the_host_does),
        cmocka_unit_test(an_answer_larger_than_sram_arrives_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
