// The synthesiser has three layers, which are in this file from the bottom up. A voice plays one
// note or recording. The mixer adds the voices together without clipping. The top layer decides
// which voice plays which note or effect.
#include "runtime/audio/synth.h"

#include <string.h>

#include "runtime/base/integers.h"

// ---- Voices ----

enum {
    OCTAVE = 12 * SONG_SEMITONE,
    // The period of key 0, in a tone's units of time, is 2 to the power of this many octaves.
    LOWEST_PERIOD = 61344,
    // With a steeper ramp, harmonics above half the sample rate would alias into false notes.
    MIN_RAMP_TIME = 2 << TONE_TIME_BITS,
    MAX_TONE_GAIN = PACK_FULL_SCALE / 2 - 256, // so that a ramp's height fits in 31 bits
    MIN_AUDIBLE_GAIN = 64,
    UNTUNED = -1,
};

// 2 to the power of `pitch` / OCTAVE, up to 20 octaves.
static uint32_t power_of_two(uint32_t pitch) {
    static const uint32_t semitones[] = {32768, 34716, 36781, 38968, 41285, 43740, 46341,
                                         49097, 52016, 55109, 58386, 61858, 65536};
    const uint32_t octave = (pitch / SONG_SEMITONE * 171) >> 11; // divides by 12
    const uint32_t *below = &semitones[pitch / SONG_SEMITONE - octave * 12];
    const uint32_t fine =
        below[0] * SONG_SEMITONE + (below[1] - below[0]) * (pitch % SONG_SEMITONE);
    return ((fine >> (22 - octave)) + 1) / 2;
}

// Unlike in clamp_i32(), the upper bound wins if the two cross.
static int32_t clamp(int32_t value, int32_t lowest, int32_t highest) {
    return min_i32(max_i32(value, lowest), highest);
}

static void set_edge(ToneEdge *edge, int32_t ramp, int32_t flat) {
    if (edge->ramp != ramp) {
        edge->ramp = ramp;
        edge->per_ramp = (int32_t)(UINT32_MAX / (uint32_t)ramp);
    }
    edge->flat = flat;
}

static void tune_tone(Tone *tone, const PackWaveform *shape, int32_t pitch) {
    const int32_t period = (int32_t)power_of_two((uint32_t)(LOWEST_PERIOD - pitch));
    const int32_t high = clamp(period * shape->duty / PACK_UNITY, MIN_RAMP_TIME, period / 2);
    const int32_t fall = clamp(period * shape->fall / PACK_UNITY, MIN_RAMP_TIME, high);
    const int32_t rise = clamp(period * shape->rise / PACK_UNITY, fall, 2 * high - fall);
    const int32_t top = high - (rise + fall) / 2;
    set_edge(&tone->edges[0], rise, top);
    set_edge(&tone->edges[1], fall, period - rise - top - fall);
}

static void tune(Voice *voice, int32_t pitch) {
    const PackInstrument *instrument = voice->note.instrument;
    voice->note.pitch = pitch;
    if (voice->clip) {
        const int32_t power = CLIP_SPEED_BITS * OCTAVE + pitch - instrument->root;
        voice->playhead.speed = power_of_two((uint32_t)power);
    } else {
        tune_tone(&voice->tone, &instrument->shape, pitch);
    }
}

static void voice_start_clip(Voice *voice, const Pack *pack, const PackClip *clip) {
    voice->clip = clip;
    voice->playhead = (Playhead){pack_at(pack, clip->samples), 0, 0, 1U << CLIP_SPEED_BITS};
    voice->wanted_gain = (int32_t)clip->level;
}

// The voice must be new, unless both it and the instrument are tones. It then carries on without a
// break.
static void voice_start_note(Voice *voice, const Pack *pack, const PackInstrument *instrument,
                             uint8_t key, uint8_t velocity) {
    if (instrument->clip.samples) {
        voice_start_clip(voice, pack, &instrument->clip);
    } else {
        voice->tone.edges[0].height = 1 << TONE_LEVEL_BITS;
        voice->tone.edges[1].height =
            instrument->shape.depth * -(1 << TONE_LEVEL_BITS) / PACK_UNITY;
    }
    const uint32_t base_gain = (instrument->clip.level * velocity >> 7) * velocity >> 7;
    voice->note = (Note){instrument, base_gain, UNTUNED, 0, 0, key};
    voice->state = VOICE_HELD;
    voice->is_steady = false;
    voice->age = 0;
}

static void release_envelope(const PackEnvelope *envelope, uint16_t *step) {
    if (envelope->exit < envelope->steps.count) {
        *step = envelope->exit;
    }
}

static void voice_release(Voice *voice) {
    if (voice->state == VOICE_HELD) {
        voice->state = VOICE_RELEASED;
        voice->is_steady = false;
        release_envelope(&voice->note.instrument->volume, &voice->note.volume_step);
        release_envelope(&voice->note.instrument->pitch, &voice->note.pitch_step);
    }
}

static void voice_end(Voice *voice) {
    voice->state = VOICE_ENDING;
    voice->wanted_gain = 0;
}

static void voice_mark_changed(Voice *voice) {
    voice->is_steady = false;
}

// Returns the envelope's value at `step`, and advances `step`. It stays at the last step of a
// release.
static int32_t step_envelope(const Pack *pack, const PackEnvelope *envelope, uint16_t *step) {
    const int16_t value = ((const int16_t *)pack_at(pack, envelope->steps.at))[*step];
    const uint16_t next = (uint16_t)(*step + 1);
    if (next == envelope->exit) {
        *step = envelope->loop;
    } else if (next < envelope->steps.count) {
        *step = next;
    }
    return value;
}

// Advances a note's volume and pitch envelopes by one step.
static void voice_step(Voice *voice, const Pack *pack, const SynthChannel *channel) {
    Note *note = &voice->note;
    const PackInstrument *instrument = note->instrument;
    const uint16_t volume_step = note->volume_step;
    const uint16_t pitch_step = note->pitch_step;
    const uint32_t volume = (uint32_t)step_envelope(pack, &instrument->volume, &note->volume_step);
    const bool is_fading = voice->state == VOICE_RELEASED && instrument->release < PACK_UNITY;
    if (is_fading) {
        note->base_gain = note->base_gain * instrument->release / PACK_UNITY;
    }
    const uint32_t own_gain = note->base_gain * volume / PACK_UNITY;
    const int32_t gain = (int32_t)(own_gain / 8 * (channel->volume / 8) / (PACK_FULL_SCALE / 64));
    voice->wanted_gain = gain < MAX_TONE_GAIN ? gain : MAX_TONE_GAIN;
    const bool is_level = note->volume_step == volume_step;
    if ((is_level && volume == 0) || (is_fading && gain < MIN_AUDIBLE_GAIN)) {
        voice_end(voice);
    }
    const int32_t offset =
        step_envelope(pack, &instrument->pitch, &note->pitch_step) + channel->bend;
    const int32_t pitch = clamp(note->key * SONG_SEMITONE + offset, 0, instrument->top);
    if (pitch != note->pitch) {
        tune(voice, pitch);
    }
    voice->is_steady = is_level && note->pitch_step == pitch_step && !is_fading;
}

// ---- The mixer ----

// No sample is ever clamped. Instead the voices' peaks share a budget that is just short of full
// scale. When they want more, all are turned down at once and recover slowly. A voice's gain rises
// only by as much as the others leave free.

enum {
    PEAK_BUDGET = PACK_FULL_SCALE - 768,
    // This is for each block, so half the gain comes back in a second.
    DUCKING_RECOVERY = PACK_FULL_SCALE / 256,
    INAUDIBLE_PEAK = 40,
};

typedef struct {
    int32_t from;
    int32_t to;
} GainRamp;

// Returns a zeroed voice, or null if there is no room.
static Voice *mixer_add(Mixer *mixer, uint8_t channel) {
    if (mixer->count == MIXER_VOICES) {
        return NULL;
    }
    if (!mixer->voices[mixer->count]) {
        mixer->voices[mixer->count] = &mixer->store[mixer->count];
    }
    Voice *voice = mixer->voices[mixer->count++];
    memset(voice, 0, sizeof *voice);
    voice->channel = channel;
    voice->is_new = true;
    return voice;
}

// This uses the gains that the last block wanted. For that one block, the budget has kept them
// down.
static void update_ducking(Mixer *mixer) {
    const int32_t wanted = mixer->wanted;
    const int32_t needed =
        wanted > PEAK_BUDGET ? PACK_FULL_SCALE - PEAK_BUDGET * PACK_FULL_SCALE / wanted : 0;
    mixer->ducking = max_i32(mixer->ducking - DUCKING_RECOVERY, needed);
}

static GainRamp next_gain(Voice *voice, int32_t scale, int32_t *headroom) {
    int32_t gain = (int32_t)((uint32_t)(voice->wanted_gain * scale) / PACK_FULL_SCALE);
    if (gain > voice->peak) {
        gain = gain - voice->peak > *headroom ? voice->peak + *headroom : gain;
        *headroom -= gain - voice->peak;
    }
    // Clips and tones both start from zero, so a new voice needs no fade to avoid a click.
    const GainRamp ramp = {voice->is_new ? gain : voice->gain, gain};
    voice->gain = gain;
    voice->is_new = false;
    return ramp;
}

static void mix_clip_voice(Voice *voice, MixBlock *mix, GainRamp gain) {
    const PackClip *clip = voice->clip;
    Playhead *playhead = &voice->playhead;
    mix_add_clip(mix, playhead, gain.from, gain.to);
    voice->peak = gain.to;
    if (playhead->position < clip->count) {
        return;
    }
    if (clip->loop == PACK_NO_LOOP) {
        voice_end(voice);
        voice->peak = 0;
    } else {
        playhead->position =
            clip->loop + (playhead->position - clip->loop) % (clip->count - clip->loop);
    }
}

// Removes a voice, and keeps the others in order of age.
static void remove_voice(Mixer *mixer, uint32_t index) {
    for (mixer->count--; index < mixer->count; index++) {
        Voice *dropped = mixer->voices[index];
        mixer->voices[index] = mixer->voices[index + 1];
        mixer->voices[index + 1] = dropped;
    }
}

// Drops the voices that have fallen silent, and adds the rest to the block.
static void mixer_mix(Mixer *mixer, MixBlock *mix) {
    update_ducking(mixer);
    const int32_t scale = PACK_FULL_SCALE - mixer->ducking;
    int32_t headroom = max_i32(PEAK_BUDGET - mixer->peak, 0);
    struct {
        Voice *voice;
        GainRamp gain;
    } clips[MIXER_VOICES];
    uint32_t clip_count = 0;
    bool has_tones = false;
    int32_t wanted = 0;
    int32_t peak = 0;
    for (uint32_t i = mixer->count; i-- > 0;) {
        Voice *voice = mixer->voices[i];
        if (voice->state == VOICE_ENDING && voice->peak <= INAUDIBLE_PEAK) {
            remove_voice(mixer, i);
            continue;
        }
        const GainRamp gain = next_gain(voice, scale, &headroom);
        wanted += voice->wanted_gain;
        if (voice->clip) {
            clips[clip_count].voice = voice;
            clips[clip_count++].gain = gain;
            peak += gain.to;
            continue;
        }
        if (!has_tones) {
            mix_start_with_tones(mix);
            has_tones = true;
        }
        voice->peak = mix_add_tone(mix, &voice->tone, gain.from, gain.to);
        peak += voice->peak;
    }
    if (has_tones) {
        mix_integrate_tones(mix);
    } else {
        mix_start_without_tones(mix);
    }
    for (uint32_t i = 0; i < clip_count; i++) {
        mix_clip_voice(clips[i].voice, mix, clips[i].gain);
    }
    mixer->wanted = wanted;
    mixer->peak = peak;
}

// ---- Allocating voices ----

// A voice that is needed for a new note is never cut off, which would click. It fades out over one
// block while the new one starts. If both are tones, it carries on into the new note from its
// present level.

enum {
    RECORDING_CHANNEL = MIDI_CHANNELS,
    EFFECT_CHANNEL,
    BLOCKS_PER_STEP = PACK_SAMPLE_RATE / PACK_BLOCK_SAMPLES / PACK_ENVELOPE_RATE,
    ATTACK_BLOCKS = 6, // a note younger than this many blocks may not have reached its volume
    ANY_KEY = MIDI_KEYS,
};

// ---- Clips ----

static void play_clip(Synth *synth, uint8_t channel, const PackClip *clip) {
    Voice *voice = clip->samples ? mixer_add(&synth->mixer, channel) : NULL;
    if (voice) {
        voice_start_clip(voice, synth->pack, clip);
    }
}

void synth_change_song(Synth *synth, const PackSong *song) {
    for (uint32_t i = 0; i < synth->mixer.count; i++) {
        if (synth->mixer.voices[i]->channel != EFFECT_CHANNEL) {
            voice_end(synth->mixer.voices[i]);
        }
    }
    synth->song = song;
    memset(synth->channels, 0, sizeof synth->channels);
    if (song) {
        play_clip(synth, RECORDING_CHANNEL, &song->recording);
    }
}

// An effect that is already playing starts again. If too many are playing, the oldest ends.
void synth_play_effect(Synth *synth, uint16_t sound) {
    const PackClip *effects = pack_at(synth->pack, pack_audio(synth->pack)->effects.at);
    uint32_t others = 0;
    for (uint32_t i = synth->mixer.count; i-- > 0;) {
        Voice *voice = synth->mixer.voices[i];
        if (voice->channel != EFFECT_CHANNEL || voice->state == VOICE_ENDING) {
            continue;
        }
        if (voice->clip == &effects[sound] && voice->is_new) {
            return;
        }
        if (voice->clip == &effects[sound] || ++others >= SYNTH_EFFECTS) {
            voice_end(voice);
        }
    }
    play_clip(synth, EFFECT_CHANNEL, &effects[sound]);
}

// ---- Notes ----

static const PackInstrument *instruments_of(const Synth *synth) {
    return pack_at(synth->pack, synth->song->instruments.at);
}

// The search always ends, since the compiler gives an instrument to every drum that a song uses.
static const PackInstrument *drum_of(const Synth *synth, uint8_t key) {
    const PackInstrument *instrument = instruments_of(synth);
    while (instrument->drum != key) {
        instrument++;
    }
    return instrument;
}

// The note with the lowest priority is the first to lose its voice. Priority is by volume, but
// lower for a note that has been released, and higher for one that has just begun.
static uint32_t note_priority(const Voice *voice) {
    if (voice->state == VOICE_RELEASED) {
        return (uint32_t)voice->wanted_gain / 4;
    }
    return voice->age < ATTACK_BLOCKS ? PACK_FULL_SCALE + voice->note.base_gain
                                      : (uint32_t)voice->wanted_gain;
}

static bool replaces(const PackInstrument *instrument, uint8_t channel, uint8_t key,
                     const Voice *voice) {
    return voice->channel == channel &&
           (instrument->drum ? voice->note.instrument->choke_group == instrument->choke_group
                             : voice->note.key == key);
}

static void free_voice_for_note(Mixer *mixer, const PackInstrument *instrument, uint8_t channel,
                                uint8_t key) {
    Voice *lowest = NULL;
    uint32_t playing = 0;
    for (uint32_t i = 0; i < mixer->count; i++) {
        Voice *voice = mixer->voices[i];
        if (!voice->note.instrument || voice->state == VOICE_ENDING) {
            continue;
        }
        if (replaces(instrument, channel, key, voice)) {
            voice_end(voice);
            return;
        }
        playing++;
        lowest = !lowest || note_priority(voice) < note_priority(lowest) ? voice : lowest;
    }
    if (playing >= PACK_VOICES) {
        voice_end(lowest);
    }
}

// Finds a tone that is fading out. It prefers the channel's own, whose pitch is likely to be near.
static Voice *ending_tone(const Mixer *mixer, uint8_t channel) {
    Voice *found = NULL;
    for (uint32_t i = 0; i < mixer->count; i++) {
        Voice *voice = mixer->voices[i];
        if (voice->state == VOICE_ENDING && !voice->clip && (!found || voice->channel == channel)) {
            found = voice;
        }
    }
    return found;
}

static void start_note(Synth *synth, uint8_t channel, uint8_t key, uint8_t velocity) {
    const PackInstrument *instrument =
        channel == MIDI_DRUM_CHANNEL ? drum_of(synth, key) : synth->channels[channel].instrument;
    free_voice_for_note(&synth->mixer, instrument, channel, key);
    Voice *voice = instrument->clip.samples ? NULL : ending_tone(&synth->mixer, channel);
    voice = voice ? voice : mixer_add(&synth->mixer, channel);
    if (voice) {
        voice->channel = channel;
        voice_start_note(voice, synth->pack, instrument, key, velocity);
    }
}

static void for_each_note(const Mixer *mixer, uint8_t channel, uint8_t key, void (*act)(Voice *)) {
    for (uint32_t i = 0; i < mixer->count; i++) {
        Voice *voice = mixer->voices[i];
        if (voice->channel == channel && (key == ANY_KEY || voice->note.key == key)) {
            act(voice);
        }
    }
}

void synth_handle_message(Synth *synth, MidiMessage message) {
    const uint8_t kind = message.status & 0xF0;
    const uint8_t number = message.status & 0x0F;
    SynthChannel *channel = &synth->channels[number];
    if (kind == MIDI_NOTE_ON) {
        start_note(synth, number, message.first, message.second);
    } else if (kind == MIDI_NOTE_OFF) {
        for_each_note(&synth->mixer, number, message.first, voice_release);
    } else if (kind == MIDI_PROGRAM) {
        channel->instrument = &instruments_of(synth)[message.second];
    } else if (kind == MIDI_BEND) {
        channel->bend = (int16_t)((message.second << 7 | message.first) - MIDI_NO_BEND);
        for_each_note(&synth->mixer, number, ANY_KEY, voice_mark_changed);
    } else if (message.first == MIDI_VOLUME) {
        channel->volume = (uint16_t)(2 * message.second * message.second);
        for_each_note(&synth->mixer, number, ANY_KEY, voice_mark_changed);
    } else {
        for_each_note(&synth->mixer, number, ANY_KEY,
                      message.first == MIDI_ALL_SOUND_OFF ? voice_end : voice_release);
    }
}

void synth_mix(Synth *synth, MixBlock *mix) {
    for (uint32_t i = 0; i < synth->mixer.count; i++) {
        Voice *voice = synth->mixer.voices[i];
        const bool takes_step = voice->age++ % BLOCKS_PER_STEP == 0 && !voice->is_steady;
        if (takes_step && voice->note.instrument && voice->state != VOICE_ENDING) {
            voice_step(voice, synth->pack, &synth->channels[voice->channel]);
        }
    }
    mixer_mix(&synth->mixer, mix);
}
