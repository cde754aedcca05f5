// build/arduino-bench, as a user runs it.
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

#define BENCH(...) run_program((const char *const[]){"arduino-bench", __VA_ARGS__, NULL})

static bool are_equal(const char *name, const char *other_name) {
    size_t size = 0;
    size_t other_size = 0;
    const char *bytes = read_file(scratch_path(name), &size);
    const char *other = read_file(scratch_path(other_name), &other_size);
    return size == other_size && memcmp(bytes, other, size) == 0;
}

static void test_plays_a_script_and_keeps_the_eeprom(void **state) {
    (void)state;
    const char *folder = machine_build(sample_world_save((SampleWorld){0}), "handheld");
    const char *eeprom = scratch_path("eeprom");
    const CommandResult first =
        BENCH(folder, "--noise", "--eeprom", eeprom, "--midi", scratch_path("midi.txt"), "--keys",
              arena_format(test_arena(), "wait:2 shot:%s Select, wait:1 shot:%s",
                           scratch_path("start.png"), scratch_path("flown.png")));
    assert_string_equal(first.err, "");
    assert_int_equal(first.status, 0);
    assert_contains(first.out, "3.50 seconds");
    assert_contains(read_file(scratch_path("midi.txt"), NULL), " BF 120 0\n");
    assert_contains(read_file(scratch_path("midi.txt"), NULL), " 90 ");
    assert_false(are_equal("start.png", "flown.png"));

    const char *again = arena_format(test_arena(), "wait:2 shot:%s card:off wait:1 shot:%s",
                                     scratch_path("back.png"), scratch_path("no-card.png"));
    assert_int_equal(BENCH(folder, "--eeprom", eeprom, "--keys", again).status, 0);
    assert_true(are_equal("flown.png", "back.png"));
    assert_false(are_equal("flown.png", "no-card.png"));
}

static void expect_refusal(CommandResult result, int32_t status, const char *part) {
    assert_int_equal(result.status, status);
    assert_contains(result.err, part);
}

static void test_refuses_bad_input(void **state) {
    (void)state;
    const char *folder = scratch_path("made-up");
    expect_refusal(BENCH("--noise"), 2, "usage:");
    expect_refusal(BENCH(folder, "--keys", "wait:1 lefft"), 2, "\"lefft\" in the script");
    expect_refusal(BENCH(folder, "--keys", "up:-1"), 2, "not a number of seconds");
    expect_refusal(BENCH(folder, "--keys", "card"), 2, "needs :on or :off");
    expect_refusal(BENCH(folder, "--keys", "a"), 1, "master.hex: it cannot be read");

    assert_int_equal(mkdir(folder, 0700), 0);
    scratch_file("made-up/master.hex", ":02000000FFCF30\n");
    scratch_file("made-up/slave.hex", "Dear diary\n");
    expect_refusal(BENCH(folder, "--keys", "a"), 1, "slave.hex: it is not an Intel HEX file");
    scratch_file("made-up/slave.hex", ":027E0000FFCFB2\n");
    expect_refusal(BENCH(folder, "--keys", "a"), 1, "does not fit beside the Uno's bootloader");
    scratch_file("made-up/slave.hex", ":02000000FFCF30\n");
    expect_refusal(BENCH(folder, "--keys", "a"), 1, "sd: it cannot be read");

    const char *notes = scratch_file("notes.txt", "precious");
    expect_refusal(BENCH(folder, "--card", notes, "--keys", "a", "--eeprom", notes), 1, "1,024");
    assert_string_equal(read_file(notes, NULL), "precious");
    scratch_file("made-up/master.hex", ":040000000EBDFFCF63\n"); // writes to SPI, which is off
    expect_refusal(BENCH(folder, "--card", notes, "--keys", "a"), 1, "real parts would object");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_plays_a_script_and_keeps_the_eeprom),
        cmocka_unit_test(test_refuses_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
