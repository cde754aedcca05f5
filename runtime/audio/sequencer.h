// Turns a song's events into MIDI messages, each at its time. It knows nothing of the pack or the
// mixer, and needs no more than 16 bits of `int`, so it can as well drive a MIDI chip.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/events.h"

typedef struct {
    void *context;
    uint8_t (*read)(void *context);
    void (*go_to_loop)(void *context);
} EventStream;

// On a wire, MIDI_PROGRAM goes without `second`, which is the number of the song's instrument.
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
// Gives the next message that is due, or returns false.
bool sequencer_next(Sequencer *sequencer, MidiMessage *message);
