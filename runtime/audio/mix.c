// Sums are unsigned and may wrap on the way. The mixer sees to it that their totals fit.
#include "runtime/audio/mix.h"

#include <string.h>

enum {
    BLOCK_TIME = PACK_BLOCK_SAMPLES << TONE_TIME_BITS,
    PAIRS = PACK_BLOCK_SAMPLES / 2,
    EVERY_OTHER_BYTE = 0x00FF00FF,
    PAIR_OF_128 = 0x00800080,
    // Sums are offset by this, so that neither of a pair is ever negative. Its low byte rounds.
    SUM_OF_SILENCE = 0x8080,
    CLIP_GAIN_SHIFT = 7, // leaves what a byte is multiplied by
};

void mix_start_with_tones(Mix *mix) {
    memset(mix->words, 0, sizeof mix->words);
}

void mix_start_without_tones(Mix *mix) {
    memset(mix->words, SUM_OF_SILENCE % 256, PAIRS * sizeof *mix->words);
}

// ---- Tones ----

// Shares a change of slope between the samples on either side of its time.
static inline void add_corner(Mix *mix, int32_t time, int32_t change) {
    uint32_t *word = &mix->words[time >> TONE_TIME_BITS];
    const uint32_t later = (uint32_t)change * (uint8_t)time;
    word[0] += ((uint32_t)change << TONE_TIME_BITS) - later;
    word[1] += later;
}

void mix_add_tone(Mix *mix, Tone *tone, Gain gain) {
    const uint32_t start = (uint32_t)tone_level_now(tone);
    mix->words[0] += start + ((uint32_t)tone->slope << TONE_TIME_BITS);
    mix->words[1] -= start;

    const int32_t slide = (gain.to - gain.from) / PACK_BLOCK_SAMPLES;
    int32_t slope = tone->slope;
    int32_t ramp_end = tone->ramp_end;
    int32_t time = tone->flat_end;
    while (ramp_end < BLOCK_TIME) {
        add_corner(mix, ramp_end, -slope);
        if (time >= BLOCK_TIME) {
            slope = 0;
            ramp_end = BLOCK_TIME;
            break;
        }
        const Edge *edge = &tone->edges[tone->next_edge];
        tone->next_edge ^= 1;
        const int32_t target = (gain.from + slide * (time >> TONE_TIME_BITS)) * edge->height;
        slope = (int32_t)((int64_t)(target - tone->level) * edge->per_ramp >> 32);
        tone->level += slope * edge->ramp;
        add_corner(mix, time, slope);
        ramp_end = time + edge->ramp;
        time = ramp_end + edge->flat;
    }
    tone->slope = slope;
    tone->ramp_end = ramp_end - BLOCK_TIME;
    tone->flat_end = time - BLOCK_TIME;
}

static inline uint32_t pair_of_levels(uint32_t low, uint32_t high) {
    return low >> TONE_LEVEL_BITS | high >> TONE_LEVEL_BITS << 16;
}

void mix_draw_tones(Mix *mix) {
    uint32_t slope = 0;
    uint32_t level = SUM_OF_SILENCE << TONE_LEVEL_BITS;
    const uint32_t *change = mix->words;
#pragma GCC unroll 2
    for (uint32_t *pair = mix->words; pair != mix->words + PAIRS; pair += 2, change += 4) {
        const uint32_t first = level + (slope += change[0]);
        const uint32_t second = first + (slope += change[1]);
        const uint32_t third = second + (slope += change[2]);
        level = third + (slope += change[3]);
        pair[0] = pair_of_levels(first, third);
        pair[1] = pair_of_levels(second, level);
    }
}

// ---- Clips ----

// A gain as bytes are multiplied by it.
typedef struct {
    uint32_t factor;
    uint32_t offset; // what silence would add to a pair
} Scale;

// `gain` has 8 more bits than the one that it is made from.
static inline Scale scale_of(int32_t gain) {
    const uint32_t factor = (uint32_t)gain >> (CLIP_GAIN_SHIFT + 8);
    return (Scale){factor, factor * PAIR_OF_128};
}

static inline void add_four(uint32_t *pair, uint32_t even, uint32_t odd, Scale scale) {
    const uint32_t first = pair[0] - scale.offset + scale.factor * even;
    const uint32_t second = pair[1] - scale.offset + scale.factor * odd;
    pair[0] = first;
    pair[1] = second;
}

static void add_words(Mix *mix, const uint8_t *samples, int32_t gain, int32_t slide) {
    for (uint32_t *pair = mix->words; pair != mix->words + PAIRS; pair += 4, samples += 8) {
        const Scale scale = scale_of(gain += slide);
        uint32_t words[2];
        memcpy(words, __builtin_assume_aligned(samples, 4), sizeof words);
        add_four(pair, words[0] & EVERY_OTHER_BYTE, words[0] >> 8 & EVERY_OTHER_BYTE, scale);
        add_four(pair + 2, words[1] & EVERY_OTHER_BYTE, words[1] >> 8 & EVERY_OTHER_BYTE, scale);
    }
}

static void add_at_speed(Mix *mix, const Playhead *playhead, int32_t gain, int32_t slide) {
    const uint8_t *samples = playhead->samples + playhead->position;
    const uint32_t speed = playhead->speed;
    uint32_t at = playhead->fraction;
    for (uint32_t *pair = mix->words; pair != mix->words + PAIRS; pair += 2, at += speed) {
        uint32_t even = samples[at >> CLIP_SPEED_BITS];
        uint32_t odd = samples[(at += speed) >> CLIP_SPEED_BITS];
        even |= (uint32_t)samples[(at += speed) >> CLIP_SPEED_BITS] << 16;
        odd |= (uint32_t)samples[(at += speed) >> CLIP_SPEED_BITS] << 16;
        add_four(pair, even, odd, scale_of(gain += slide));
    }
}

void mix_add_clip(Mix *mix, Playhead *playhead, Gain gain) {
    const int32_t slide = (gain.to - gain.from) * (256 * 4 / PACK_BLOCK_SAMPLES);
    if (playhead->speed == 1U << CLIP_SPEED_BITS && playhead->position % 4 == 0) {
        add_words(mix, playhead->samples + playhead->position, gain.from * 256, 2 * slide);
    } else {
        add_at_speed(mix, playhead, gain.from * 256, slide);
    }
    const uint32_t moved = playhead->fraction + playhead->speed * PACK_BLOCK_SAMPLES;
    playhead->position += moved >> CLIP_SPEED_BITS;
    playhead->fraction = moved % (1U << CLIP_SPEED_BITS);
}

// ---- Output ----

void mix_to_samples(const Mix *mix, int16_t *samples) {
    for (uint32_t i = 0; i < PAIRS; i++) {
        int16_t *low = &samples[2 * i - i % 2];
        low[0] = (int16_t)(mix->words[i] - SUM_OF_SILENCE);
        low[2] = (int16_t)((mix->words[i] >> 16) - SUM_OF_SILENCE);
    }
}

void mix_to_bytes(const Mix *mix, uint32_t *words) {
#pragma GCC unroll 2
    for (const uint32_t *pair = mix->words; pair != mix->words + PAIRS; pair += 2) {
        const uint32_t even = pair[0] >> 8 & EVERY_OTHER_BYTE;
        *words++ = (even | (pair[1] & ~(uint32_t)EVERY_OTHER_BYTE)) ^ 0x80808080;
    }
}
