// Each wait is added to what is left of the last one, so a late event does not delay the next.
#include "runtime/audio/sequencer.h"

void sequencer_start(Sequencer *sequencer, EventStream stream) {
    *sequencer = (Sequencer){.stream = stream, .is_playing = true};
}

void sequencer_advance(Sequencer *sequencer, uint16_t ticks) {
    if (sequencer->is_playing) {
        sequencer->wait -= ticks;
    }
}

static uint8_t next_byte(const Sequencer *sequencer) {
    return sequencer->stream.read(sequencer->stream.context);
}

static void handle_timing_event(Sequencer *sequencer, uint8_t event) {
    if (event < SONG_MAX_SHORT_WAIT) {
        sequencer->wait += event + 1;
    } else if (event == SONG_LONG_WAIT) {
        sequencer->wait += next_byte(sequencer);
        sequencer->wait += (int32_t)next_byte(sequencer) << 8;
    } else if (event == SONG_LOOP) {
        const uint16_t fractions = (uint16_t)(sequencer->fraction + next_byte(sequencer));
        sequencer->wait += fractions >> 8;
        sequencer->fraction = (uint8_t)fractions;
        sequencer->stream.go_to_loop(sequencer->stream.context);
    } else {
        sequencer->is_playing = false;
    }
}

static MidiMessage read_message(Sequencer *sequencer, uint8_t event) {
    const uint8_t kind = event & 0xF0;
    const uint8_t channel = event & 0x0F;
    if (kind == SONG_RELEASE) {
        return (MidiMessage){MIDI_CONTROL | channel, MIDI_ALL_NOTES_OFF, 0};
    }
    const uint8_t first = next_byte(sequencer);
    if (kind == SONG_SOLO_NOTE) {
        sequencer->queued = (MidiMessage){MIDI_NOTE_ON | channel, first, MIDI_MAX_VOLUME};
        return (MidiMessage){MIDI_CONTROL | channel, MIDI_ALL_SOUND_OFF, 0};
    }
    return (MidiMessage){event, first, kind == MIDI_NOTE_OFF ? 0 : next_byte(sequencer)};
}

bool sequencer_next(Sequencer *sequencer, MidiMessage *message) {
    if (sequencer->is_playing && sequencer->queued.status != 0) {
        *message = sequencer->queued;
        sequencer->queued.status = 0;
        return true;
    }
    while (sequencer->is_playing && sequencer->wait <= 0) {
        const uint8_t event = next_byte(sequencer);
        if (event >= MIDI_NOTE_OFF && event < SONG_LONG_WAIT) {
            *message = read_message(sequencer, event);
            return true;
        }
        handle_timing_event(sequencer, event);
    }
    return false;
}
