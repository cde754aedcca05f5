// Runs the two boards. The master runs first. The I2C bus advances the slave whenever it needs the
// slave's response, and the slave does the rest of its running afterwards.
#include "simulator/simulator.h"

#include <stdlib.h>

static const char *path_of(Bench *bench, const char *given, const char *folder, const char *name) {
    return given ? given : arena_format(&bench->complaints.arena, "%s/%s", folder, name);
}

static void note_problem(Bench *bench, const char *path, const char *problem) {
    if (problem && !bench->problem) {
        bench->problem = arena_format(&bench->complaints.arena, "%s: %s", path, problem);
    }
}

Bench *bench_open(BenchSetup setup) {
    Bench *bench = allocated(calloc(1, sizeof *bench));
    const char *master = path_of(bench, setup.master_hex, setup.folder, "master.hex");
    const char *slave = path_of(bench, setup.slave_hex, setup.folder, "slave.hex");
    const char *card = path_of(bench, setup.card, setup.folder, "sd");
    note_problem(bench, master,
                 master_board_open(&bench->master, master, &bench->i2c, &bench->complaints));
    note_problem(bench, slave,
                 slave_board_open(&bench->slave, slave, &bench->i2c.slave, &bench->complaints));
    bench->card_model = setup.card_model;
    note_problem(bench, card, bench_change_card(bench, card));
    bench->has_slave = true;
    bench_set_power(bench, !bench->problem);
    return bench;
}

void bench_close(Bench *bench) {
    chip_close(&bench->master.chip);
    chip_close(&bench->slave.chip);
    card_image_close(&bench->image);
    arena_free(&bench->complaints.arena);
    free(bench);
}

void bench_run(Bench *bench, double seconds) {
    bench->now += (Cycles)(seconds * CYCLES_A_SECOND);
    chip_run(&bench->master.chip, bench->now);
    chip_run(&bench->slave.chip, bench->now);
}

bool bench_run_to_frame(Bench *bench, double most_seconds) {
    const uint32_t count = bench->master.frame_count;
    const double end = bench_seconds(bench) + most_seconds;
    while (bench->master.frame_count == count && bench_seconds(bench) < end) {
        bench_run(bench, 0.0001);
    }
    return bench->master.frame_count != count;
}

double bench_seconds(const Bench *bench) {
    return seconds_of(bench->now);
}

void bench_hold(Bench *bench, uint32_t keys) {
    keypad_hold(&bench->master.keypad, keys, bench->now);
}

void bench_picture(const Bench *bench, uint32_t pixels[SCREEN_PIXELS]) {
    st7735_picture(&bench->master.display, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS && !bench->is_on; i++) {
        pixels[i] = 0;
    }
}

void bench_set_power(Bench *bench, bool is_on) {
    bench->is_on = is_on;
    master_board_set_power(&bench->master, is_on);
    slave_board_set_power(&bench->slave, is_on && bench->has_slave);
}

void bench_plug_slave(Bench *bench, bool is_in) {
    bench->has_slave = is_in;
    bench_set_power(bench, bench->is_on);
}

void bench_plug_card(Bench *bench, bool is_in) {
    slave_board_change_card(&bench->slave, is_in ? &bench->image : NULL, bench->card_model);
}

const char *bench_change_card(Bench *bench, const char *path) {
    card_image_close(&bench->image);
    const char *problem = card_image_open(&bench->image, path);
    bench_plug_card(bench, !problem);
    return problem;
}
