// A game for the tests that cut the power during a save. Every press of POWER_CUT_PRESSES saves,
// most of them a changed board of several hundred bytes, and the board tells how many presses were
// saved.
#pragma once

#include "tests/play/host_game.h"

// From the start of level 1.
#define POWER_CUT_PRESSES "rrrdd"

// Writes the game, and returns its path.
const char *write_power_cut_game(const char *title);
// Switches on with a copy of the storage, and returns how many of the presses it has kept. Fails if
// the board is not wholly that of so many.
uint32_t count_saved_presses(const uint8_t *storage, size_t size);
