#pragma once

#include "platform/arduino/master/fault.h"

// Plays the world that is in the SRAM, from the saved position, until something goes wrong.
Fault game_play(void);
