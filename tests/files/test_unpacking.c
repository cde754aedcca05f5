// Small files that unpack to large sizes are refused, alone or in total. bench/limits.py
// measures how soon.
#include <unistd.h>

#include "tests/files/folders.h"

enum {
    WAV_HEADER_BYTES = 44,
    WAV_SAMPLES = 590000, // at 1,000 a second
};

static void assert_refused(const char *path, const char *words) {
    const CommandResult result = TESELA("check", path);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, words);
}

static const char *game_of(SourceParts parts) {
    return scratch_file("game.txt", source_of(parts));
}

static const char *map_of(const char *before, const char *inside) {
    return scratch_file("map.tmx", FORMATTED("%s<map width='1' height='1' tilewidth='8' "
                                             "tileheight='8'>%s</map>",
                                             before, inside));
}

static void markup_cannot_multiply(void **state) {
    (void)state;
    assert_refused(map_of("<!DOCTYPE map [<!ENTITY a 'aa'>]>", "&a;"), "declares entities");
    assert_refused(map_of("", repeated("<image>", 1000)), "nested 200 deep");
    assert_refused(map_of("", FORMATTED("<a b='%s'/>", repeated("........", 300000))), "1 MB");
    assert_refused(scratch_file("map.tmj", FORMATTED("{\"a\": %s", repeated("[", 1000))),
                   "nested 200 deep");
}

static void a_template_that_names_itself_is_followed_once(void **state) {
    (void)state;
    scratch_file("a.tx", "<template><object template='a.tx'/></template>");
    const char *map = map_of("", "<layer width='1' height='1'><data encoding='csv'>0</data></layer>"
                                 "<objectgroup><object template='a.tx'/></objectgroup>");
    assert_int_equal(TESELA("check", map).status, 0);
}

// A sparse file uses up most of the memory limit without taking any room on the disk.
static void files_pictures_and_maps_share_one_limit(void **state) {
    (void)state;
    const FolderEntry *sheet = find_entry(bundled_game("overworld"), "art/outdoors.png");
    scratch_bytes("sheet.png", sheet->bytes, sheet->size);
    const off_t room = (ARENA_BUDGET_MEGABYTES << 20) - (64 << 10);
    assert_int_equal(truncate(scratch_file("large.wav", ""), room), 0);
    SourceParts parts = {.prelude = "music large.wav\nsprite_size 16",
                         .objects = "Gem\nimage:sheet.png 0,0"};
    assert_refused(game_of(parts), "sheet.png: " ARENA_IS_FULL);
    map_of("", "<layer width='1000' height='1000'/>");
    parts = (SourceParts){.prelude = "music large.wav", .levels = "map map.tmx"};
    assert_refused(game_of(parts), "error: " ARENA_IS_FULL);
}

static void recordings_are_measured_before_they_are_decoded(void **state) {
    (void)state;
    static const char HEADER[WAV_HEADER_BYTES + 1] =
        "RIFF\xD4\x00\x09\0WAVEfmt "
        "\x10\0\0\0\1\0\1\0\xE8\3\0\0\xE8\3\0\0\1\0\x08\0data\xB0\x00\x09\0";
    for (uint32_t i = 0; i < 5; i++) {
        const char *path = scratch_bytes(FORMATTED("%u.wav", i), HEADER, WAV_HEADER_BYTES);
        assert_int_equal(truncate(path, WAV_HEADER_BYTES + WAV_SAMPLES), 0);
    }
    assert_refused(game_of((SourceParts){.sounds = repeated("sfx$ $.wav\n", 5)}),
                   "4.wav: with it the game's recordings pass the limit of 40 minutes");
}

static void sounds_and_levels_are_counted(void **state) {
    (void)state;
    assert_refused(game_of((SourceParts){.sounds = repeated("P move $\n", MAX_SOUNDS + 1)}),
                   "4096 different sounds");
    assert_refused(game_of((SourceParts){.levels = repeated("P\n\n", MAX_LEVELS + 1)}),
                   "50000 levels");
}

static void a_level_may_be_ten_thousand_cells_high(void **state) {
    (void)state;
    const char *game = game_of((SourceParts){
        .win = "some P on T", .levels = FORMATTED("%sP.\nT.\n", repeated("..\n", 10000))});
    assert_contains(TESELA("replay", game, "--moves", "d", "--json").out, "\"won\": true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_cannot_multiply),
        cmocka_unit_test(a_template_that_names_itself_is_followed_once),
        cmocka_unit_test(files_pictures_and_maps_share_one_limit),
        cmocka_unit_test(recordings_are_measured_before_they_are_decoded),
        cmocka_unit_test(sounds_and_levels_are_counted),
        cmocka_unit_test(a_level_may_be_ten_thousand_cells_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
