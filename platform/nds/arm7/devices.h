// The devices that only the ARM7 can reach: the touch screen, the power chip and the speakers.
#pragma once

#include <stdint.h>

#include "runtime/audio/audio.h"

void touch_init(void);
// Call this once a frame. Returns the touch screen's bits of a report (ipc.h).
uint32_t touch_read(void);

// ---- Power ----

// The power chip: amplifier, backlights and the power light.

// Call both with interrupts off, since the touch screen uses the same bus.
void power_init(void);
// Stops the whole console until the lid is open.
void power_sleep(void);

// ---- Speakers ----

// Feeds an Audio's samples to the sound hardware.

// Call these two alternately, with interrupts off.
void speaker_stop(void);
// From now on, timer 1 interrupts as each block begins to play.
void speaker_start(void);
// The handler of that interrupt.
void speaker_on_timer(void);
// Whether the block after the one that is playing has yet to be mixed.
bool speaker_is_due(void);
void speaker_refill(Audio *audio);
