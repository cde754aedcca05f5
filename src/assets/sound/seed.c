// A seed's sound as PuzzleScript's player lets it out: the synthesizer's held levels, at the
// player's volume, through three Web Audio low-pass filters in a row.
#include <stdlib.h>

#include "src/assets/sound/clip.h"
#include "src/assets/sound/sine.h"
#include "src/assets/sound/synth.h"

enum {
    FILTER_COUNT = 3,
    CUT_OFF_HZ = 1600,
    // The filters ring on for under 3 ms. Cutting that off while it can be heard would click.
    RING_SAMPLES = 96,
    FAINT = 16,
    // Time is counted in units that make both of these whole.
    LEVEL_TIME = CLIP_RATE * SYNTH_TICKS_A_LEVEL,
    SAMPLE_TIME = SYNTH_TICK_RATE,
};

static const double VOLUME = 0.2840254166877414;    // e^0.25 - 1
static const double RESONANCE = 1.1220184543019633; // 1 dB, which is Web Audio's default

// A biquad whose forward weights are `gain` times 1, 2 and 1.
typedef struct {
    double gain;
    double feedback[2];
    double pending[2];
} Filter;

static Filter filter_start(void) {
    const double turns = (double)CUT_OFF_HZ / CLIP_RATE;
    const double cosine = sine_of_turns(turns + 0.25);
    const double width = sine_of_turns(turns) / (2 * RESONANCE);
    return (Filter){.gain = (1 - cosine) / 2 / (1 + width),
                    .feedback = {2 * cosine / (1 + width), (width - 1) / (1 + width)}};
}

static double filter_step(Filter *filter, double input) {
    const double scaled = input * filter->gain;
    const double output = scaled + filter->pending[0];
    filter->pending[0] = 2 * scaled + filter->pending[1] + filter->feedback[0] * output;
    filter->pending[1] = scaled + filter->feedback[1] * output;
    return output;
}

// The mean over the sample's time, which may span a change of level.
static double level_during(Levels levels, uint32_t sample) {
    const uint64_t start = (uint64_t)sample * SAMPLE_TIME;
    const double *level = &levels.values[start / LEVEL_TIME];
    const int32_t overrun = (int32_t)(start % LEVEL_TIME) + SAMPLE_TIME - LEVEL_TIME;
    return overrun > 0 ? level[0] + (level[1] - level[0]) * overrun / SAMPLE_TIME : level[0];
}

Clip clip_from_seed(uint64_t seed, Arena *arena) {
    const Knobs knobs = knobs_from_seed(seed);
    const Levels levels = synthesize(&knobs, arena);
    const uint32_t driven = (uint32_t)((uint64_t)levels.count * LEVEL_TIME / SAMPLE_TIME);
    uint32_t count = driven + RING_SAMPLES;
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    Filter filters[FILTER_COUNT] = {filter_start(), filter_start(), filter_start()};
    for (uint32_t i = 0; i < count; i++) {
        double value = i <= driven ? level_during(levels, i) * VOLUME : 0;
        for (uint32_t j = 0; j < FILTER_COUNT; j++) {
            value = filter_step(&filters[j], value);
        }
        samples[i] = clip_sample(value);
    }
    while (count > driven && abs(samples[count - 1]) < FAINT) {
        count--;
    }
    return (Clip){.samples = samples, .count = count, .once_count = count};
}
