// Builds a game for the Arduino and runs it in the simulator. Tests press its keys and compare its
// screen with `tesela shot`.
#pragma once

#include "simulator/simulator.h"
#include "tests/maps/fixtures.h"

// The speed, timing and memory that the tests require.
#define MAX_START_SECONDS 3.0
#define MAX_NOTICE_SECONDS 3.0
#define MIN_FRAME_RATE 20.0
#define MAX_NOTE_ERROR 0.005
enum {
    MIN_SPARE_RAM = 128,
};

// Builds the game into a scratch folder of that name, and returns its path.
const char *machine_build(const char *game, const char *folder);
// Returns the simulator just after power-on.
Simulator *machine_open(const char *folder);
// Builds the game, switches on, and runs until it is in play.
Simulator *machine_start(const char *game);
// Asserts that no part logged a violation, and that both chips had RAM to spare.
void machine_close(Simulator *simulator);
void machine_cycle_power(Simulator *simulator);

// What `tesela shot --target arduino` gives.
Image shot_of(const char *game, const char *moves);
// The image is valid until the next call.
Image screen_of(const Simulator *simulator);
bool screen_is(const Simulator *simulator, Image picture);
// Runs until a frame is that picture, and returns how long it took.
double await_picture(Simulator *simulator, Image picture, double max_seconds);

// The first line of the firmware's own text that is on screen, or "".
const char *heading_of(const Simulator *simulator);
void await_heading(Simulator *simulator, const char *heading);

// The key for a letter of `--moves`.
uint32_t key_of(char letter);
// Presses the keys briefly, and runs until all is still.
void tap_keys(Simulator *simulator, uint32_t keys);
void tap_moves(Simulator *simulator, const char *moves);
// Holds the key for so many steps, and returns the frames a second.
double walk_steadily(Simulator *simulator, char letter, uint32_t steps);
