// The file that `tesela build -o game.nds` writes, read as GBATEK says that a loader reads it.
#include <string.h>
#include <uchar.h>

#include "tests/play/host_game.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Rom;

static Rom build(PlayGameSpec spec) {
    const char *out = scratch_path("game.nds");
    assert_int_equal(
        TESELA("build", scratch_file("game.txt", play_game_source(spec)), "-o", out).status, 0);
    Rom rom = {0};
    rom.bytes = (const uint8_t *)read_file(out, &rom.size);
    return rom;
}

static uint32_t half(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8;
}

static uint32_t word(const uint8_t *at) {
    return half(at) | half(at + 2) << 16;
}

// Four bits at a time, as the console's BIOS does it.
static uint32_t crc_of(const uint8_t *bytes, size_t size) {
    static const uint16_t table[16] = {0x0000, 0xCC01, 0xD801, 0x1400, 0xF001, 0x3C00,
                                       0x2800, 0xE401, 0xA001, 0x6C00, 0x7800, 0xB401,
                                       0x5000, 0x9C01, 0x8801, 0x4400};
    uint32_t crc = 0xFFFF;
    for (size_t i = 0; i < 2 * size; i++) {
        crc = crc >> 4 ^ table[(crc ^ (uint32_t)bytes[i / 2] >> i % 2 * 4) & 15];
    }
    return crc;
}

static const uint8_t *banner_of(Rom rom) {
    assert_in_range(word(rom.bytes + 0x68), 0x8000, rom.size - 0xA00);
    return rom.bytes + word(rom.bytes + 0x68);
}

// Returns where it ends in the ROM.
static uint32_t check_program(const uint8_t *fields, uint32_t least_at, uint32_t first_address,
                              uint32_t last_address) {
    assert_true(word(fields) >= least_at && word(fields) % 0x200 == 0);
    assert_int_equal(word(fields + 4), word(fields + 8));
    assert_in_range(word(fields + 8), first_address, last_address - word(fields + 12));
    return word(fields) + word(fields + 12);
}

static void the_header_is_one_that_a_console_accepts(void **state) {
    (void)state;
    const PlayGameSpec spec = {.title = "Año of the Crate", .levels = "P*.G"};
    const Rom rom = build(spec);
    assert_memory_equal(rom.bytes, "AO OF THE CR", 12);
    assert_int_equal(half(rom.bytes + 0x15C), 0xCF56);
    assert_int_equal(crc_of(rom.bytes + 0xC0, 156), 0xCF56);
    assert_int_equal(half(rom.bytes + 0x15E), crc_of(rom.bytes, 0x15E));
    assert_int_equal(half(rom.bytes + 0x6C), 0);
    assert_in_range(rom.size, 64U << 10 << rom.bytes[0x14] >> 1, 128U << 10 << rom.bytes[0x14]);
    assert_int_equal(word(rom.bytes + 0x80), rom.size);
    const uint32_t arm9_end = check_program(rom.bytes + 0x20, 0x8000, 0x2000000, 0x23BFE00);
    const uint32_t arm7_end = check_program(rom.bytes + 0x30, arm9_end, 0x37F8000, 0x3807E00);
    const uint8_t *banner = banner_of(rom);
    assert_true(banner >= rom.bytes + arm7_end);
    assert_int_equal(half(banner), 1);
    assert_int_equal(half(banner + 2), crc_of(banner + 0x20, 0x820));
    assert_memory_equal(build(spec).bytes, rom.bytes, rom.size);
}

static void assert_caption(const char *title, const char *prelude, const char16_t *wanted) {
    const uint8_t *banner = banner_of(build((PlayGameSpec){title, prelude, .levels = "PG"}));
    for (size_t language = 0; language < 6; language++) {
        const char16_t *unit = wanted;
        for (size_t i = 0; i < 128; i++, unit += *unit != 0) {
            assert_int_equal(half(banner + 0x240 + 0x100 * language + 2 * i), *unit);
        }
    }
}

static void the_banner_has_title_and_author_in_three_lines(void **state) {
    (void)state;
    assert_caption("An\u0303o 猫 🐈", "author Zoë", u"Año 猫 🐈\nZoë");
    assert_caption("", "", u"Untitled");
    assert_caption("Van-to-Mobile-Living-Space-Conversion", "",
                   u"Van-to-Mobile-Living-Space-\nConversion");
    assert_caption("Bring the ice cube to the goal without exposing it to any heat at all",
                   "author Abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz",
                   u"Bring the ice cube to the\ngoal without exposing it...\n"
                   u"Abcdefghijklmnopqrstuvwxy...");
}

static uint32_t icon_colour(const uint8_t *banner, size_t x, size_t y) {
    const uint8_t pair = banner[0x20 + (y / 8 * 4 + x / 8) * 32 + y % 8 * 4 + x % 8 / 2];
    const size_t index = x % 2 ? pair >> 4 : pair & 15;
    assert_int_not_equal(index, 0);
    return half(banner + 0x220 + 2 * index);
}

static void the_icon_is_the_player_on_its_floor(void **state) {
    (void)state;
    static const char sprite[] = ".000.01010"
                                 "00000.000."
                                 ".0.0.";
    const uint8_t *banner = banner_of(build((PlayGameSpec){.levels = "P*.G"}));
    const uint32_t floor = 0x1B >> 3 | (0x26 >> 3) << 5 | (0x32 >> 3) << 10;
    const uint32_t yellow = 0xF7 >> 3 | (0xE2 >> 3) << 5 | (0x6B >> 3) << 10;
    const uint32_t red = 0xBE >> 3 | (0x26 >> 3) << 5 | (0x33 >> 3) << 10;
    for (size_t i = 0; i < (size_t)30 * 30; i++) {
        const char pixel = sprite[i / 30 / 6 * 5 + i % 30 / 6];
        const uint32_t ink = pixel == '0' ? yellow : red;
        assert_int_equal(icon_colour(banner, 1 + i % 30, 1 + i / 30), pixel == '.' ? floor : ink);
    }
}

static void a_game_too_large_is_refused_and_the_old_file_kept(void **state) {
    (void)state;
    const PlayGameSpec spec = {
        .rules = "[ Player ] -> [ Player randomdir Heart ]\n[ Heart ] -> [ Sign ]\n"
                 "[ Sign ] -> [ > Goal > Crate ]",
        .levels = open_level(1000, 1000, 0, 0)};
    const char *out = scratch_file("old.nds", "old");
    const CommandResult result =
        TESELA("build", scratch_file("large.txt", play_game_source(spec)), "-o", out);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "does not fit the DS");
    assert_contains(result.err, " over; make ");
    assert_string_equal(read_file(out, NULL), "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_is_one_that_a_console_accepts),
        cmocka_unit_test(the_banner_has_title_and_author_in_three_lines),
        cmocka_unit_test(the_icon_is_the_player_on_its_floor),
        cmocka_unit_test(a_game_too_large_is_refused_and_the_old_file_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
