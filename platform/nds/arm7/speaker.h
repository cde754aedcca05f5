// Feeds an Audio's samples to the sound hardware.
#pragma once

#include "runtime/audio/audio.h"

// Call these two alternately, with interrupts off.
void speaker_stop(void);
// From now on, timer 1 interrupts as each block begins to play.
void speaker_start(void);
// The handler of that interrupt.
void speaker_on_timer(void);
// Whether the block after the one that is playing has yet to be mixed.
bool speaker_is_due(void);
void speaker_refill(Audio *audio);
