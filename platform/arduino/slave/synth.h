// The MIDI line goes to a VS1053, whose GPIO pins are wired to start it in real-time MIDI mode.
#pragma once

#include "runtime/audio/sequencer.h"

// Holds the chip in reset.
void synth_start(void);
// Call this once a tick. It advances the chip's start-up, and returns whether the chip is ready.
bool synth_tick(void);
// Returns whether the buffer has room for two more messages.
bool synth_has_room(void);
bool synth_has_sent_all(void);
void synth_send(MidiMessage message);
