// A voice is one sound that is playing: a note, an effect or a recorded song.
#pragma once

#include "runtime/audio/mix.h"

typedef enum {
    VOICE_HELD,
    VOICE_RELEASED,
    VOICE_ENDING, // on its way to silence, and no longer counted as playing
} VoiceState;

// The part of a voice that plays an instrument.
typedef struct {
    const PackInstrument *instrument; // null for an effect or a recording
    uint32_t strength;                // the instrument's gain, scaled by velocity and release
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
    bool is_settled;      // further steps would change nothing, unless its channel changes
    const PackClip *clip; // null for a tone
    Note note;
    union {
        Tone tone;
        Playhead playhead;
    };
    uint32_t age; // in blocks
    int32_t wanted_gain;
    int32_t gain;
    int32_t reach; // the most that it can add to a sample without its gain rising
} Voice;

typedef struct {
    const PackInstrument *instrument;
    uint16_t volume; // a fraction of PACK_FULL_SCALE
    int16_t bend;
} Channel;

void voice_start_clip(Voice *voice, const Pack *pack, const PackClip *clip);
// The voice must be new, unless both it and the instrument are tones. It then carries on without a
// break.
void voice_start_note(Voice *voice, const Pack *pack, const PackInstrument *instrument, uint8_t key,
                      uint8_t velocity);
void voice_release(Voice *voice);
void voice_end(Voice *voice);
void voice_unsettle(Voice *voice);
// Advances a note's volume and pitch envelopes by one step.
void voice_step(Voice *voice, const Pack *pack, const Channel *channel);
