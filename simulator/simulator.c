// Runs the two boards. The master runs first. The I2C bus advances the slave whenever it needs the
// slave's response, and the slave does the rest of its running afterwards.
#include "simulator/simulator.h"

#include <stdlib.h>

static const char *path_of(Simulator *simulator, const char *given, const char *folder,
                           const char *name) {
    return given ? given : arena_format(&simulator->violations.arena, "%s/%s", folder, name);
}

static void note_problem(Simulator *simulator, const char *path, const char *problem) {
    if (problem && !simulator->problem) {
        simulator->problem = arena_format(&simulator->violations.arena, "%s: %s", path, problem);
    }
}

Simulator *simulator_open(SimulatorSetup setup) {
    Simulator *simulator = check_allocation(calloc(1, sizeof *simulator));
    const char *master = path_of(simulator, setup.master_hex, setup.folder, "master.hex");
    const char *slave = path_of(simulator, setup.slave_hex, setup.folder, "slave.hex");
    const char *card = path_of(simulator, setup.card, setup.folder, "sd");
    note_problem(
        simulator, master,
        master_board_open(&simulator->master, master, &simulator->i2c, &simulator->violations));
    note_problem(
        simulator, slave,
        slave_board_open(&simulator->slave, slave, &simulator->i2c.slave, &simulator->violations));
    simulator->card_model = setup.card_model;
    note_problem(simulator, card, simulator_change_card(simulator, card));
    simulator->has_slave = true;
    simulator_set_power(simulator, !simulator->problem);
    return simulator;
}

void simulator_close(Simulator *simulator) {
    chip_close(&simulator->master.chip);
    chip_close(&simulator->slave.chip);
    card_image_close(&simulator->image);
    arena_free(&simulator->violations.arena);
    free(simulator);
}

void simulator_run(Simulator *simulator, double seconds) {
    simulator->now += (Cycles)(seconds * CYCLES_PER_SECOND);
    chip_run(&simulator->master.chip, simulator->now);
    chip_run(&simulator->slave.chip, simulator->now);
}

bool simulator_run_to_frame(Simulator *simulator, double max_seconds) {
    const uint32_t count = simulator->master.frame_count;
    const double end = simulator_seconds(simulator) + max_seconds;
    while (simulator->master.frame_count == count && simulator_seconds(simulator) < end) {
        simulator_run(simulator, 0.0001);
    }
    return simulator->master.frame_count != count;
}

double simulator_seconds(const Simulator *simulator) {
    return seconds_of(simulator->now);
}

void simulator_hold_keys(Simulator *simulator, uint32_t keys) {
    keypad_hold(&simulator->master.keypad, keys, simulator->now);
}

void simulator_picture(const Simulator *simulator, uint32_t pixels[SCREEN_PIXELS]) {
    st7735_picture(&simulator->master.display, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS && !simulator->is_on; i++) {
        pixels[i] = 0;
    }
}

void simulator_set_power(Simulator *simulator, bool is_on) {
    simulator->is_on = is_on;
    master_board_set_power(&simulator->master, is_on);
    slave_board_set_power(&simulator->slave, is_on && simulator->has_slave);
}

void simulator_plug_slave(Simulator *simulator, bool is_in) {
    simulator->has_slave = is_in;
    simulator_set_power(simulator, simulator->is_on);
}

void simulator_plug_card(Simulator *simulator, bool is_in) {
    slave_board_change_card(&simulator->slave, is_in ? &simulator->image : NULL,
                            simulator->card_model);
}

const char *simulator_change_card(Simulator *simulator, const char *path) {
    card_image_close(&simulator->image);
    const char *problem = card_image_open(&simulator->image, path);
    simulator_plug_card(simulator, !problem);
    return problem;
}
