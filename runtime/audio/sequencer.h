// Turns a song's events into MIDI messages, each at its time. It knows nothing of the pack or the
// mixer, and works where `int` has 16 bits, so the Arduino uses it to drive a MIDI chip.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/events.h"

typedef struct {
    void *context;
    uint8_t (*read)(void *context);
    void (*go_to_loop)(void *context);
} EventStream;

// For MIDI_PROGRAM, `second` is the number of the song's instrument, and is not sent to a chip.
typedef struct {
    uint8_t status;
    uint8_t first;
    uint8_t second;
} MidiMessage;

// A zeroed Sequencer is silent.
typedef struct {
    EventStream stream;
    int32_t wait;       // ticks until the next event; negative when that is late
    uint8_t fraction;   // of a tick, left over from loops
    MidiMessage queued; // the second message of an event, unless its status is 0
    bool is_playing;
} Sequencer;

void sequencer_start(Sequencer *sequencer, EventStream stream);
// Lets time pass, in ticks of SONG_TICK_RATE.
void sequencer_advance(Sequencer *sequencer, uint16_t ticks);
// Stores the next message that is due, or returns false if there is none.
bool sequencer_next(Sequencer *sequencer, MidiMessage *message);
