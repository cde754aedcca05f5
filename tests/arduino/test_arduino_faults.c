// Whatever is missing or damaged is named on the screen in time, and the game goes on once it is
// mended, from where the hero stood.
#include <stdio.h>
#include <string.h>

#include "format/arduino.h"
#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

#define WORLD "spoilt/sd/WORLD.DAT"
#define SONGS "spoilt/sd/SONGS.DAT"

typedef struct {
    const char *game;
    const char *folder;
    Image start;
} Built;

static int build(void **state) {
    Built *built = ARENA_NEW(test_arena(), Built, 1);
    built->game = isle_save((Isle){.tile_count = 64}); // more than a cluster of the card
    built->folder = machine_build(built->game, "sound");
    built->start = shot_of(built->game, "");
    *state = built;
    return 0;
}

static void assert_recovers_from(const Built *built, void (*plug)(Bench *, bool),
                                 const char *heading) {
    Bench *bench = machine_open(built->folder);
    plug(bench, false);
    await_heading(bench, heading);
    plug(bench, true);
    await_picture(bench, built->start, MOST_START_SECONDS);

    tap_moves(bench, "rr");
    plug(bench, false);
    await_heading(bench, heading);
    plug(bench, true);
    await_picture(bench, shot_of(built->game, "rr"), MOST_START_SECONDS);
    const uint32_t heard = bench->slave.synth.log.messages.count;
    bench_run(bench, 1);
    assert_true(bench->slave.synth.log.messages.count > heard + NOTES_A_SECOND);

    machine_cycle_power(bench);
    await_heading(bench, "LOADING");
    plug(bench, false);
    await_heading(bench, heading);
    plug(bench, true);
    await_picture(bench, shot_of(built->game, "rr"), MOST_START_SECONDS);
    machine_close(bench);
}

static void the_slave_may_go_at_the_start_in_play_or_while_loading(void **state) {
    assert_recovers_from(*state, bench_plug_slave, "NO SLAVE");
}

static void so_may_the_card(void **state) {
    assert_recovers_from(*state, bench_plug_card, "NO CARD");
}

static void a_fault_stops_a_hero_whose_key_is_held(void **state) {
    Bench *bench = machine_open(((const Built *)*state)->folder);
    await_picture(bench, ((const Built *)*state)->start, MOST_START_SECONDS);
    tap_moves(bench, "r");
    bench_hold(bench, KEY_DOWN);
    bench_plug_card(bench, false);
    await_heading(bench, "NO CARD");
    machine_close(bench);
}

// The notice has to stay, and not take turns with the progress bar or the game.
static void assert_card_is_refused(const Built *built, Bench *bench, const char *heading) {
    await_heading(bench, heading);
    assert_false(bench_run_to_frame(bench, 1));
    assert_null(bench_change_card(bench, TEXT("%s/sd", built->folder)));
    await_picture(bench, built->start, MOST_START_SECONDS);
    machine_close(bench);
}

// A size of 0 keeps the file's own. Its byte `at` counts back from the end if negative.
static Bench *open_spoilt(const Built *built, const char *name, int32_t at, size_t size) {
    const char *folder = machine_build(built->game, "spoilt");
    size_t whole = 0;
    const char *bytes = read_file(scratch_path(name), &whole);
    char *spoilt = arena_copy(test_arena(), bytes, whole);
    spoilt[at < 0 ? whole - (size_t)-at : (size_t)at] ^= size ? 0 : 0x10;
    scratch_bytes(name, spoilt, size ? size : whole);
    return machine_open(folder);
}

static void damage_anywhere_in_the_world_is_found(void **state) {
    static const int32_t places[] = {
        0, offsetof(ArduinoHead, image_bytes) + 1, offsetof(ArduinoHead, chunk_count), 32, 1500,
        -1};
    for (uint32_t i = 0; i < COUNT(places); i++) {
        assert_card_is_refused(*state, open_spoilt(*state, WORLD, places[i], 0),
                               "WORLD.DAT IS DAMAGED");
    }
    assert_card_is_refused(*state, open_spoilt(*state, WORLD, 0, 1000), "WORLD.DAT IS DAMAGED");
    assert_card_is_refused(*state, open_spoilt(*state, WORLD, offsetof(ArduinoHead, version), 0),
                           "ANOTHER VERSION");
}

static void damaged_songs_are_found(void **state) {
    assert_card_is_refused(*state, open_spoilt(*state, SONGS, -5, 0), "SONGS.DAT IS DAMAGED");
}

static void a_missing_file_is_named(void **state) {
    static const char *const files[][2] = {{WORLD, "NO WORLD.DAT"}, {SONGS, "NO SONGS.DAT"}};
    for (uint32_t i = 0; i < COUNT(files); i++) {
        const char *folder = machine_build(((const Built *)*state)->game, "spoilt");
        assert_int_equal(remove(scratch_path(files[i][0])), 0);
        assert_card_is_refused(*state, machine_open(folder), files[i][1]);
    }
}

static void a_blank_card_is_named(void **state) {
    Bench *bench = machine_open(((const Built *)*state)->folder);
    memset(bench->image.bytes, 0, 512);
    assert_card_is_refused(*state, bench, "UNREADABLE CARD");
}

// The table follows the boot sector. All its clusters become free.
static void a_damaged_file_system_is_named(void **state) {
    enum {
        SECTOR = 512,
        RESERVED_ENTRY_BYTES = 4
    };
    Bench *bench = machine_open(((const Built *)*state)->folder);
    memset(bench->image.bytes + SECTOR + RESERVED_ENTRY_BYTES, 0, SECTOR);
    assert_card_is_refused(*state, bench, "THE CARD IS DAMAGED");
}

static uint8_t exchange_without_miso(void *context, SpiByte byte) {
    const SpiBus *bus = context;
    bus->exchange(bus->context, byte);
    return UINT8_MAX;
}

static void a_silent_sram_is_named(void **state) {
    const Built *built = *state;
    Bench *bench = machine_open(built->folder);
    SpiBus wired = bench->master.spi.bus;
    bench->master.spi.bus = (SpiBus){.context = &wired, .exchange = exchange_without_miso};
    await_heading(bench, "NO MEMORY");
    bench->master.spi.bus = wired;
    await_picture(bench, built->start, MOST_START_SECONDS);
    machine_close(bench);
}

static void a_noisy_bus_is_put_up_with_or_named(void **state) {
    const Built *built = *state;
    Bench *bench = machine_open(built->folder);
    bench->i2c.wire.one_in = 100;
    await_picture(bench, built->start, MOST_START_SECONDS);
    tap_moves(bench, "rru");
    assert_images_equal(screen_of(bench), shot_of(built->game, "rru"));
    bench->i2c.wire.one_in = 1;
    const double began = bench_seconds(bench);
    assert_true(bench_run_to_frame(bench, MOST_NOTICE_SECONDS));
    assert_true(*heading_of(bench) && bench_seconds(bench) - began < MOST_NOTICE_SECONDS);
    bench->i2c.wire.one_in = 0;
    await_picture(bench, shot_of(built->game, "rru"), MOST_START_SECONDS);
    machine_close(bench);
}

static void another_card_brings_its_game(void **state) {
    const Built *built = *state;
    Bench *bench = machine_open(built->folder);
    await_picture(bench, built->start, MOST_START_SECONDS);
    const char *other = isle_save((Isle){.title = "Other", .colours = 3});
    assert_null(bench_change_card(bench, TEXT("%s/sd", machine_build(other, "other"))));
    await_picture(bench, shot_of(other, ""), MOST_START_SECONDS);
    machine_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slave_may_go_at_the_start_in_play_or_while_loading),
        cmocka_unit_test(so_may_the_card),
        cmocka_unit_test(a_fault_stops_a_hero_whose_key_is_held),
        cmocka_unit_test(damage_anywhere_in_the_world_is_found),
        cmocka_unit_test(damaged_songs_are_found),
        cmocka_unit_test(a_missing_file_is_named),
        cmocka_unit_test(a_blank_card_is_named),
        cmocka_unit_test(a_damaged_file_system_is_named),
        cmocka_unit_test(a_silent_sram_is_named),
        cmocka_unit_test(a_noisy_bus_is_put_up_with_or_named),
        cmocka_unit_test(another_card_brings_its_game),
    };
    return cmocka_run_group_tests(tests, build, NULL);
}
