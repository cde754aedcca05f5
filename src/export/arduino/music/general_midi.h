// A pack's song as messages for a General MIDI synthesiser.
#pragma once

#include "format/audio.h"
#include "runtime/audio/sequencer.h"
#include "src/base/list.h"

// Times are in the ticks of songs. A note ends with a MIDI_NOTE_ON that has no velocity, which can
// share its status with the notes around it.
typedef struct {
    MidiMessage message;
    int32_t due;
    int32_t leaves;  // midi_line_schedule() sets this
    uint32_t serial; // in the order of the song
} TimedMessage;

// The messages that are due in the `loop_ticks` from `loop_start` repeat for ever. One more
// lap follows them, since what comes next bears on when they must leave.
typedef struct {
    LIST(TimedMessage) messages;
    int32_t loop_start;
    int32_t loop_ticks;    // 0 if the song ends
    uint8_t loop_fraction; // in 256ths of a tick
} Performance;

// For a song of events. The messages are not quite in order of time.
Performance general_midi_perform(const Pack *pack, const PackSong *song, Arena *arena);

static inline uint32_t message_kind(MidiMessage message) {
    return message.status & 0xF0U;
}

static inline uint32_t message_channel(MidiMessage message) {
    return message.status & 0x0FU;
}

static inline bool message_strikes(MidiMessage message) {
    return message_kind(message) == MIDI_NOTE_ON && message.second > 0;
}
