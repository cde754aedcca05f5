// Feeds an Audio's samples to the sound hardware, from interrupts alone.
#pragma once

#include "runtime/audio/audio.h"

// Must be called before interrupts are enabled.
void speaker_init(Audio *audio);
// The speaker stops during silence, so call this after the game may have requested a sound.
void speaker_wake(void);

// The urgent part of timer 1's interrupt. If it returns true, call speaker_refill() next.
bool speaker_on_timer(void);
// Mixes a block. That takes long, so it runs with interrupts on again.
void speaker_refill(void);
