// The hero's position in the EEPROM, through power cuts and changes of game.
#include <string.h>

#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

#define SAVING_SECONDS 0.7

static const SampleWorld small = {.tile_count = 6};

// Past the progress display, if there is one.
static void restart(Simulator *simulator) {
    machine_cycle_power(simulator);
    do {
        assert_true(simulator_run_to_frame(simulator, MAX_START_SECONDS));
    } while (*heading_of(simulator));
}

static void walk_and_rest(Simulator *simulator, const char *moves) {
    tap_moves(simulator, moves);
    simulator_run(simulator, SAVING_SECONDS);
}

// Select has been used, so it still does nothing.
static void a_position_outlives_the_power(void **state) {
    (void)state;
    const char *game = sample_world_save(small);
    Simulator *simulator = machine_start(game);
    walk_and_rest(simulator, TO_HUT "l");
    restart(simulator);
    assert_images_equal(screen_of(simulator), shot_of(game, TO_HUT "l"));
    walk_and_rest(simulator, "f");
    restart(simulator);
    tap_moves(simulator, "f");
    assert_images_equal(screen_of(simulator), shot_of(game, TO_HUT "lf"));
    machine_close(simulator);
}

// The power goes in the middle of each byte in turn, and then after the last.
static void a_power_cut_leaves_the_old_position_or_the_new(void **state) {
    (void)state;
    const char *game = sample_world_save(small);
    const Image old = shot_of(game, "r");
    const Image new = shot_of(game, "rf");
    Simulator *simulator = machine_start(game);
    Eeprom *eeprom = &simulator->master.eeprom;
    walk_and_rest(simulator, "r");
    uint8_t before[ARDUINO_EEPROM_BYTES];
    memcpy(before, eeprom->bytes, sizeof before);
    uint32_t cuts = 0;
    do {
        assert_true(screen_is(simulator, old) && cuts < 40);
        memcpy(eeprom->bytes, before, sizeof before);
        const uint32_t writes = eeprom->writes + ++cuts;
        tap_moves(simulator, "f");
        for (uint32_t ms = 0; eeprom->writes < writes && ms < 1000 * SAVING_SECONDS; ms++) {
            simulator_run(simulator, 0.001);
        }
        restart(simulator);
    } while (!screen_is(simulator, new));
    assert_true(cuts > 20);
    machine_close(simulator);
}

// The other game has maps of the same names, so the save is offered to it.
static void another_games_save_is_not_taken_unasked(void **state) {
    (void)state;
    const char *game = sample_world_save(small);
    Simulator *simulator = machine_start(game);
    const Image saved = shot_of(game, "ru");
    walk_and_rest(simulator, "ru");
    const char *other =
        sample_world_save((SampleWorld){.tile_count = small.tile_count, .title = "Other"});
    assert_null(simulator_change_card(simulator, TEXT("%s/sd", machine_build(other, "other"))));
    machine_cycle_power(simulator);
    await_heading(simulator, "A SAVE WAS FOUND");
    tap_moves(simulator, "f");
    assert_images_equal(screen_of(simulator), shot_of(other, ""));
    assert_null(simulator_change_card(simulator, scratch_path("built/sd")));
    restart(simulator);
    assert_images_equal(screen_of(simulator), saved);

    random_fill(&(RandomGenerator){1}, simulator->master.eeprom.bytes, ARDUINO_EEPROM_BYTES);
    restart(simulator);
    assert_images_equal(screen_of(simulator), shot_of(other, ""));
    machine_close(simulator);
}

// The saves go more than once round the ring.
static void wear_is_spread_and_standing_writes_nothing(void **state) {
    (void)state;
    enum {
        SAVES = 31
    };
    const char *game = sample_world_save(small);
    Simulator *simulator = machine_start(game);
    const Eeprom *eeprom = &simulator->master.eeprom;
    uint8_t changes[ARDUINO_EEPROM_BYTES] = {0};
    const char *moves = "";
    for (uint32_t i = 0; i < SAVES; i++) {
        uint8_t before[ARDUINO_EEPROM_BYTES];
        memcpy(before, eeprom->bytes, sizeof before);
        moves = TEXT("%s%s", moves, i % 2 ? "l" : "r");
        walk_and_rest(simulator, &moves[i]);
        assert_memory_not_equal(before, eeprom->bytes, sizeof before);
        for (uint32_t j = 0; j < ARDUINO_EEPROM_BYTES; j++) {
            changes[j] = (uint8_t)(changes[j] + (before[j] != eeprom->bytes[j]));
            assert_in_range(changes[j], 0, 2);
        }
    }
    const uint32_t writes = eeprom->writes;
    restart(simulator);
    simulator_run(simulator, 2);
    assert_images_equal(screen_of(simulator), shot_of(game, moves));
    assert_int_equal(eeprom->writes, writes);
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_outlives_the_power),
        cmocka_unit_test(a_power_cut_leaves_the_old_position_or_the_new),
        cmocka_unit_test(another_games_save_is_not_taken_unasked),
        cmocka_unit_test(wear_is_spread_and_standing_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
