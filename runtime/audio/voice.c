// The synthesiser has three layers, which are in this file from the bottom up. A voice plays one
// note or recording. The mixer adds the voices together without clipping. The top layer decides
// which voice plays which note or effect.
#include "runtime/audio/voice.h"

enum {
    OCTAVE = 12 * SONG_SEMITONE,
    // The period of key 0, in a tone's units of time, is 2 to the power of this many octaves.
    LOWEST_PERIOD = 61344,
    // With a steeper ramp, harmonics above half the sample rate would alias into false notes.
    SHORTEST_RAMP = 2 << TONE_TIME_BITS,
    LOUDEST_TONE = PACK_FULL_SCALE / 2 - 256, // so that a ramp's height fits in 31 bits
    FAINTEST = 64,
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

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    const int32_t raised = value < least ? least : value;
    return raised > most ? most : raised;
}

static void set_edge(Edge *edge, int32_t ramp, int32_t flat) {
    if (edge->ramp != ramp) {
        edge->ramp = ramp;
        edge->per_ramp = (int32_t)(UINT32_MAX / (uint32_t)ramp);
    }
    edge->flat = flat;
}

static void tune_tone(Tone *tone, const PackShape *shape, int32_t pitch) {
    const int32_t period = (int32_t)power_of_two((uint32_t)(LOWEST_PERIOD - pitch));
    const int32_t high = clamp(period * shape->duty / PACK_UNITY, SHORTEST_RAMP, period / 2);
    const int32_t fall = clamp(period * shape->fall / PACK_UNITY, SHORTEST_RAMP, high);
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

void voice_start_clip(Voice *voice, const Pack *pack, const PackClip *clip) {
    voice->clip = clip;
    voice->playhead = (Playhead){pack_at(pack, clip->samples), 0, 0, 1U << CLIP_SPEED_BITS};
    voice->wanted_gain = (int32_t)clip->level;
}

void voice_start_note(Voice *voice, const Pack *pack, const PackInstrument *instrument, uint8_t key,
                      uint8_t velocity) {
    if (instrument->clip.samples) {
        voice_start_clip(voice, pack, &instrument->clip);
    } else {
        voice->tone.edges[0].height = 1 << TONE_LEVEL_BITS;
        voice->tone.edges[1].height =
            instrument->shape.depth * -(1 << TONE_LEVEL_BITS) / PACK_UNITY;
    }
    const uint32_t strength = (instrument->clip.level * velocity >> 7) * velocity >> 7;
    voice->note = (Note){instrument, strength, UNTUNED, 0, 0, key};
    voice->state = VOICE_HELD;
    voice->is_settled = false;
    voice->age = 0;
}

static void release_envelope(const PackEnvelope *envelope, uint16_t *step) {
    if (envelope->exit < envelope->steps.count) {
        *step = envelope->exit;
    }
}

void voice_release(Voice *voice) {
    if (voice->state == VOICE_HELD) {
        voice->state = VOICE_RELEASED;
        voice->is_settled = false;
        release_envelope(&voice->note.instrument->volume, &voice->note.volume_step);
        release_envelope(&voice->note.instrument->pitch, &voice->note.pitch_step);
    }
}

void voice_end(Voice *voice) {
    voice->state = VOICE_ENDING;
    voice->wanted_gain = 0;
}

void voice_unsettle(Voice *voice) {
    voice->is_settled = false;
}

// Returns the envelope's value at `step`, and advances `step`. It stays at the last step of a
// release.
static int32_t take_step(const Pack *pack, const PackEnvelope *envelope, uint16_t *step) {
    const int16_t value = ((const int16_t *)pack_at(pack, envelope->steps.at))[*step];
    const uint16_t next = (uint16_t)(*step + 1);
    if (next == envelope->exit) {
        *step = envelope->loop;
    } else if (next < envelope->steps.count) {
        *step = next;
    }
    return value;
}

void voice_step(Voice *voice, const Pack *pack, const Channel *channel) {
    Note *note = &voice->note;
    const PackInstrument *instrument = note->instrument;
    const uint16_t volume_step = note->volume_step;
    const uint16_t pitch_step = note->pitch_step;
    const uint32_t volume = (uint32_t)take_step(pack, &instrument->volume, &note->volume_step);
    const bool is_fading = voice->state == VOICE_RELEASED && instrument->release < PACK_UNITY;
    if (is_fading) {
        note->strength = note->strength * instrument->release / PACK_UNITY;
    }
    const uint32_t own_gain = note->strength * volume / PACK_UNITY;
    const int32_t gain = (int32_t)(own_gain / 8 * (channel->volume / 8) / (PACK_FULL_SCALE / 64));
    voice->wanted_gain = gain < LOUDEST_TONE ? gain : LOUDEST_TONE;
    const bool is_level = note->volume_step == volume_step;
    if ((is_level && volume == 0) || (is_fading && gain < FAINTEST)) {
        voice_end(voice);
    }
    const int32_t offset = take_step(pack, &instrument->pitch, &note->pitch_step) + channel->bend;
    const int32_t pitch = clamp(note->key * SONG_SEMITONE + offset, 0, instrument->top);
    if (pitch != note->pitch) {
        tune(voice, pitch);
    }
    voice->is_settled = is_level && note->pitch_step == pitch_step && !is_fading;
}
