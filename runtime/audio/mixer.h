// Adds up the voices, at gains that cannot clip.
#pragma once

#include "runtime/audio/voice.h"

enum {
    MIXER_VOICES = 14, // with room for those that are ending
};

// A zeroed Mixer is silent.
typedef struct {
    Voice *voices[MIXER_VOICES]; // the first `count` are sounding; the rest are spare, or null
    uint32_t count;
    int32_t ducking; // these two are totals over all voices, at the end of the last block
    int32_t wanted;  // these two are sums over the voices, as the last block left them
    int32_t reach;
    Voice store[MIXER_VOICES];
} Mixer;

// Returns a zeroed voice, or null if there is no room.
Voice *mixer_add(Mixer *mixer, uint8_t channel);
// Drops the voices that have fallen silent, and adds the rest to the block.
void mixer_mix(Mixer *mixer, Mix *mix);
