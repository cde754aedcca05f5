// input-latency-arduino GAME: builds a world, switches the simulated Arduino on and walks. It
// prints as JSON the time until the picture is `tesela shot`'s, the time from a key to the end of
// its first frame, and the frames a second of a walk. The hero needs open ground on his right.
#include <stdio.h>
#include <stdlib.h>

#include "tests/arduino/machine.h"

#define MOST_SECONDS 60.0

enum {
    STEPS = 4,
};

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: input-latency-arduino GAME\n", stderr);
        return EXIT_FAILURE;
    }
    Simulator *simulator = machine_open(machine_build(arguments[1], "handheld"));
    const double boot = await_picture(simulator, shot_of(arguments[1], ""), MOST_SECONDS);
    const double rate = walk_steadily(simulator, 'r', STEPS);

    const double pressed = simulator_seconds(simulator);
    simulator_hold_keys(simulator, key_of('l'));
    assert_true(simulator_run_to_frame(simulator, MOST_SECONDS));
    printf("{\"boot\": %.4f, \"press\": %.4f, \"rate\": %.1f}\n", boot,
           simulator_seconds(simulator) - pressed, rate);
    machine_close(simulator);
    return EXIT_SUCCESS;
}
