// Feeds an Audio's samples to the sound hardware, from interrupts alone.
#pragma once

#include "runtime/audio/audio.h"

// Before interrupts are switched on.
void speaker_init(Audio *audio);
// The speaker sleeps through silence, so this is to be called after any orders.
void speaker_wake(void);

// The urgent part of timer 1's interrupt. If it returns true, speaker_refill() is to follow.
bool speaker_on_timer(void);
// Takes long, so it runs with interrupts on again.
void speaker_refill(void);
