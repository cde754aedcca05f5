// One block of samples that is being mixed, and the inner loops that add sounds to it.
//
// A tone's waveform is a chain of straight lines. So only its corners are recorded, as changes of
// slope, and one pass then integrates all the tones together. A tone's cost thus depends on its
// pitch and not on the sample rate, its corners can fall between samples, and it never jumps when
// its pitch or volume changes.
//
// A clip is a recording. It is cheapest at its own speed and a steady gain. Such clips are added
// two in each pass, and the last two in the pass that writes the block out.
#pragma once

#include <string.h>

#include "format/audio.h"

enum {
    TONE_TIME_BITS = 8,   // a tone's times count 256ths of a sample
    TONE_LEVEL_BITS = 15, // and its levels have this many bits more than a gain
    CLIP_SPEED_BITS = 16,
    MIX_WORDS = PACK_BLOCK_SAMPLES + 1, // a corner touches the sample after it too
    MIX_PAIRS = PACK_BLOCK_SAMPLES / 2,
    MIX_WAITING = 2,
    // Sums are offset by this, so that neither half of a pair is ever negative. Its low byte rounds
    // the result to 8 bits.
    MIX_SILENCE = 0x8080,
};

typedef struct {
    const uint8_t *samples;
    uint32_t factor;
} SteadyClip;

// At first `words` holds each sample's change of slope. After mix_integrate_tones() each word holds
// two sums of 16 bits, so that one multiplication scales both: samples 0 and 2, then 1 and 3, then
// 4 and 6, and so on.
typedef struct {
    uint32_t words[MIX_WORDS];
    SteadyClip waiting[MIX_WAITING]; // still to be added
    uint32_t waiting_count;
} MixBlock;

// Half of a tone's cycle: a ramp, and the flat part after it.
typedef struct {
    int32_t height; // the level that the ramp reaches, at a gain of 1
    int32_t ramp;
    int32_t per_ramp; // 2^32 / ramp
    int32_t flat;
} ToneEdge;

typedef struct {
    ToneEdge edges[2];
    uint32_t next_edge;
    int32_t ramp_end; // when the latest ramp ends, from the start of the block
    int32_t flat_end;
    int32_t slope; // until `ramp_end`; 0 once that is past
    int32_t level; // at `ramp_end`
} Tone;

typedef struct {
    const uint8_t *samples;
    uint32_t position;
    uint32_t fraction;
    uint32_t speed;
} Playhead;

// A block starts with either of these.
static inline void mix_start_with_tones(MixBlock *mix) {
    memset(mix, 0, sizeof *mix);
}

static inline void mix_start_without_tones(MixBlock *mix) {
    memset(mix->words, MIX_SILENCE % 256, MIX_PAIRS * sizeof *mix->words);
    mix->waiting_count = 0;
}

// Gains are fractions of PACK_FULL_SCALE, and change gradually over the block. This returns the
// most that the tone can add to any later sample, unless its gain rises.
int32_t mix_add_tone(MixBlock *mix, Tone *tone, int32_t from_gain, int32_t to_gain);
// Call this after the last tone, if there are any, and before the first clip.
void mix_integrate_tones(MixBlock *mix);
void mix_add_clip(MixBlock *mix, Playhead *playhead, int32_t from_gain, int32_t to_gain);

// A block ends with either of these.
void mix_to_samples(MixBlock *mix, int16_t *samples);
void mix_to_bytes(MixBlock *mix, uint32_t *words);
