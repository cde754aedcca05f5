// The save file that `tesela build` supplies, and how the DS finds and writes it on real card
// images.
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "platform/nds/saves/save_file.h"
#include "src/export/nds/nds.h"
#include "tests/nds/numbered_saves.h"
#include "tests/play/host_game.h"
#include "tests/support/card_commands.h"

enum {
    MAX_SAVE = NDS_MAX_SAVE_SIZE / SLOT_COUNT - SLOT_HEADER_BYTES,
    SMALL_SAVE = 2000,
};

#define FORMATTED(...) arena_format(test_arena(), __VA_ARGS__)
#define FAT16 "whole 20M -F 16 -s 2; "
#define FAT32 "parted 48M dos -F 32 -s 1; "
#define FILL "on mcopy game.nds game.progress ::; "

typedef struct {
    uint32_t writes;
    uint32_t bad_sector; // cannot be read, unless it is 0
} Card;

static Card card;

static bool move_sector(uint32_t sector, void *bytes, bool is_write) {
    const int file = open(scratch_path("card"), O_RDWR);
    const off_t offset = (off_t)sector * FAT_SECTOR_BYTES;
    const ssize_t size = is_write ? pwrite(file, bytes, FAT_SECTOR_BYTES, offset)
                                  : pread(file, bytes, FAT_SECTOR_BYTES, offset);
    close(file);
    return size == FAT_SECTOR_BYTES;
}

static FatResult read_sector(void *context, uint32_t sector, uint8_t *bytes) {
    (void)context;
    const bool is_bad = sector != 0 && sector == card.bad_sector;
    return !is_bad && move_sector(sector, bytes, false) ? FAT_OK : FAT_DAMAGED;
}

static void write_sector(void *context, uint32_t sector, const uint8_t *bytes) {
    (void)context;
    card.writes++;
    assert_true(move_sector(sector, (void *)bytes, true));
}

static CommandResult build(const char *title, const char *rom) {
    const char *source = play_game_source((PlayGameSpec){.title = title, .levels = "P.G"});
    const CommandResult result =
        TESELA("build", scratch_file("game.txt", source), "-o", scratch_path(rom));
    assert_int_equal(result.status, 0);
    return result;
}

static int build_two_games(void **state) {
    (void)state;
    build("Other", "other.nds");
    build("Ours", "game.nds");
    return 0;
}

static SaveFile file;

static NumberedSaves *switch_on(const char *path) {
    const uint32_t offset = NDS_ARM9_OFFSET + (uint32_t)nds_arm9_image_size;
    const RunningRom rom = {
        path, (const Pack *)(read_file(scratch_path("game.nds"), NULL) + offset), offset};
    card.writes = 0;
    return numbered_saves_open(
        save_file_open(&file, (SdCard){{NULL, read_sector}, write_sector}, rom));
}

static bool save(NumberedSaves *saves, uint32_t number, uint32_t size) {
    numbered_save_write(&saves->slots, number, size);
    return numbered_saves_finish(saves);
}

// As a PC reads it.
static uint32_t number_in_file(const char *path) {
    run_card_commands(FORMATTED("on mcopy -n '::%s' copied", path));
    size_t size = 0;
    MemoryStorage memory = {.bytes = (uint8_t *)read_file(scratch_path("copied"), &size),
                            .size = NDS_MAX_SAVE_SIZE};
    assert_true(size >= NDS_MAX_SAVE_SIZE);
    SaveSlots slots;
    slots_open(&slots, memory_storage(&memory), numbered_saves_pack()->game_id);
    return numbered_save_read(&slots);
}

static void assert_saves_to(const char *argv, const char *path) {
    static uint32_t number;
    assert_true(save(switch_on(argv), ++number, SMALL_SAVE));
    assert_int_equal(number_in_file(path), number);
}

static void assert_refused(const char *commands) {
    run_card_commands(commands);
    for (uint32_t has_path = 0; has_path < 2; has_path++) {
        NumberedSaves *saves = switch_on(has_path ? "fat:/game.nds" : NULL);
        assert_true(backup_cannot_save(&saves->backup, &saves->slots));
        assert_false(save(saves, 1, SMALL_SAVE));
        assert_int_equal(card.writes, 0);
    }
}

static void build_supplies_the_file_and_never_replaces_it(void **state) {
    (void)state;
    assert_contains(build("New", "v1.0.NDS").out, "v1.0.progress is a blank save file");
    size_t size = 0;
    char *bytes = (char *)read_file(scratch_path("v1.0.progress"), &size);
    assert_int_equal(size, NDS_MAX_SAVE_SIZE);
    assert_int_equal(strspn(bytes, "\xFF"), size);

    bytes[0] = 'T';
    scratch_bytes("v1.0.progress", bytes, size);
    assert_string_equal(build("Newer", "v1.0.NDS").out, "");
    assert_string_equal(read_file(scratch_path("v1.0.progress"), NULL), bytes);

    scratch_file("v1.0.progress", "notes");
    assert_contains(build("Newer", "v1.0.NDS").out, "too small to be a save file");
    assert_string_equal(read_file(scratch_path("v1.0.progress"), NULL), "notes");
}

static uint32_t count_fragments(void) {
    uint32_t count = 1;
    for (uint32_t i = 1; i < SAVE_FILE_SECTORS; i++) {
        count += file.sectors[i] != file.sectors[i - 1] + 1;
    }
    return count;
}

// Both slots are filled to their ends. With the file's sectors blank again, the card is as it was.
static void only_the_files_own_sectors_change(void **state) {
    (void)state;
    static const char *const formats[] = {FAT16, FAT32, "parted 40M gpt -F 16 -s 8; ",
                                          "whole 40M -F 16 -S 2048 -s 1; "};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        run_card_commands(FORMATTED(
            "%s clutter; on mcopy game.progress game.nds ::; cp card before", formats[i]));
        for (uint32_t number = 1; number <= 2; number++) {
            assert_true(save(switch_on("fat:/game.nds"), number, MAX_SAVE));
            assert_int_equal(number_in_file("game.progress"), number);
        }
        assert_true(count_fragments() > 10);
        run_card_commands("check");
        uint8_t blank[FAT_SECTOR_BYTES];
        memset(blank, UINT8_MAX, sizeof blank);
        for (uint32_t sector = 0; sector < SAVE_FILE_SECTORS; sector++) {
            write_sector(NULL, file.sectors[sector], blank);
        }
        run_card_commands("cmp card before");
    }
}

static void long_names_in_folders_are_found_with_or_without_a_path(void **state) {
    (void)state;
    static const char *const names[] = {"game", "Thirteen.", "A minute to morning v1.2", "café",
                                        "ñandú 猫"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *stem = FORMATTED("/roms/My DS games/%s", names[i]);
        run_card_commands(FORMATTED("%s clutter; on mmd ::roms '::roms/My DS games';"
                                    "on mcopy junk/* '::roms/My DS games';"
                                    "on mcopy game.nds '::%s.nds';"
                                    "on mcopy game.progress '::%s.progress'",
                                    i % 2 ? FAT16 : FAT32, stem, stem));
        const char *path = FORMATTED("%s.progress", stem);
        assert_saves_to(FORMATTED("fat:%s.nds", stem), path);
        assert_saves_to(NULL, path);
    }
}

// The search would find the copy in the root.
static void each_copy_of_a_rom_has_its_own_file(void **state) {
    (void)state;
    run_card_commands(FAT16 FILL "on mmd '::For Anna' ::Ben; on mcopy game.nds ::Ben;"
                                 "on mcopy game.nds '::For Anna/Añña game.nds';"
                                 "on mcopy game.nds '::For Anna/Long name.nds';"
                                 "on mcopy game.progress '::For Anna/Añña game.progress';"
                                 "on mcopy game.progress '::For Anna/Long name.progress'");
    assert_saves_to("fat:/For Anna/Añña game.nds", "For Anna/Añña game.progress");
    static const char *const paths[] = {"sd:/FOR ANNA//long name.NDS", "/For Anna/Long name.nds",
                                        "fat1:/FORANN~1/LONGNA~1.NDS"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_saves_to(paths[i], "For Anna/Long name.progress");
    }
    assert_false(save(switch_on("fat:/Ben/game.nds"), 1, SMALL_SAVE));
    assert_int_equal(number_in_file("game.progress"), 0);
}

static void a_wrong_path_never_leads_to_another_games_file(void **state) {
    (void)state;
    run_card_commands(FAT32
                      "on mcopy other.nds other.progress ::; on mmd ::a ::a/b ::a/b/c ::a/b/c/d;"
                      "on mcopy game.nds game.progress ::a/b/c/d");
    const char *const paths[] = {
        "fat:/other.nds",   "fat:/gone/game.nds",        "",        "fat:/a/",
        "fat:/other.nds/x", FORMATTED("fat:/%0900d", 0), "\xF7\xBF"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_saves_to(paths[i], "a/b/c/d/game.progress");
    }
    assert_int_equal(number_in_file("other.progress"), 0);
}

static void a_file_that_is_missing_short_or_read_only_is_not_written(void **state) {
    (void)state;
    assert_refused(FAT16 "on mcopy game.nds ::");
    assert_refused(FAT32 FILL "on mdel ::game.progress");
    assert_refused(FAT16 FILL "on mattrib +r ::game.progress");
    assert_refused(FAT16 "on mcopy game.nds ::; on mmd ::game.progress");
    assert_refused(FAT16 FILL
                   "head -c -1 game.progress > short; on mcopy -o short ::game.progress");
    assert_refused(FAT32 FILL ": > empty; on mcopy -o empty ::game.progress");
    assert_refused("whole 4M -F 12;" FILL);
}

// The file is the card's first, so its clusters count from 2, and the last is 257.
static void a_file_with_a_broken_chain_is_not_written(void **state) {
    (void)state;
    static const uint16_t links[][2] = {{100, 50}, {100, 0}, {100, 0xFFFF}, {257, 2}, {257, 0}};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        run_card_commands(FAT16 "on mcopy game.progress game.nds ::");
        assert_saves_to(NULL, "game.progress");
        uint16_t table[FAT_SECTOR_BYTES / sizeof(uint16_t)];
        const uint32_t sector = file.fat.table + links[i][0] / (FAT_SECTOR_BYTES / 2);
        assert_int_equal(read_sector(NULL, sector, (uint8_t *)table), FAT_OK);
        table[links[i][0] % (FAT_SECTOR_BYTES / 2)] = links[i][1];
        write_sector(NULL, sector, (const uint8_t *)table);
        assert_refused(":");
    }
}

static void a_card_that_is_changed_during_play_is_not_written(void **state) {
    (void)state;
    run_card_commands(FAT16 FILL);
    NumberedSaves *saves = switch_on(NULL);
    run_card_commands("on mdel ::game.progress; on mcopy other.nds ::");
    assert_false(save(saves, 1, SMALL_SAVE));
    assert_int_equal(card.writes, 0);
}

static void a_save_that_cannot_be_read_is_not_written_over(void **state) {
    (void)state;
    run_card_commands(FAT16 FILL);
    assert_true(save(switch_on(NULL), 1, SMALL_SAVE));
    card.bad_sector = file.sectors[1];
    assert_false(save(switch_on(NULL), 2, SMALL_SAVE));
    card.bad_sector = 0;
    assert_int_equal(number_in_file("game.progress"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(build_supplies_the_file_and_never_replaces_it),
        cmocka_unit_test(only_the_files_own_sectors_change),
        cmocka_unit_test(long_names_in_folders_are_found_with_or_without_a_path),
        cmocka_unit_test(each_copy_of_a_rom_has_its_own_file),
        cmocka_unit_test(a_wrong_path_never_leads_to_another_games_file),
        cmocka_unit_test(a_file_that_is_missing_short_or_read_only_is_not_written),
        cmocka_unit_test(a_file_with_a_broken_chain_is_not_written),
        cmocka_unit_test(a_card_that_is_changed_during_play_is_not_written),
        cmocka_unit_test(a_save_that_cannot_be_read_is_not_written_over),
    };
    return cmocka_run_group_tests(tests, build_two_games, NULL);
}
