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
} BuiltGame;

static int build(void **state) {
    BuiltGame *built = ARENA_NEW(test_arena(), BuiltGame, 1);
    built->game =
        sample_world_save((SampleWorld){.tile_count = 64}); // more than a cluster of the card
    built->folder = machine_build(built->game, "sound");
    built->start = shot_of(built->game, "");
    *state = built;
    return 0;
}

static void assert_recovers_from(const BuiltGame *built, void (*plug)(Simulator *, bool),
                                 const char *heading) {
    Simulator *simulator = machine_open(built->folder);
    plug(simulator, false);
    await_heading(simulator, heading);
    plug(simulator, true);
    await_picture(simulator, built->start, MAX_START_SECONDS);

    tap_moves(simulator, "rr");
    plug(simulator, false);
    await_heading(simulator, heading);
    plug(simulator, true);
    await_picture(simulator, shot_of(built->game, "rr"), MAX_START_SECONDS);
    const uint32_t audio = simulator->slave.synth.log.messages.count;
    simulator_run(simulator, 1);
    assert_true(simulator->slave.synth.log.messages.count > audio + NOTES_PER_SECOND);

    machine_cycle_power(simulator);
    await_heading(simulator, "LOADING");
    plug(simulator, false);
    await_heading(simulator, heading);
    plug(simulator, true);
    await_picture(simulator, shot_of(built->game, "rr"), MAX_START_SECONDS);
    machine_close(simulator);
}

static void the_slave_may_go_at_the_start_in_play_or_while_loading(void **state) {
    assert_recovers_from(*state, simulator_plug_slave, "NO SLAVE");
}

static void so_may_the_card(void **state) {
    assert_recovers_from(*state, simulator_plug_card, "NO CARD");
}

static void a_fault_stops_a_hero_whose_key_is_held(void **state) {
    Simulator *simulator = machine_open(((const BuiltGame *)*state)->folder);
    await_picture(simulator, ((const BuiltGame *)*state)->start, MAX_START_SECONDS);
    tap_moves(simulator, "r");
    simulator_hold_keys(simulator, KEY_DOWN);
    simulator_plug_card(simulator, false);
    await_heading(simulator, "NO CARD");
    machine_close(simulator);
}

// The notice has to stay, and not take turns with the progress bar or the game.
static void assert_card_is_refused(const BuiltGame *built, Simulator *simulator,
                                   const char *heading) {
    await_heading(simulator, heading);
    assert_false(simulator_run_to_frame(simulator, 1));
    assert_null(simulator_change_card(simulator, TEXT("%s/sd", built->folder)));
    await_picture(simulator, built->start, MAX_START_SECONDS);
    machine_close(simulator);
}

// A size of 0 keeps the file's own. Its byte `at` counts back from the end if negative.
static Simulator *open_damaged(const BuiltGame *built, const char *name, int32_t at, size_t size) {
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
        0, offsetof(ArduinoHeader, image_bytes) + 1, offsetof(ArduinoHeader, chunk_count), 32, 1500,
        -1};
    for (uint32_t i = 0; i < COUNT(places); i++) {
        assert_card_is_refused(*state, open_damaged(*state, WORLD, places[i], 0),
                               "WORLD.DAT IS DAMAGED");
    }
    assert_card_is_refused(*state, open_damaged(*state, WORLD, 0, 1000), "WORLD.DAT IS DAMAGED");
    assert_card_is_refused(*state, open_damaged(*state, WORLD, offsetof(ArduinoHeader, version), 0),
                           "ANOTHER VERSION");
}

static void damaged_songs_are_found(void **state) {
    assert_card_is_refused(*state, open_damaged(*state, SONGS, -5, 0), "SONGS.DAT IS DAMAGED");
}

static void a_missing_file_is_named(void **state) {
    static const char *const files[][2] = {{WORLD, "NO WORLD.DAT"}, {SONGS, "NO SONGS.DAT"}};
    for (uint32_t i = 0; i < COUNT(files); i++) {
        const char *folder = machine_build(((const BuiltGame *)*state)->game, "spoilt");
        assert_int_equal(remove(scratch_path(files[i][0])), 0);
        assert_card_is_refused(*state, machine_open(folder), files[i][1]);
    }
}

static void a_blank_card_is_named(void **state) {
    Simulator *simulator = machine_open(((const BuiltGame *)*state)->folder);
    memset(simulator->image.bytes, 0, 512);
    assert_card_is_refused(*state, simulator, "UNREADABLE CARD");
}

// The table follows the boot sector. All its clusters become free.
static void a_damaged_file_system_is_named(void **state) {
    enum {
        SECTOR = 512,
        RESERVED_ENTRY_BYTES = 4
    };
    Simulator *simulator = machine_open(((const BuiltGame *)*state)->folder);
    memset(simulator->image.bytes + SECTOR + RESERVED_ENTRY_BYTES, 0, SECTOR);
    assert_card_is_refused(*state, simulator, "THE CARD IS DAMAGED");
}

static uint8_t exchange_without_miso(void *context, SpiByte byte) {
    const SpiBus *bus = context;
    bus->exchange(bus->context, byte);
    return UINT8_MAX;
}

static void a_silent_sram_is_named(void **state) {
    const BuiltGame *built = *state;
    Simulator *simulator = machine_open(built->folder);
    SpiBus wired = simulator->master.spi.bus;
    simulator->master.spi.bus = (SpiBus){.context = &wired, .exchange = exchange_without_miso};
    await_heading(simulator, "NO MEMORY");
    simulator->master.spi.bus = wired;
    await_picture(simulator, built->start, MAX_START_SECONDS);
    machine_close(simulator);
}

static void a_noisy_bus_is_put_up_with_or_named(void **state) {
    const BuiltGame *built = *state;
    Simulator *simulator = machine_open(built->folder);
    simulator->i2c.wire.one_in = 100;
    await_picture(simulator, built->start, MAX_START_SECONDS);
    tap_moves(simulator, "rru");
    assert_images_equal(screen_of(simulator), shot_of(built->game, "rru"));
    simulator->i2c.wire.one_in = 1;
    const double began = simulator_seconds(simulator);
    assert_true(simulator_run_to_frame(simulator, MAX_NOTICE_SECONDS));
    assert_true(*heading_of(simulator) &&
                simulator_seconds(simulator) - began < MAX_NOTICE_SECONDS);
    simulator->i2c.wire.one_in = 0;
    await_picture(simulator, shot_of(built->game, "rru"), MAX_START_SECONDS);
    machine_close(simulator);
}

static void another_card_brings_its_game(void **state) {
    const BuiltGame *built = *state;
    Simulator *simulator = machine_open(built->folder);
    await_picture(simulator, built->start, MAX_START_SECONDS);
    const char *other = sample_world_save((SampleWorld){.title = "Other", .colours = 3});
    assert_null(simulator_change_card(simulator, TEXT("%s/sd", machine_build(other, "other"))));
    await_picture(simulator, shot_of(other, ""), MAX_START_SECONDS);
    machine_close(simulator);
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
