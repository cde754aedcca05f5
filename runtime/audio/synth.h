// The synthesiser: it takes MIDI messages and sound effects, gives each a voice, and mixes them.
#pragma once

#include "runtime/audio/mixer.h"
#include "runtime/audio/sequencer.h"

enum {
    SYNTH_EFFECTS = 3, // the most that sound at once
};

typedef struct {
    const Pack *pack;
    const PackSong *song; // may be null
    Channel channels[MIDI_CHANNELS];
    Mixer mixer;
} Synth;

// `synth` must be zeroed.
void synth_init(Synth *synth, const Pack *pack);
// Ends the music that is playing, and starts `song` if it is a recording. `song` may be null.
void synth_change_song(Synth *synth, const PackSong *song);
void synth_obey(Synth *synth, MidiMessage message);
void synth_play_effect(Synth *synth, uint16_t sound);
void synth_mix(Synth *synth, Mix *mix);
