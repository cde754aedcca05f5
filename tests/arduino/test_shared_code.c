// Runs shared_checks.c here, and on the simulated ATmega328P.
#include "simulator/simulator.h"
#include "tests/arduino/shared_checks.h"
#include "tests/support/command.h"

enum {
    GPIOR0 = 0x3E,
    GPIOR1 = 0x4A,
    GPIOR2 = 0x4B,
};

static void on_the_host(void **state) {
    (void)state;
    assert_int_equal(run_shared_checks(), 0);
}

static void on_the_avr(void **state) {
    (void)state;
    Bench *bench = bench_open(
        (BenchSetup){.master_hex = CHECKS_HEX, .slave_hex = CHECKS_HEX, .card = scratch_path("")});
    assert_null(bench->problem);
    bench_plug_slave(bench, false);
    const uint8_t *data = bench->master.chip.avr->data;
    while (data[GPIOR0] != SHARED_CHECKS_ENDED && bench_seconds(bench) < 5) {
        bench_run(bench, 0.05);
    }
    assert_int_equal(data[GPIOR0], SHARED_CHECKS_ENDED);
    assert_int_equal(data[GPIOR1] | data[GPIOR2] << 8, 0);
    bench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_the_host), cmocka_unit_test(on_the_avr)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
