// The firmware's own messages. They use its built-in font, since there may be no world to supply
// one.
#pragma once

#include <stdint.h>

#include "platform/arduino/master/fault.h"

// `done` counts from 1. Nothing is shown until the display is awake, so this never delays loading.
void notice_progress(uint16_t done, uint16_t total);
// Stays on screen until something else is drawn.
void notice_fault(Fault fault);
// Call this when the game takes over the screen.
void notice_dismiss(void);
