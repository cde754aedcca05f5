// The slave's FAT reader, on the host.
#include <string.h>

#include "platform/fat/fat.h"
#include "simulator/chip/common.h"
#include "tests/arduino/slave/cards.h"

enum {
    PIECE = 32,
    MOST_SECTORS_NOTED = 512,
    // Five volumes, each with the longest root folder and the longest file.
    MOST_READS = 5 * 3 * 4096,
};

typedef struct {
    CardImage image;
    uint32_t reads;
    uint32_t sectors[MOST_SECTORS_NOTED];
    Fat fat;
    FatFile file;
} Reader;

static FatResult read_sector(void *context, uint32_t sector, uint8_t *bytes) {
    Reader *reader = context;
    reader->sectors[reader->reads % MOST_SECTORS_NOTED] = sector;
    assert_true(++reader->reads < MOST_READS);
    if (sector >= reader->image.size / FAT_SECTOR_BYTES) {
        return FAT_DAMAGED;
    }
    memcpy(bytes, reader->image.bytes + (size_t)sector * FAT_SECTOR_BYTES, FAT_SECTOR_BYTES);
    return FAT_OK;
}

static FatResult find_world(Reader *reader) {
    reader->reads = 0;
    return fat_find(&reader->fat, (FatCard){reader, read_sector}, "WORLD.DAT", &reader->file);
}

// Forwards, and then at random. Returns whether the file was in pieces.
static bool check_card(const char *commands) {
    const uint8_t *world = scratch_world();
    scratch_file("SONGS.DAT", "");
    Reader reader = {.image = make_card(commands)};
    if (find_world(&reader) != FAT_OK) {
        fail_msg("the file was not found after: %s", commands);
    }
    assert_int_equal(reader.file.size, WORLD_BYTES);
    const uint32_t count = WORLD_BYTES / PIECE + 2;
    RandomGenerator generator = {0};
    for (uint32_t i = 0; i < count + 200; i++) {
        const uint32_t offset = (i < count ? i : random_next(&generator) % count) * PIECE;
        uint8_t bytes[PIECE];
        assert_int_equal(fat_read(&reader.fat, &reader.file, offset, bytes, PIECE), FAT_OK);
        assert_memory_equal(bytes, world + offset, PIECE);
    }
    FatFile empty;
    assert_int_equal(fat_open(&reader.fat, "SONGS.DAT", &empty), FAT_OK);
    assert_int_equal(empty.size, 0);
    assert_int_equal(fat_open(&reader.fat, "WORLD.DA", &empty), FAT_MISSING);
    card_image_close(&reader.image);
    return (uint32_t)reader.file.contiguous_count * FAT_SECTOR_BYTES << reader.fat.cluster_shift <
           WORLD_BYTES;
}

static FatResult result_of(const char *commands) {
    scratch_world();
    scratch_file("SONGS.DAT", "");
    Reader reader = {.image = make_card(commands)};
    const FatResult result = find_world(&reader);
    card_image_close(&reader.image);
    return result;
}

static void test_reads_every_layout(void **state) {
    (void)state;
    static const char *const CARDS[] = {
        "whole 16M -F 16 -s 1; fill",
        "whole 2000M -F 16 -s 64 -f 1; fill",
        "whole 3900M -F 16 -s 128 -r 16 -a; fill",
        "parted 128M dos -F 16; fill",
        "whole 64M -F 32 -s 1; fill",
        "whole 512M -F 32 -S 4096 -s 1; fill",
        "parted 8G dos -F 32 -s 64; fill",
        "parted 30G gpt -F 32 -s 128; fill",
        "truncate -s 64M card; at=0; on mformat ::; fill",
        // As a Mac leaves it: a small volume of its own comes first.
        ("truncate -s 99M card; printf '2048,40960\\n50000\\n' | sfdisk -q -X gpt card\n"
         "mkfs.fat -F 16 --offset 2048 card 20480 2>&1\n"
         "at=50000; mkfs.fat -F 16 --offset $at card; fill"),
    };
    for (size_t i = 0; i < sizeof CARDS / sizeof *CARDS; i++) {
        assert_false(check_card(CARDS[i]));
    }
}

static void test_reads_used_cards(void **state) {
    (void)state;
    assert_true(check_card("parted 32M dos -F 16 -s 2 -n 'WORLD   DAT'; clutter; fill"));
    assert_true(check_card("whole 40M -F 32 -s 1 -n 'WORLD   DAT'; clutter; fill"));
    check_card("whole 16M; on mcopy WORLD.DAT ::world.dat; on mcopy SONGS.DAT ::Songs.dat");
    // Its first cluster needs more than 16 bits.
    check_card("whole 64M -F 32 -s 1; truncate -s 33M big; on mcopy big ::; fill");
}

static void test_says_what_is_wrong(void **state) {
    (void)state;
    assert_int_equal(result_of("truncate -s 16M card"), FAT_UNKNOWN_FORMAT);
    assert_int_equal(result_of("whole 2M -F 12; fill"), FAT_UNKNOWN_FORMAT);
    assert_int_equal(result_of("parted 16M dos; printf '\\353v\\220EXFAT   %053d' 0 | tr 0 '\\0' |"
                               "dd of=card seek=$at conv=notrunc 2>&1"),
                     FAT_UNKNOWN_FORMAT);
    assert_int_equal(result_of("parted 64M dos -F 32"), FAT_MISSING);
    assert_int_equal(result_of("whole 16M; on mmd ::WORLD.DAT"), FAT_MISSING);
    assert_int_equal(result_of("whole 16M; fill; on mdel ::WORLD.DAT"), FAT_MISSING);
    assert_int_equal(result_of("whole 16M; on mmd ::sd; on mcopy WORLD.DAT ::sd"), FAT_MISSING);
    assert_int_equal(result_of("whole 16M -R 4; fill; dd if=/dev/zero of=card seek=4 count=1 "
                               "conv=notrunc 2>&1"),
                     FAT_DAMAGED);
}

static void test_leaves_a_root_folder_that_loops(void **state) {
    (void)state;
    Reader reader = {.image = make_card("whole 40M -F 32 -s 1 -R 32; clutter")};
    assert_int_equal(find_world(&reader), FAT_MISSING);
    uint32_t *table = (uint32_t *)(reader.image.bytes + 32 * FAT_SECTOR_BYTES);
    table[table[table[2]]] = table[2];
    assert_int_equal(find_world(&reader), FAT_DAMAGED);
    assert_true(reader.reads < 30);
    card_image_close(&reader.image);
}

static FatResult read_ends(Reader *reader) {
    uint8_t bytes[PIECE];
    FatResult result = find_world(reader);
    for (uint32_t i = 0; i < 2 && result == FAT_OK; i++) {
        const uint32_t offset = i * (reader->file.size / PIECE) * PIECE;
        result = fat_read(&reader->fat, &reader->file, offset, bytes, PIECE);
    }
    return result;
}

// Damage goes in the sectors that are read, and mostly among their first bytes, where the fields
// are.
static void survive_damage(const char *commands) {
    Reader reader = {.image = make_card(commands)};
    assert_int_equal(read_ends(&reader), FAT_OK);
    const Reader sound = reader;
    RandomGenerator generator = {2};
    uint32_t results = 0;
    for (uint32_t round = 0; round < 20000; round++) {
        uint8_t *places[8];
        uint8_t before[8];
        for (uint32_t i = 0; i < 8; i++) {
            const size_t sector = sound.sectors[random_next(&generator) % sound.reads];
            const uint32_t value = random_next(&generator) % 512;
            places[i] = reader.image.bytes + sector * FAT_SECTOR_BYTES +
                        random_next(&generator) % (i % 2 ? FAT_SECTOR_BYTES : 48);
            before[i] = *places[i];
            *places[i] = (uint8_t)(value < 256 ? value : value % 2 * 0xFF);
        }
        results |= 1U << read_ends(&reader);
        for (uint32_t i = 8; i-- > 0;) {
            *places[i] = before[i];
        }
    }
    assert_int_equal(results, (1U << FAT_NO_CARD) - 1);
    card_image_close(&reader.image);
}

static void test_survives_any_damage(void **state) {
    (void)state;
    scratch_world();
    scratch_file("SONGS.DAT", "");
    survive_damage("parted 16M dos -F 16 -s 1; fill");
    survive_damage("parted 44M gpt -F 32 -s 1; clutter; fill");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reads_every_layout),
        cmocka_unit_test(test_reads_used_cards),
        cmocka_unit_test(test_says_what_is_wrong),
        cmocka_unit_test(test_leaves_a_root_folder_that_loops),
        cmocka_unit_test(test_survives_any_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
