// The simulator's timing and wiring, with a few instructions in place of the master's firmware.
#include <string.h>

#include "simulator/simulator.h"
#include "tests/arduino/bench/violations.h"

// Instructions, on register 16. Addresses are those of the data space.
#define LDI(value) (0xE000 | ((value)&0xF0) << 4 | ((value)&0x0F))
#define IO(address) ((((address)-0x20) & 0x30) << 5 | ((address)&0x0F))
#define OUT(address) (0xB900 | IO(address))
#define IN(address) (0xB100 | IO(address))
#define SET(address, value) LDI(value), 0x9300, (address)
#define JUMP(words) (0xC000 | ((words)&0xFFF))
#define HALT JUMP(-1)
#define SKIP_IF_TOP_BIT 0xFF07
#define PUSH 0x930F
#define WORDS(...) (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__})

#define SPDR 0x4E
#define WAIT_FOR_SPI IN(0x4D), SKIP_IF_TOP_BIT, JUMP(-3)
// At 8 MHz, with the SRAM selected and port B at these levels.
#define START_SPI(port_b)                                                                          \
    SET(0x25, port_b), SET(0x24, 0x2F), SET(0x2A, 0x80), SET(0x4C, 0x50), SET(0x4D, 1), LDI(3)
#define WAIT_FOR_I2C 0x9100, TWCR, SKIP_IF_TOP_BIT, JUMP(-4)

enum {
    DISPLAY_UNSELECTED = 0x07,
    DISPLAY_SELECTED = 0x03,
};

// It runs until the chips have just started.
static Simulator *simulator_with(const uint16_t *code, size_t size) {
    const char *hex = scratch_file("halt.hex", ":02000000FFCF30\n:00000001FF\n");
    Simulator *simulator =
        simulator_open((SimulatorSetup){.master_hex = hex, .slave_hex = hex, .card = hex});
    assert_null(simulator->problem);
    memcpy(simulator->master.chip.avr->flash, code, size);
    simulator_run(simulator, seconds_of(simulator->master.chip.starts_at));
    return simulator;
}

static void expect_logged_violation(const uint16_t *code, size_t size, const char *part) {
    Simulator *simulator = simulator_with(code, size);
    simulator_run(simulator, 0.001);
    expect_violation(&simulator->violations, part);
    simulator_close(simulator);
}

static void expect_byte_cycles(const uint16_t *code, size_t size, uint32_t cycles) {
    Simulator *simulator = simulator_with(code, size);
    simulator_run(simulator, seconds_of(cycles * 1000));
    assert_in_range(simulator->master.sram.count, 999, 1000);
    expect_no_violation(&simulator->violations);
    simulator_close(simulator);
}

static void test_an_spi_byte_takes_its_time(void **state) {
    (void)state;
    // Jumps to the next instruction take two cycles each.
#define FOURTEEN_CYCLES JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0)
    expect_byte_cycles(
        WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), FOURTEEN_CYCLES, 0, JUMP(-10)), 18);
    expect_logged_violation(
        WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), FOURTEEN_CYCLES, JUMP(-9)),
        "before its last byte was across");
    // The simulator skips through this loop, whose fifth turn sees the flag at cycle 17.
    expect_byte_cycles(WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), WAIT_FOR_SPI, JUMP(-5)), 22);
}

static void test_wiring_faults_are_violations(void **state) {
    (void)state;
    expect_logged_violation(WORDS(START_SPI(DISPLAY_SELECTED), OUT(SPDR), HALT), "both listening");
    expect_logged_violation(WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), SET(0x2B, 0x80), HALT),
                            "the SRAM's select changed in the middle of a byte");
    expect_logged_violation(WORDS(START_SPI(DISPLAY_UNSELECTED), SET(0x2A, 0), OUT(SPDR), HALT),
                            "floating");
    expect_logged_violation(WORDS(SET(SPDR, 0), HALT), "not enabled");
    expect_logged_violation(WORDS(SET(TWBR, 11), SET(TWCR, 0xA4), HALT), "over 400 kHz");
    expect_logged_violation(WORDS(SET(0x3F, 2), HALT), "not armed");
}

static void test_the_slave_stretches_the_clock(void **state) {
    (void)state;
#define SEND(byte) SET(TWDR, byte), SET(TWCR, 0x84), WAIT_FOR_I2C
    Simulator *simulator = simulator_with(
        WORDS(SET(TWBR, 72), SET(TWCR, 0xA4), WAIT_FOR_I2C, SEND(0x2A << 1), SEND(0), HALT));
    avr_t *slave = simulator->slave.chip.avr;
    slave->state = cpu_Sleeping; // a slave that listens, but has no firmware to answer
    slave->data[TWAR] = 0x2A << 1;
    slave->data[TWCR] = TWI_ENABLE | TWI_ACKNOWLEDGE;
    simulator_run(simulator, 0.000099); // a start and nine bits, at 100 kHz
    assert_int_equal(simulator->i2c.bytes, 0);
    simulator_run(simulator, 0.000005);
    assert_int_equal(simulator->i2c.bytes, 1);
    simulator_run(simulator, 0.01);
    twi_write_control(&simulator->i2c.slave, TWI_WAITING | TWI_ENABLE | TWI_ACKNOWLEDGE);
    simulator_run(simulator, 0.000084);
    assert_int_equal(simulator->i2c.bytes, 1);
    simulator_run(simulator, 0.000002);
    assert_int_equal(simulator->i2c.bytes, 2);
    expect_no_violation(&simulator->violations);
    simulator_close(simulator);
}

static void test_a_power_cut_spoils_only_an_unfinished_write(void **state) {
    (void)state;
    for (uint32_t us = 3300; us <= 3500; us += 200) {
        Simulator *simulator =
            simulator_with(WORDS(SET(0x41, 5), SET(0x40, 77), SET(0x3F, 4), SET(0x3F, 6), HALT));
        simulator_run(simulator, us / 1e6);
        simulator_set_power(simulator, false);
        assert_int_equal(simulator->master.eeprom.bytes[5] == 77, us > 3400);
        assert_int_equal(simulator->master.eeprom.bytes[6], 0xFF);
        simulator_close(simulator);
    }
}

static void test_the_deepest_stack_outlasts_a_power_cut(void **state) {
    (void)state;
    Simulator *simulator = simulator_with(WORDS(SET(0x100, 1), PUSH, PUSH, PUSH, HALT));
    simulator_run(simulator, 0.001);
    simulator_set_power(simulator, false);
    simulator_set_power(simulator, true);
    assert_int_equal(chip_spare_ram(&simulator->master.chip), ARDUINO_RAM_BYTES - 4);
    simulator_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_spi_byte_takes_its_time),
        cmocka_unit_test(test_wiring_faults_are_violations),
        cmocka_unit_test(test_the_slave_stretches_the_clock),
        cmocka_unit_test(test_a_power_cut_spoils_only_an_unfinished_write),
        cmocka_unit_test(test_the_deepest_stack_outlasts_a_power_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
