// The buffer holds the events in the order in which they are played, with loops unrolled. If it
// runs out in the middle of an event, the sequencer is rolled back, and the song catches up when
// more has been read.
#include "platform/arduino/slave/player.h"

#include <stddef.h>
#include <util/atomic.h>

#include "platform/arduino/slave/synth.h"

enum {
    HALF_A_TICK = 128,
};

static volatile uint8_t ring[UINT8_MAX + 1];
static volatile uint8_t fed;
static volatile uint8_t played;
static bool has_run_dry;

static Sequencer sequencer;
static volatile bool is_wanted;
static bool has_begun;
static uint8_t silenced; // how many channels have been silenced

static uint8_t read_event_byte(void *context) {
    (void)context;
    has_run_dry |= played == fed;
    return has_run_dry ? SONG_END : ring[played++];
}

static void stay_in_place(void *context) {
    (void)context;
}

void player_clear(void) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        silenced = has_begun ? 0 : silenced;
        is_wanted = has_begun = false;
        played = fed;
        sequencer_start(&sequencer, (EventStream){NULL, read_event_byte, stay_in_place});
        sequencer.fraction = HALF_A_TICK; // rounds the start of each loop to the nearest tick
    }
}

uint8_t player_room(void) {
    return (uint8_t)(played - fed - 1);
}

void player_feed(const uint8_t *events, uint8_t count) {
    for (uint8_t i = 0; i < count; i++) {
        ring[fed] = events[i];
        fed++;
    }
}

void player_start(void) {
    is_wanted = true;
}

// The first message ends the notes, and the second their echoes.
static void silence(void) {
    for (; silenced < MIDI_CHANNELS && synth_has_room(); silenced++) {
        synth_send((MidiMessage){MIDI_CONTROL | silenced, MIDI_ALL_NOTES_OFF, 0});
        synth_send((MidiMessage){MIDI_CONTROL | silenced, MIDI_ALL_SOUND_OFF, 0});
    }
}

static bool take_message(MidiMessage *message) {
    const Sequencer before = sequencer;
    const uint8_t played_before = played;
    has_run_dry = false;
    const bool is_due = sequencer_next(&sequencer, message);
    if (has_run_dry) {
        sequencer = before;
        played = played_before;
    }
    return is_due && !has_run_dry;
}

void player_tick(void) {
    if (!synth_tick()) {
        return;
    }
    silence();
    has_begun |= is_wanted && silenced == MIDI_CHANNELS && synth_has_sent_all();
    if (has_begun) {
        for (MidiMessage message; synth_has_room() && take_message(&message);) {
            synth_send(message);
        }
        sequencer_advance(&sequencer, 1);
    }
}
