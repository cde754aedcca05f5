// The bench's timing and wiring, with a few instructions in place of the master's firmware.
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
static Bench *bench_with(const uint16_t *code, size_t size) {
    const char *hex = scratch_file("halt.hex", ":02000000FFCF30\n:00000001FF\n");
    Bench *bench = bench_open((BenchSetup){.master_hex = hex, .slave_hex = hex, .card = hex});
    assert_null(bench->problem);
    memcpy(bench->master.chip.avr->flash, code, size);
    bench_run(bench, seconds_of(bench->master.chip.starts_at));
    return bench;
}

static void expect_objection(const uint16_t *code, size_t size, const char *part) {
    Bench *bench = bench_with(code, size);
    bench_run(bench, 0.001);
    expect_complaint(&bench->complaints, part);
    bench_close(bench);
}

static void expect_byte_cycles(const uint16_t *code, size_t size, uint32_t cycles) {
    Bench *bench = bench_with(code, size);
    bench_run(bench, seconds_of(cycles * 1000));
    assert_in_range(bench->master.sram.count, 999, 1000);
    expect_no_complaint(&bench->complaints);
    bench_close(bench);
}

static void test_an_spi_byte_takes_its_time(void **state) {
    (void)state;
    // Jumps to the next instruction take two cycles each.
#define FOURTEEN_CYCLES JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0), JUMP(0)
    expect_byte_cycles(
        WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), FOURTEEN_CYCLES, 0, JUMP(-10)), 18);
    expect_objection(WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), FOURTEEN_CYCLES, JUMP(-9)),
                     "before its last byte was across");
    // The bench skips through this loop, whose fifth turn sees the flag at cycle 17.
    expect_byte_cycles(WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), WAIT_FOR_SPI, JUMP(-5)), 22);
}

static void test_wiring_faults_are_objected_to(void **state) {
    (void)state;
    expect_objection(WORDS(START_SPI(DISPLAY_SELECTED), OUT(SPDR), HALT), "both listening");
    expect_objection(WORDS(START_SPI(DISPLAY_UNSELECTED), OUT(SPDR), SET(0x2B, 0x80), HALT),
                     "the SRAM's select changed in the middle of a byte");
    expect_objection(WORDS(START_SPI(DISPLAY_UNSELECTED), SET(0x2A, 0), OUT(SPDR), HALT),
                     "floating");
    expect_objection(WORDS(SET(SPDR, 0), HALT), "not enabled");
    expect_objection(WORDS(SET(TWBR, 11), SET(TWCR, 0xA4), HALT), "over 400 kHz");
    expect_objection(WORDS(SET(0x3F, 2), HALT), "not armed");
}

static void test_the_slave_stretches_the_clock(void **state) {
    (void)state;
#define SEND(byte) SET(TWDR, byte), SET(TWCR, 0x84), WAIT_FOR_I2C
    Bench *bench = bench_with(
        WORDS(SET(TWBR, 72), SET(TWCR, 0xA4), WAIT_FOR_I2C, SEND(0x2A << 1), SEND(0), HALT));
    avr_t *slave = bench->slave.chip.avr;
    slave->state = cpu_Sleeping; // a slave that listens, but has no firmware to answer
    slave->data[TWAR] = 0x2A << 1;
    slave->data[TWCR] = TWI_ENABLE | TWI_ACKNOWLEDGE;
    bench_run(bench, 0.000099); // a start and nine bits, at 100 kHz
    assert_int_equal(bench->i2c.bytes, 0);
    bench_run(bench, 0.000005);
    assert_int_equal(bench->i2c.bytes, 1);
    bench_run(bench, 0.01);
    twi_write_control(&bench->i2c.slave, TWI_WAITING | TWI_ENABLE | TWI_ACKNOWLEDGE);
    bench_run(bench, 0.000084);
    assert_int_equal(bench->i2c.bytes, 1);
    bench_run(bench, 0.000002);
    assert_int_equal(bench->i2c.bytes, 2);
    expect_no_complaint(&bench->complaints);
    bench_close(bench);
}

static void test_a_power_cut_spoils_only_an_unfinished_write(void **state) {
    (void)state;
    for (uint32_t us = 3300; us <= 3500; us += 200) {
        Bench *bench =
            bench_with(WORDS(SET(0x41, 5), SET(0x40, 77), SET(0x3F, 4), SET(0x3F, 6), HALT));
        bench_run(bench, us / 1e6);
        bench_set_power(bench, false);
        assert_int_equal(bench->master.eeprom.bytes[5] == 77, us > 3400);
        assert_int_equal(bench->master.eeprom.bytes[6], 0xFF);
        bench_close(bench);
    }
}

static void test_the_deepest_stack_outlasts_a_power_cut(void **state) {
    (void)state;
    Bench *bench = bench_with(WORDS(SET(0x100, 1), PUSH, PUSH, PUSH, HALT));
    bench_run(bench, 0.001);
    bench_set_power(bench, false);
    bench_set_power(bench, true);
    assert_int_equal(chip_spare_ram(&bench->master.chip), ARDUINO_RAM_BYTES - 4);
    bench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_spi_byte_takes_its_time),
        cmocka_unit_test(test_wiring_faults_are_objected_to),
        cmocka_unit_test(test_the_slave_stretches_the_clock),
        cmocka_unit_test(test_a_power_cut_spoils_only_an_unfinished_write),
        cmocka_unit_test(test_the_deepest_stack_outlasts_a_power_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
