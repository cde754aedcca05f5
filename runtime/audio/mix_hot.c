// The mixer's inner loops. Sums are unsigned and may wrap part of the way through, since the mixer
// ensures that their totals fit.
//
// These loops are most of what sound costs on the GBA. Each reads all that it needs before it
// writes, which lets the compiler move several words at once.
#include "runtime/audio/mix.h"

#include <stdbool.h>

enum {
    BLOCK_TIME = PACK_BLOCK_SAMPLES << TONE_TIME_BITS,
    EVERY_OTHER_BYTE = 0x00FF00FF,
    PAIR_OF_128 = 0x00800080,
    // A clip's bytes are multiplied by its gain divided by this.
    GAIN_PER_FACTOR = PACK_FULL_SCALE / 256,
    SLIDE_BITS = 8, // the extra bits of fraction in a changing gain
};

// ---- Tones ----

// Shares a change of slope between the samples on either side of its time.
static inline void add_corner(MixBlock *mix, int32_t time, int32_t change) {
    uint32_t *word = &mix->words[time >> TONE_TIME_BITS];
    const uint32_t now = word[0];
    const uint32_t next = word[1];
    const uint32_t later = (uint32_t)change * (uint8_t)time;
    word[0] = now + ((uint32_t)change << TONE_TIME_BITS) - later;
    word[1] = next + later;
}

static inline int32_t level_now(const Tone *tone) {
    return tone->level - tone->slope * tone->ramp_end;
}

static inline int32_t max_with_level(int32_t gain, int32_t level) {
    const int32_t size = (level < 0 ? -level : level) >> TONE_LEVEL_BITS;
    return size > gain ? size : gain;
}

int32_t mix_add_tone(MixBlock *mix, Tone *tone, int32_t from_gain, int32_t to_gain) {
    int32_t slope = tone->slope;
    int32_t level = tone->level;
    int32_t ramp_end = tone->ramp_end;
    int32_t time = tone->flat_end;
    uint32_t next_edge = tone->next_edge;
    const uint32_t start = (uint32_t)level_now(tone);
    mix->words[0] += start + ((uint32_t)slope << TONE_TIME_BITS);
    mix->words[1] -= start;

    const int32_t slide = (to_gain - from_gain) / PACK_BLOCK_SAMPLES;
    while (ramp_end < BLOCK_TIME) {
        add_corner(mix, ramp_end, -slope);
        if (time >= BLOCK_TIME) {
            slope = 0;
            ramp_end = BLOCK_TIME;
            break;
        }
        const ToneEdge edge = tone->edges[next_edge];
        next_edge ^= 1;
        const int32_t target = (from_gain + slide * (time >> TONE_TIME_BITS)) * edge.height;
        slope = (int32_t)((int64_t)(target - level) * edge.per_ramp >> 32);
        level += slope * edge.ramp;
        ramp_end = time + edge.ramp;
        add_corner(mix, time, slope);
        time = ramp_end + edge.flat;
    }
    tone->next_edge = next_edge;
    tone->ramp_end = ramp_end - BLOCK_TIME;
    tone->flat_end = time - BLOCK_TIME;
    tone->slope = slope;
    tone->level = level;
    return max_with_level(max_with_level(to_gain, level), level_now(tone));
}

void mix_integrate_tones(MixBlock *mix) {
    // Volatile, so that it is kept in a register and not turned into two shifts for every pair.
    static const volatile uint32_t high_half = 0xFFFF0000;
    const uint32_t high = high_half;
    uint32_t slope = 0;
    uint32_t level = MIX_SILENCE << TONE_LEVEL_BITS;
    const uint32_t *change = mix->words;
#pragma GCC unroll 2
    for (uint32_t *pair = mix->words; pair != mix->words + MIX_PAIRS; pair += 2, change += 4) {
        const uint32_t changes[] = {change[0], change[1], change[2], change[3]};
        const uint32_t first = level + (slope += changes[0]);
        const uint32_t second = first + (slope += changes[1]);
        const uint32_t third = second + (slope += changes[2]);
        level = third + (slope += changes[3]);
        const uint32_t even = first >> TONE_LEVEL_BITS | (third << (16 - TONE_LEVEL_BITS) & high);
        const uint32_t odd = second >> TONE_LEVEL_BITS | (level << (16 - TONE_LEVEL_BITS) & high);
        pair[0] = even;
        pair[1] = odd;
    }
}

// ---- Clips ----

// Four samples or sums, as two pairs.
typedef struct {
    uint32_t even;
    uint32_t odd;
} FourSamples;

static inline FourSamples sums_at(const uint32_t *pair, uint32_t offset) {
    return (FourSamples){pair[0] + offset, pair[1] + offset};
}

static inline void put_sums(uint32_t *pair, FourSamples sums) {
    pair[0] = sums.even;
    pair[1] = sums.odd;
}

static inline FourSamples samples_at(const uint8_t *aligned) {
    uint32_t word;
    memcpy(&word, __builtin_assume_aligned(aligned, 4), sizeof word);
    return (FourSamples){word & EVERY_OTHER_BYTE, word >> 8 & EVERY_OTHER_BYTE};
}

static inline FourSamples add_scaled(FourSamples sums, FourSamples samples, uint32_t factor) {
    return (FourSamples){sums.even + samples.even * factor, sums.odd + samples.odd * factor};
}

// A clip stores silence as 128. This cancels what that adds to a pair of sums.
static inline uint32_t offset_for(uint32_t factor) {
    return -(factor * PAIR_OF_128);
}

static inline uint32_t factor_of(int32_t sliding_gain) {
    return (uint32_t)sliding_gain / (GAIN_PER_FACTOR << SLIDE_BITS);
}

// `gain` has SLIDE_BITS, and moves by `slide` every eight samples.
static void add_sliding(MixBlock *mix, const uint8_t *samples, int32_t gain, int32_t slide) {
    for (uint32_t *pair = mix->words; pair != mix->words + MIX_PAIRS; pair += 4, samples += 8) {
        const uint32_t factor = factor_of(gain += slide);
        const uint32_t offset = offset_for(factor);
        const FourSamples first = add_scaled(sums_at(pair, offset), samples_at(samples), factor);
        const FourSamples second =
            add_scaled(sums_at(pair + 2, offset), samples_at(samples + 4), factor);
        put_sums(pair, first);
        put_sums(pair + 2, second);
    }
}

// Adds a clip that is resampled. Here `gain` moves by `slide` every four samples.
static void add_at_speed(MixBlock *mix, const Playhead *playhead, int32_t gain, int32_t slide) {
    const uint8_t *bytes = playhead->samples + playhead->position;
    const uint32_t speed = playhead->speed;
    uint32_t at = playhead->fraction;
    for (uint32_t *pair = mix->words; pair != mix->words + MIX_PAIRS; pair += 2, at += speed) {
        const uint32_t factor = factor_of(gain += slide);
        FourSamples samples = {bytes[at >> CLIP_SPEED_BITS], 0};
        samples.odd = bytes[(at += speed) >> CLIP_SPEED_BITS];
        samples.even |= (uint32_t)bytes[(at += speed) >> CLIP_SPEED_BITS] << 16;
        samples.odd |= (uint32_t)bytes[(at += speed) >> CLIP_SPEED_BITS] << 16;
        put_sums(pair, add_scaled(sums_at(pair, offset_for(factor)), samples, factor));
    }
}

// Adds `count` waiting clips in one pass. The sums go back to `mix`, or else are output to `bytes`.
static inline __attribute__((always_inline)) void add_waiting(MixBlock *mix, uint32_t count,
                                                              bool to_bytes, uint32_t *bytes) {
    SteadyClip first = count > 0 ? mix->waiting[0] : (SteadyClip){0};
    SteadyClip second = count > 1 ? mix->waiting[1] : (SteadyClip){0};
    // Adding half the range makes the sums signed. The carry into the upper sum is too small to
    // hear.
    const uint32_t offset = offset_for(first.factor + second.factor) + (to_bytes ? 0x80008000 : 0);
    for (uint32_t *pair = mix->words; pair != mix->words + MIX_PAIRS; pair += 2) {
        FourSamples sums = sums_at(pair, offset);
        if (count > 0) {
            sums = add_scaled(sums, samples_at(first.samples), first.factor);
            first.samples += 4;
        }
        if (count > 1) {
            sums = add_scaled(sums, samples_at(second.samples), second.factor);
            second.samples += 4;
        }
        if (to_bytes) {
            *bytes++ =
                (sums.even >> 8 & EVERY_OTHER_BYTE) | (sums.odd & ~(uint32_t)EVERY_OTHER_BYTE);
        } else {
            put_sums(pair, sums);
        }
    }
}

static void add_steady(MixBlock *mix, SteadyClip clip) {
    if (mix->waiting_count == MIX_WAITING) {
        add_waiting(mix, MIX_WAITING, false, NULL);
        mix->waiting_count = 0;
    }
    mix->waiting[mix->waiting_count++] = clip;
}

void mix_add_clip(MixBlock *mix, Playhead *playhead, int32_t from_gain, int32_t to_gain) {
    const int32_t change = to_gain - from_gain;
    const int32_t slide = change * ((4 << SLIDE_BITS) / PACK_BLOCK_SAMPLES);
    const uint8_t *samples = playhead->samples + playhead->position;
    if (playhead->speed != 1U << CLIP_SPEED_BITS || playhead->position % 4 != 0) {
        add_at_speed(mix, playhead, from_gain << SLIDE_BITS, slide);
    } else if (change < -GAIN_PER_FACTOR || change > GAIN_PER_FACTOR) {
        add_sliding(mix, samples, from_gain << SLIDE_BITS, 2 * slide);
    } else {
        add_steady(mix, (SteadyClip){samples, (uint32_t)to_gain / GAIN_PER_FACTOR});
    }
    const uint32_t moved = playhead->fraction + playhead->speed * PACK_BLOCK_SAMPLES;
    playhead->position += moved >> CLIP_SPEED_BITS;
    playhead->fraction = moved % (1U << CLIP_SPEED_BITS);
}

// ---- Output ----

void mix_to_samples(MixBlock *mix, int16_t *samples) {
    if (mix->waiting_count == 2) {
        add_waiting(mix, 2, false, NULL);
    } else if (mix->waiting_count == 1) {
        add_waiting(mix, 1, false, NULL);
    }
    for (uint32_t i = 0; i < MIX_PAIRS; i++) {
        int16_t *low = &samples[2 * i - i % 2];
        low[0] = (int16_t)(mix->words[i] - MIX_SILENCE);
        low[2] = (int16_t)((mix->words[i] >> 16) - MIX_SILENCE);
    }
}

void mix_to_bytes(MixBlock *mix, uint32_t *words) {
    if (mix->waiting_count == 2) {
        add_waiting(mix, 2, true, words);
    } else if (mix->waiting_count == 1) {
        add_waiting(mix, 1, true, words);
    } else {
        add_waiting(mix, 0, true, words);
    }
}
