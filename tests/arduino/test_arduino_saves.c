// The hero's position in the EEPROM, through power cuts and changes of game.
#include <string.h>

#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

#define SAVING_SECONDS 0.7

static const Isle small = {.tile_count = 6};

// Past the progress display, if there is one.
static void restart(Bench *bench) {
    machine_cycle_power(bench);
    do {
        assert_true(bench_run_to_frame(bench, MOST_START_SECONDS));
    } while (*heading_of(bench));
}

static void walk_and_rest(Bench *bench, const char *moves) {
    tap_moves(bench, moves);
    bench_run(bench, SAVING_SECONDS);
}

// Select has been used, so it still does nothing.
static void a_position_outlives_the_power(void **state) {
    (void)state;
    const char *game = isle_save(small);
    Bench *bench = machine_start(game);
    walk_and_rest(bench, TO_HUT "l");
    restart(bench);
    assert_images_equal(screen_of(bench), shot_of(game, TO_HUT "l"));
    walk_and_rest(bench, "f");
    restart(bench);
    tap_moves(bench, "f");
    assert_images_equal(screen_of(bench), shot_of(game, TO_HUT "lf"));
    machine_close(bench);
}

// The power goes in the middle of each byte in turn, and then after the last.
static void a_power_cut_leaves_the_old_position_or_the_new(void **state) {
    (void)state;
    const char *game = isle_save(small);
    const Image old = shot_of(game, "r");
    const Image new = shot_of(game, "rf");
    Bench *bench = machine_start(game);
    Eeprom *eeprom = &bench->master.eeprom;
    walk_and_rest(bench, "r");
    uint8_t before[ARDUINO_EEPROM_BYTES];
    memcpy(before, eeprom->bytes, sizeof before);
    uint32_t cuts = 0;
    do {
        assert_true(screen_is(bench, old) && cuts < 40);
        memcpy(eeprom->bytes, before, sizeof before);
        const uint32_t writes = eeprom->writes + ++cuts;
        tap_moves(bench, "f");
        for (uint32_t ms = 0; eeprom->writes < writes && ms < 1000 * SAVING_SECONDS; ms++) {
            bench_run(bench, 0.001);
        }
        restart(bench);
    } while (!screen_is(bench, new));
    assert_true(cuts > 20);
    machine_close(bench);
}

static void another_games_save_is_not_read(void **state) {
    (void)state;
    const char *game = isle_save(small);
    Bench *bench = machine_start(game);
    const Image saved = shot_of(game, "ru");
    walk_and_rest(bench, "ru");
    const char *other = isle_save((Isle){.tile_count = small.tile_count, .title = "Other"});
    assert_null(bench_change_card(bench, TEXT("%s/sd", machine_build(other, "other"))));
    restart(bench);
    assert_images_equal(screen_of(bench), shot_of(other, ""));
    assert_null(bench_change_card(bench, scratch_path("built/sd")));
    restart(bench);
    assert_images_equal(screen_of(bench), saved);

    noise_fill(&(Noise){1}, bench->master.eeprom.bytes, ARDUINO_EEPROM_BYTES);
    restart(bench);
    assert_images_equal(screen_of(bench), shot_of(other, ""));
    machine_close(bench);
}

// The saves go more than once round the ring.
static void wear_is_spread_and_standing_writes_nothing(void **state) {
    (void)state;
    enum {
        SAVES = 31
    };
    const char *game = isle_save(small);
    Bench *bench = machine_start(game);
    const Eeprom *eeprom = &bench->master.eeprom;
    uint8_t changes[ARDUINO_EEPROM_BYTES] = {0};
    const char *moves = "";
    for (uint32_t i = 0; i < SAVES; i++) {
        uint8_t before[ARDUINO_EEPROM_BYTES];
        memcpy(before, eeprom->bytes, sizeof before);
        moves = TEXT("%s%s", moves, i % 2 ? "l" : "r");
        walk_and_rest(bench, &moves[i]);
        assert_memory_not_equal(before, eeprom->bytes, sizeof before);
        for (uint32_t j = 0; j < ARDUINO_EEPROM_BYTES; j++) {
            changes[j] = (uint8_t)(changes[j] + (before[j] != eeprom->bytes[j]));
            assert_in_range(changes[j], 0, 2);
        }
    }
    const uint32_t writes = eeprom->writes;
    restart(bench);
    bench_run(bench, 2);
    assert_images_equal(screen_of(bench), shot_of(game, moves));
    assert_int_equal(eeprom->writes, writes);
    machine_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_outlives_the_power),
        cmocka_unit_test(a_power_cut_leaves_the_old_position_or_the_new),
        cmocka_unit_test(another_games_save_is_not_read),
        cmocka_unit_test(wear_is_spread_and_standing_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
