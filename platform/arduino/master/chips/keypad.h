// The keys of ladder.h, read in the background.
#pragma once

#include <stdint.h>

#include "platform/arduino/ladder.h"

void keypad_start(void);
uint8_t keypad_held(void);
// Returns the keys that have gone down since the last call, so that a short tap is not lost.
uint8_t keypad_take_presses(void);
