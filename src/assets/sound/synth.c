// The synthesizer behind PuzzleScript's sounds. It is a chain of stages, each set up from the
// parameters and then stepped once a tick:
//
//   pitch -> oscillator -> low-pass -> high-pass -> echo -> envelope
//
// Each tick is oversampled, as a burst of 8 points. Only +, -, * and / are used, on doubles, so
// every machine gives the same result.
#include "src/assets/sound/synth.h"

#include <math.h>
#include <stdlib.h>

#include "src/assets/sound/clip.h"

enum {
    SYNTH_TICK_RATE = 44100,
    SYNTH_TICKS_PER_LEVEL = 8,
    BURST = 8,
    MIN_PERIOD = 8,
    NOISE_SLOTS = 32,
    ECHO_POINTS = 1024,
};

// This is added to values that decay. Otherwise they would become subnormal, which is very slow.
static const double DENORMAL_GUARD = 1e-290;

// The output: 5,512.5 levels a second, each held until the next.
typedef struct {
    const double *values; // two zeros follow them
    uint32_t count;
} SynthOutput;

// The sine of an angle that is in turns and is not negative, good to 1e-7. It uses arithmetic
// alone, because the last bits of sin() differ between C libraries.
static double sine_of_turns(double turns) {
    const double shifted = turns + 0.75;
    const double x = 2 * M_PI * (fabs(shifted - (double)(int32_t)shifted - 0.5) - 0.25);
    const double s = x * x;
    const double tail = 1 / 362880.0 - s * (1 / 39916800.0);
    return x * (1 - s * (1 / 6.0 - s * (1 / 120.0 - s * (1 / 5040.0 - s * tail))));
}

static double square(double x) {
    return x * x;
}

static double cube(double x) {
    return x * x * x;
}

static double clamp(double x, double low, double high) {
    const double raised = x > low ? x : low;
    return raised < high ? raised : high;
}

// The state that is reset at each repeat. Periods are in points.
typedef struct {
    double period;
    double slide;
    double duty;
    uint32_t leap_tick;
} PitchState;

typedef struct {
    PitchState now;
    PitchState start;
    uint32_t repeat_ticks;
    uint32_t next_repeat;
    double longest_period;
    double slide_sweep;
    double duty_sweep;
    double leap;
    double vibrato;
    double vibrato_turns; // in each tick
} Pitch;

static uint32_t ticks_at_speed(double speed) {
    return (uint32_t)(square(1 - speed) * 20000 + 32);
}

static double period_of(double pitch) {
    return 100 / (square(pitch) + 0.001);
}

static Pitch pitch_start(const double *params) {
    const PitchState start = {period_of(params[PARAM_PITCH]), 1 - cube(params[PARAM_SLIDE]) * 0.01,
                              0.5 - params[PARAM_DUTY] * 0.5,
                              ticks_at_speed(params[PARAM_LEAP_SPEED])};
    const double repeat = params[PARAM_REPEAT_SPEED];
    const uint32_t repeat_ticks = repeat == 0 ? UINT32_MAX : ticks_at_speed(repeat);
    return (Pitch){
        .now = start,
        .start = start,
        .repeat_ticks = repeat_ticks,
        .next_repeat = repeat_ticks - 1,
        .longest_period = period_of(params[PARAM_LOWEST_PITCH]),
        .slide_sweep = cube(params[PARAM_SLIDE_SWEEP]) * -1e-6,
        .duty_sweep = params[PARAM_DUTY_SWEEP] * -5e-5,
        .leap = 1 + square(params[PARAM_LEAP]) * (params[PARAM_LEAP] < 0 ? 10 : -0.9),
        .vibrato = params[PARAM_VIBRATO] * 0.5,
        .vibrato_turns = square(params[PARAM_VIBRATO_SPEED]) * 0.01 / (2 * M_PI),
    };
}

// Returns this tick's period.
static uint32_t pitch_step(Pitch *pitch, uint32_t tick) {
    PitchState *now = &pitch->now;
    if (tick == pitch->next_repeat) {
        *now = pitch->start;
        pitch->next_repeat += pitch->repeat_ticks;
    }
    if (tick >= now->leap_tick) {
        now->leap_tick = UINT32_MAX;
        now->period *= pitch->leap;
    }
    now->slide += pitch->slide_sweep;
    now->period = clamp(now->period * now->slide, DENORMAL_GUARD, pitch->longest_period);
    now->duty = clamp(now->duty + pitch->duty_sweep, 0, 0.5);
    double period = now->period;
    if (pitch->vibrato > 0) {
        period *= 1 + pitch->vibrato * sine_of_turns(pitch->vibrato_turns * (tick + 1));
    }
    return period < MIN_PERIOD ? MIN_PERIOD : (uint32_t)period;
}

typedef struct {
    SynthWaveform shape;
    uint32_t phase; // in points
    uint32_t cycle;
} Oscillator;

// PuzzleScript's noise is different each time. This is a fixed sequence, from -1 to 1.
static double noise_at(uint32_t index) {
    uint32_t bits = (index + 1) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits / 2147483648.0 - 1;
}

// Gives each point its place in the cycle, from 0 to 1.
static void advance_phase(Oscillator *oscillator, uint32_t period, double *burst,
                          uint32_t *cycles) {
    uint32_t phases[BURST];
    for (uint32_t i = 0; i < BURST; i++) {
        if (++oscillator->phase >= period) {
            oscillator->phase %= period;
            oscillator->cycle++;
        }
        phases[i] = oscillator->phase;
        cycles[i] = oscillator->cycle;
    }
    for (uint32_t i = 0; i < BURST; i++) {
        burst[i] = (int32_t)phases[i] / (double)period;
    }
}

#define EACH_POINT(burst, value)                                                                   \
    for (uint32_t i = 0; i < BURST; i++) {                                                         \
        const double x = (burst)[i];                                                               \
        (burst)[i] = (value);                                                                      \
    }

static void oscillate(Oscillator *oscillator, uint32_t period, double duty, double *burst) {
    uint32_t cycles[BURST];
    advance_phase(oscillator, period, burst, cycles);
    switch (oscillator->shape) {
    case SQUARE:
        EACH_POINT(burst, x < duty ? 0.5 : -0.5)
        break;
    case SAW:
        EACH_POINT(burst, 1 - 2 * x)
        break;
    case SINE:
        EACH_POINT(burst, sine_of_turns(x))
        break;
    case NOISE:
        EACH_POINT(burst, noise_at(cycles[i] * NOISE_SLOTS + (uint32_t)(x * NOISE_SLOTS)))
        break;
    case TRIANGLE:
        EACH_POINT(burst, fabs(1 - 2 * x) - 1)
        break;
    default:
        EACH_POINT(burst, fabs(1 - 2 * x * x) - 1)
    }
}

// The low-pass filter is modelled as a mass on a spring, pulled along by the signal.
typedef struct {
    bool is_on;
    double stiffness;
    double sweep;
    double kept_speed;
    double position;
    double speed;
} LowPass;

static LowPass low_pass_start(const double *params) {
    const double stiffness = cube(params[PARAM_LOW_PASS]) * 0.1;
    const double damping = 5 / (1 + square(params[PARAM_RESONANCE]) * 20) * (0.01 + stiffness);
    return (LowPass){.is_on = params[PARAM_LOW_PASS] != 1,
                     .stiffness = stiffness,
                     .sweep = 1 + params[PARAM_LOW_PASS_SWEEP] * 1e-4,
                     .kept_speed = 1 - clamp(damping, 0, 0.8)};
}

static void low_pass(LowPass *filter, double *burst) {
    filter->speed += DENORMAL_GUARD;
    for (uint32_t i = 0; i < BURST; i++) {
        filter->stiffness = clamp(filter->stiffness * filter->sweep, 0, 0.1);
        const double pull = filter->stiffness * filter->kept_speed;
        filter->speed = filter->speed * filter->kept_speed + (burst[i] - filter->position) * pull;
        burst[i] = filter->position += filter->speed;
    }
}

// The high-pass filter subtracts a level that drifts after the signal.
typedef struct {
    double leak;
    double sweep;
    double level;
} HighPass;

static void high_pass(HighPass *filter, double *burst) {
    filter->leak = clamp(filter->leak * filter->sweep, 1e-5, 0.1);
    const double kept = 1 - filter->leak;
    for (uint32_t i = 0; i < BURST; i++) {
        filter->level = filter->level * kept + (burst[i] * filter->leak + DENORMAL_GUARD);
        burst[i] -= filter->level;
    }
}

// Only the sum of each burst is needed, so the echo keeps running totals in place of past points.
typedef struct {
    double delay;
    double sweep;
    double total;
    double totals[2 * ECHO_POINTS];
} Echo;

static double signed_square(double x) {
    return x * fabs(x);
}

// Returns the sum of the burst and of its echo.
static double echo_sum(Echo *echo, uint32_t tick, const double *burst) {
    const uint32_t mask = 2 * ECHO_POINTS - 1;
    double *totals = &echo->totals[tick * BURST & mask];
    double sum = 0;
    for (uint32_t i = 0; i < BURST; i++) {
        totals[i] = echo->total + (sum += burst[i]);
    }
    echo->total += sum;
    echo->delay += echo->sweep;
    const double bounded = clamp(echo->delay, 1 - ECHO_POINTS, ECHO_POINTS - 1);
    const int32_t rounded_down = (int32_t)bounded - (bounded < (int32_t)bounded);
    const uint32_t before = tick * BURST - 1 - (uint32_t)abs(rounded_down);
    return sum + (echo->totals[(before + BURST) & mask] - echo->totals[before & mask]);
}

// A linear segment of the envelope.
typedef struct {
    uint32_t ticks;
    double from;
    double to;
} EnvelopeSegment;

static uint32_t ticks_of(double param) {
    return (uint32_t)(square(param) * 100000);
}

static SynthOutput synthesize(const double *params, Arena *arena) {
    const EnvelopeSegment segments[] = {
        {ticks_of(params[PARAM_ATTACK]), 0, 1},
        {ticks_of(params[PARAM_SUSTAIN]), 1 + 2 * params[PARAM_PUNCH], 1},
        {ticks_of(params[PARAM_DECAY]), 1, 0}};
    const uint32_t ticks = segments[0].ticks + segments[1].ticks + segments[2].ticks;
    const uint32_t count = (ticks + SYNTH_TICKS_PER_LEVEL - 1) / SYNTH_TICKS_PER_LEVEL;
    double *values = ARENA_NEW(arena, double, count + 2);

    Pitch pitch = pitch_start(params);
    Oscillator oscillator = {.shape = (SynthWaveform)params[PARAM_SHAPE]};
    LowPass low = low_pass_start(params);
    HighPass high = {.leak = square(params[PARAM_HIGH_PASS]) * 0.1,
                     .sweep = 1 + params[PARAM_HIGH_PASS_SWEEP] * 3e-4};
    Echo echo = {.delay = signed_square(params[PARAM_ECHO]) * 1020,
                 .sweep = signed_square(params[PARAM_ECHO_SWEEP])};
    uint32_t tick = 0;
    for (const EnvelopeSegment *segment = segments;
         segment < segments + sizeof segments / sizeof *segments; segment++) {
        const double slope = segment->ticks ? (segment->to - segment->from) / segment->ticks : 0;
        for (uint32_t i = 1; i <= segment->ticks; i++, tick++) {
            double burst[BURST];
            const uint32_t period = pitch_step(&pitch, tick);
            oscillate(&oscillator, period, pitch.now.duty, burst);
            if (low.is_on) {
                low_pass(&low, burst);
            }
            high_pass(&high, burst);
            const double weight = (segment->from + slope * i) / (BURST * SYNTH_TICKS_PER_LEVEL);
            values[tick / SYNTH_TICKS_PER_LEVEL] += echo_sum(&echo, tick, burst) * weight;
        }
    }
    return (SynthOutput){values, count};
}

// ---- Output ----
//
// This reproduces what PuzzleScript's player does with the levels: it holds each one, applies its
// volume, and sends the result through three Web Audio low-pass filters in a row.

enum {
    FILTER_COUNT = 3,
    CUT_OFF_HZ = 1600,
    // The filters ring on for under 3 ms. Cutting that off while it can be heard would click.
    RING_SAMPLES = 96,
    INAUDIBLE_SAMPLE = 16,
    // Time is counted in units that make both of these whole.
    LEVEL_TIME = CLIP_RATE * SYNTH_TICKS_PER_LEVEL,
    SAMPLE_TIME = SYNTH_TICK_RATE,
};

static const double VOLUME = 0.2840254166877414;    // e^0.25 - 1
static const double RESONANCE = 1.1220184543019633; // 1 dB, which is Web Audio's default

// A biquad whose forward weights are `gain` times 1, 2 and 1.
typedef struct {
    double gain;
    double feedback[2];
    double pending[2];
} Biquad;

static Biquad biquad_start(void) {
    const double turns = (double)CUT_OFF_HZ / CLIP_RATE;
    const double cosine = sine_of_turns(turns + 0.25);
    const double width = sine_of_turns(turns) / (2 * RESONANCE);
    return (Biquad){.gain = (1 - cosine) / 2 / (1 + width),
                    .feedback = {2 * cosine / (1 + width), (width - 1) / (1 + width)}};
}

static double biquad_step(Biquad *filter, double input) {
    const double scaled = input * filter->gain;
    const double output = scaled + filter->pending[0];
    filter->pending[0] = 2 * scaled + filter->pending[1] + filter->feedback[0] * output;
    filter->pending[1] = scaled + filter->feedback[1] * output;
    return output;
}

// The mean level during one output sample, which may span a change of level.
static double level_during(SynthOutput levels, uint32_t sample) {
    const uint64_t start = (uint64_t)sample * SAMPLE_TIME;
    const double *level = &levels.values[start / LEVEL_TIME];
    const int32_t overrun = (int32_t)(start % LEVEL_TIME) + SAMPLE_TIME - LEVEL_TIME;
    return overrun > 0 ? level[0] + (level[1] - level[0]) * overrun / SAMPLE_TIME : level[0];
}

AudioClip clip_from_seed(uint64_t seed, Arena *arena) {
    double params[PARAM_COUNT] = {0};
    synth_params_from_seed(seed, params);
    const SynthOutput levels = synthesize(params, arena);
    const uint32_t input_count = (uint32_t)((uint64_t)levels.count * LEVEL_TIME / SAMPLE_TIME);
    uint32_t count = input_count + RING_SAMPLES;
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    Biquad filters[FILTER_COUNT] = {biquad_start(), biquad_start(), biquad_start()};
    for (uint32_t i = 0; i < count; i++) {
        double value = i <= input_count ? level_during(levels, i) * VOLUME : 0;
        for (uint32_t j = 0; j < FILTER_COUNT; j++) {
            value = biquad_step(&filters[j], value);
        }
        samples[i] = clip_sample(value);
    }
    while (count > input_count && abs(samples[count - 1]) < INAUDIBLE_SAMPLE) {
        count--;
    }
    return (AudioClip){.samples = samples, .count = count, .once_count = count};
}
