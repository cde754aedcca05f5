// A game on the simulated Arduino, played with its keys and judged by its screen.
#pragma once

#include "simulator/simulator.h"
#include "tests/maps/atlas.h"

// The limits that the machine is held to.
#define MOST_START_SECONDS 3.0
#define MOST_NOTICE_SECONDS 3.0
#define LEAST_FRAME_RATE 20.0
#define MOST_NOTE_ERROR 0.005
enum {
    LEAST_SPARE_RAM = 128,
};

// Into a scratch folder of that name, whose path it returns.
const char *machine_build(const char *game, const char *folder);
// The power has just come on.
Bench *machine_open(const char *folder);
// Built, switched on and in play.
Bench *machine_start(const char *game);
// Asserts that no part objected, and that both chips had RAM to spare.
void machine_close(Bench *bench);
void machine_cycle_power(Bench *bench);

// What `tesela shot --target arduino` gives.
Image shot_of(const char *game, const char *moves);
// It is good until the next call.
Image screen_of(const Bench *bench);
bool screen_is(const Bench *bench, Image picture);
// Runs until a frame is that picture, and returns how long it took.
double await_picture(Bench *bench, Image picture, double most_seconds);

// The first line of the firmware's own text that is on screen, or "".
const char *heading_of(const Bench *bench);
void await_heading(Bench *bench, const char *heading);

// Of a letter of MOVES.
uint32_t key_of(char letter);
// Presses the keys briefly, and runs until all is still.
void tap_keys(Bench *bench, uint32_t keys);
void tap_moves(Bench *bench, const char *moves);
// Holds the key for so many steps, and returns the frames a second.
double walk_steadily(Bench *bench, char letter, uint32_t steps);
