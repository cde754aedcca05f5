// The devices that only the ARM7 can reach: the touch screen, the power chip and the speakers.
#pragma once

#include <stdint.h>

void pen_init(void);
// Call this once a frame. Returns the touch screen's bits of a report (ipc.h).
uint32_t pen_read(void);
