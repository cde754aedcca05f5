// No sample is ever clamped. Instead the voices' peaks share a budget that is just short of full
// scale. When they want more, all are turned down at once and recover slowly. A voice's gain rises
// only by as much as the others leave free.
#include "runtime/audio/mixer.h"

#include <string.h>

enum {
    BUDGET = PACK_FULL_SCALE - 768,
    RECOVERY = PACK_FULL_SCALE / 256, // for each block, so half the gain comes back in a second
    INAUDIBLE = 40,
};

typedef struct {
    int32_t from;
    int32_t to;
} Gain;

Voice *mixer_add(Mixer *mixer, uint8_t channel) {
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

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// This uses the gains that the last block wanted. For that one block, the budget has kept them
// down.
static void duck(Mixer *mixer) {
    const int32_t wanted = mixer->wanted;
    const int32_t needed =
        wanted > BUDGET ? PACK_FULL_SCALE - BUDGET * PACK_FULL_SCALE / wanted : 0;
    mixer->ducking = larger(mixer->ducking - RECOVERY, needed);
}

static Gain next_gain(Voice *voice, int32_t scale, int32_t *room) {
    int32_t gain = (int32_t)((uint32_t)(voice->wanted_gain * scale) / PACK_FULL_SCALE);
    if (gain > voice->reach) {
        gain = gain - voice->reach > *room ? voice->reach + *room : gain;
        *room -= gain - voice->reach;
    }
    // Clips and tones both start from zero, so a new voice needs no fade to avoid a click.
    const Gain slide = {voice->is_new ? gain : voice->gain, gain};
    voice->gain = gain;
    voice->is_new = false;
    return slide;
}

static void play_clip(Voice *voice, Mix *mix, Gain gain) {
    const PackClip *clip = voice->clip;
    Playhead *playhead = &voice->playhead;
    mix_add_clip(mix, playhead, gain.from, gain.to);
    voice->reach = gain.to;
    if (playhead->position < clip->count) {
        return;
    }
    if (clip->loop == PACK_NO_LOOP) {
        voice_end(voice);
        voice->reach = 0;
    } else {
        playhead->position =
            clip->loop + (playhead->position - clip->loop) % (clip->count - clip->loop);
    }
}

// Removes a voice, and keeps the others in order of age.
static void drop(Mixer *mixer, uint32_t index) {
    for (mixer->count--; index < mixer->count; index++) {
        Voice *dropped = mixer->voices[index];
        mixer->voices[index] = mixer->voices[index + 1];
        mixer->voices[index + 1] = dropped;
    }
}

void mixer_mix(Mixer *mixer, Mix *mix) {
    duck(mixer);
    const int32_t scale = PACK_FULL_SCALE - mixer->ducking;
    int32_t room = larger(BUDGET - mixer->reach, 0);
    struct {
        Voice *voice;
        Gain gain;
    } clips[MIXER_VOICES];
    uint32_t clip_count = 0;
    bool has_tones = false;
    int32_t wanted = 0;
    int32_t reach = 0;
    for (uint32_t i = mixer->count; i-- > 0;) {
        Voice *voice = mixer->voices[i];
        if (voice->state == VOICE_ENDING && voice->reach <= INAUDIBLE) {
            drop(mixer, i);
            continue;
        }
        const Gain gain = next_gain(voice, scale, &room);
        wanted += voice->wanted_gain;
        if (voice->clip) {
            clips[clip_count].voice = voice;
            clips[clip_count++].gain = gain;
            reach += gain.to;
            continue;
        }
        if (!has_tones) {
            mix_start_with_tones(mix);
            has_tones = true;
        }
        voice->reach = mix_add_tone(mix, &voice->tone, gain.from, gain.to);
        reach += voice->reach;
    }
    if (has_tones) {
        mix_draw_tones(mix);
    } else {
        mix_start_without_tones(mix);
    }
    for (uint32_t i = 0; i < clip_count; i++) {
        play_clip(clips[i].voice, mix, clips[i].gain);
    }
    mixer->wanted = wanted;
    mixer->reach = reach;
}
