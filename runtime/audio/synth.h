// The synthesiser: it takes MIDI messages and sound effects, gives each a voice, and mixes them.
#pragma once

#include "runtime/audio/mix.h"
#include "runtime/audio/sequencer.h"

// A voice is one sound that is playing: a note, an effect or a recorded song.

typedef enum {
    VOICE_HELD,
    VOICE_RELEASED,
    VOICE_ENDING, // on its way to silence, and no longer counted as playing
} VoiceState;

// The part of a voice that plays an instrument.
typedef struct {
    const PackInstrument *instrument; // null for an effect or a recording
    uint32_t base_gain;               // the instrument's gain, scaled by velocity and release
    int32_t pitch;                    // the pitch that the voice is now tuned to
    uint16_t volume_step;
    uint16_t pitch_step;
    uint8_t key;
} Note;

// The small fields come first, where Thumb code can reach them in one instruction.
typedef struct {
    uint8_t channel;
    uint8_t state;        // a VoiceState
    bool is_new;          // it has not been mixed yet
    bool is_steady;       // further steps would change nothing, unless its channel changes
    const PackClip *clip; // null for a tone
    Note note;
    union {
        Tone tone;
        Playhead playhead;
    };
    uint32_t age; // in blocks
    int32_t wanted_gain;
    int32_t gain;
    int32_t peak; // the most that it can add to a sample without its gain rising
} Voice;

typedef struct {
    const PackInstrument *instrument;
    uint16_t volume; // a fraction of PACK_FULL_SCALE
    int16_t bend;
} SynthChannel;

// Adds up the voices, at gains that cannot clip.

enum {
    MIXER_VOICES = 14, // with room for those that are ending
};

// A zeroed Mixer is silent.
typedef struct {
    Voice *voices[MIXER_VOICES]; // the first `count` are sounding; the rest are spare, or null
    uint32_t count;
    int32_t ducking; // these two are totals over all voices, at the end of the last block
    int32_t wanted;  // these two are sums over the voices, as the last block left them
    int32_t peak;
    Voice store[MIXER_VOICES];
} Mixer;

enum {
    SYNTH_EFFECTS = 3, // the most that sound at once
};

typedef struct {
    const Pack *pack;
    const PackSong *song; // may be null
    SynthChannel channels[MIDI_CHANNELS];
    Mixer mixer;
} Synth;

// Ends the music that is playing, and starts `song` if it is a recording. `song` may be null.
void synth_change_song(Synth *synth, const PackSong *song);
void synth_handle_message(Synth *synth, MidiMessage message);
void synth_play_effect(Synth *synth, uint16_t sound);
void synth_mix(Synth *synth, MixBlock *mix);
