// A voice that is needed for a new note is never cut off, which would click. It fades out over one
// block while the new one starts. If both are tones, it carries on into the new note from its
// present level.
#include "runtime/audio/synth.h"

#include <string.h>

enum {
    RECORDING_CHANNEL = MIDI_CHANNELS,
    EFFECT_CHANNEL,
    BLOCKS_A_STEP = PACK_SAMPLE_RATE / PACK_BLOCK_SAMPLES / PACK_STEP_RATE,
    YOUNG = 6, // a note younger than this many blocks may not have reached its volume
    ANY_KEY = MIDI_KEYS,
};

void synth_init(Synth *synth, const Pack *pack) {
    synth->pack = pack;
}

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
static uint32_t worth(const Voice *voice) {
    if (voice->state == VOICE_RELEASED) {
        return (uint32_t)voice->wanted_gain / 4;
    }
    return voice->age < YOUNG ? PACK_FULL_SCALE + voice->note.strength
                              : (uint32_t)voice->wanted_gain;
}

static bool replaces(const PackInstrument *instrument, uint8_t channel, uint8_t key,
                     const Voice *voice) {
    return voice->channel == channel &&
           (instrument->drum ? voice->note.instrument->choke == instrument->choke
                             : voice->note.key == key);
}

static void make_way(Mixer *mixer, const PackInstrument *instrument, uint8_t channel, uint8_t key) {
    Voice *least = NULL;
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
        least = !least || worth(voice) < worth(least) ? voice : least;
    }
    if (playing >= PACK_VOICES) {
        voice_end(least);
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
    make_way(&synth->mixer, instrument, channel, key);
    Voice *voice = instrument->clip.samples ? NULL : ending_tone(&synth->mixer, channel);
    voice = voice ? voice : mixer_add(&synth->mixer, channel);
    if (voice) {
        voice->channel = channel;
        voice_start_note(voice, synth->pack, instrument, key, velocity);
    }
}

static void for_notes(const Mixer *mixer, uint8_t channel, uint8_t key, void (*act)(Voice *)) {
    for (uint32_t i = 0; i < mixer->count; i++) {
        Voice *voice = mixer->voices[i];
        if (voice->channel == channel && (key == ANY_KEY || voice->note.key == key)) {
            act(voice);
        }
    }
}

void synth_obey(Synth *synth, MidiMessage message) {
    const uint8_t kind = message.status & 0xF0;
    const uint8_t number = message.status & 0x0F;
    Channel *channel = &synth->channels[number];
    if (kind == MIDI_NOTE_ON) {
        start_note(synth, number, message.first, message.second);
    } else if (kind == MIDI_NOTE_OFF) {
        for_notes(&synth->mixer, number, message.first, voice_release);
    } else if (kind == MIDI_PROGRAM) {
        channel->instrument = &instruments_of(synth)[message.second];
    } else if (kind == MIDI_BEND) {
        channel->bend = (int16_t)((message.second << 7 | message.first) - MIDI_NO_BEND);
        for_notes(&synth->mixer, number, ANY_KEY, voice_unsettle);
    } else if (message.first == MIDI_VOLUME) {
        channel->volume = (uint16_t)(2 * message.second * message.second);
        for_notes(&synth->mixer, number, ANY_KEY, voice_unsettle);
    } else {
        for_notes(&synth->mixer, number, ANY_KEY,
                  message.first == MIDI_ALL_SOUND_OFF ? voice_end : voice_release);
    }
}

void synth_mix(Synth *synth, Mix *mix) {
    for (uint32_t i = 0; i < synth->mixer.count; i++) {
        Voice *voice = synth->mixer.voices[i];
        const bool takes_step = voice->age++ % BLOCKS_A_STEP == 0 && !voice->is_settled;
        if (takes_step && voice->note.instrument && voice->state != VOICE_ENDING) {
            voice_step(voice, synth->pack, &synth->channels[voice->channel]);
        }
    }
    mixer_mix(&synth->mixer, mix);
}
