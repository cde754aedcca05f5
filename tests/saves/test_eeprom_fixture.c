// The Arduino's kept save. Its power cuts are in tests/arduino/test_arduino_saves.c.
#include <string.h>

#include "tests/arduino/machine.h"

#define FOLDER TESELA_SOURCE_DIR "/tests/saves/hamlet/"

static const char GAME[] = FOLDER "arduino.txt";

// It holds five saves, of which the last was after these moves. Select shows the town.
static void the_fixture_opens_whole(void **state) {
    (void)state;
    size_t size = 0;
    const char *saved = read_file(FOLDER "arduino.eeprom", &size);
    assert_int_equal(size, ARDUINO_EEPROM_BYTES);
    Simulator *simulator = machine_open(machine_build(GAME, "built"));
    memcpy(simulator->master.eeprom.bytes, saved, size);
    await_picture(simulator, shot_of(GAME, "rrrru"), MAX_START_SECONDS);
    tap_moves(simulator, "f");
    assert_images_equal(screen_of(simulator), shot_of(GAME, "rrrruf"));
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_fixture_opens_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
