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
    Simulator *simulator = simulator_open((SimulatorSetup){
        .master_hex = CHECKS_HEX, .slave_hex = CHECKS_HEX, .card = scratch_path("")});
    assert_null(simulator->problem);
    simulator_plug_slave(simulator, false);
    const uint8_t *data = simulator->master.chip.avr->data;
    while (data[GPIOR0] != SHARED_CHECKS_ENDED && simulator_seconds(simulator) < 5) {
        simulator_run(simulator, 0.05);
    }
    assert_int_equal(data[GPIOR0], SHARED_CHECKS_ENDED);
    assert_int_equal(data[GPIOR1] | data[GPIOR2] << 8, 0);
    simulator_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_the_host), cmocka_unit_test(on_the_avr)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
