// One block of sound in the making, and the inner loops that add to it.
//
// A tone is a chain of straight lines, so it is written down as its corners alone, and one pass
// then draws all the tones together. A tone thus costs by the cycle and not by the sample, its
// corners fall between samples, and whatever happens to its pitch or volume, it never jumps.
#pragma once

#include "src/pack/format/audio.h"

enum {
    TONE_TIME_BITS = 8,   // a tone's times count 256ths of a sample
    TONE_LEVEL_BITS = 15, // and its levels have this many bits more than a gain
    CLIP_SPEED_BITS = 16,
    MIX_WORDS = PACK_BLOCK_SAMPLES + 4, // a corner touches the sample after it too
};

// At first `words` holds each sample's change of slope. After mix_draw_tones() it holds sums of
// 16 bits, so that one multiplication scales two: samples 0 and 2, then 1 and 3, 4 and 6, ...
typedef struct {
    uint32_t words[MIX_WORDS];
} Mix;

// A gain, in units of PACK_FULL_SCALE, that slides over the block.
typedef struct {
    int32_t from;
    int32_t to;
} Gain;

// A ramp and the flat part after it.
typedef struct {
    int32_t height; // that the ramp reaches, at a gain of 1
    int32_t ramp;
    int32_t per_ramp; // 2^32 / ramp
    int32_t flat;
} Edge;

typedef struct {
    Edge edges[2];
    uint32_t next_edge;
    int32_t ramp_end; // of the last edge, from the start of the block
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

static inline int32_t tone_level_now(const Tone *tone) {
    return tone->level - tone->slope * tone->ramp_end;
}

// A block starts with either of these.
void mix_start_with_tones(Mix *mix);
void mix_start_without_tones(Mix *mix);

void mix_add_tone(Mix *mix, Tone *tone, Gain gain);
void mix_draw_tones(Mix *mix);
void mix_add_clip(Mix *mix, Playhead *playhead, Gain gain);

void mix_to_samples(const Mix *mix, int16_t *samples);
void mix_to_bytes(const Mix *mix, uint32_t *words);
