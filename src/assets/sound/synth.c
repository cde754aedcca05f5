// A chain of parts, each set up from its knobs and then stepped once a tick:
//
//   pitch -> oscillator -> low-pass -> high-pass -> echo -> envelope
//
// The signal between them is a burst of 8 points a tick. Only +, -, * and / are used, on doubles,
// so every machine gives the same result.
#include "src/assets/sound/synth.h"

#include <stdbool.h>
#include <stdlib.h>

#include "src/assets/sound/sine.h"

enum {
    BURST = 8,
    SHORTEST_PERIOD = 8,
    NOISE_SLOTS = 32,
    ECHO_POINTS = 1024,
};

// Added to values that die away, which would otherwise become subnormal, and very slow.
static const double TRACE = 1e-290;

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

// What starts afresh at each repeat. Periods are in points.
typedef struct {
    double period;
    double slide;
    double duty;
    uint32_t leap_tick;
} Glide;

typedef struct {
    Glide now;
    Glide start;
    uint32_t repeat_ticks;
    uint32_t next_repeat;
    double longest_period;
    double slide_sweep;
    double duty_sweep;
    double leap;
    double vibrato;
    double vibrato_turns; // a tick
} Pitch;

static uint32_t ticks_at_speed(double speed) {
    return (uint32_t)(square(1 - speed) * 20000 + 32);
}

static double period_of(double pitch) {
    return 100 / (square(pitch) + 0.001);
}

static Pitch pitch_start(const double *knobs) {
    const Glide start = {period_of(knobs[KNOB_PITCH]), 1 - cube(knobs[KNOB_SLIDE]) * 0.01,
                         0.5 - knobs[KNOB_DUTY] * 0.5, ticks_at_speed(knobs[KNOB_LEAP_SPEED])};
    const double repeat = knobs[KNOB_REPEAT_SPEED];
    const uint32_t repeat_ticks = repeat == 0 ? UINT32_MAX : ticks_at_speed(repeat);
    return (Pitch){
        .now = start,
        .start = start,
        .repeat_ticks = repeat_ticks,
        .next_repeat = repeat_ticks - 1,
        .longest_period = period_of(knobs[KNOB_LOWEST_PITCH]),
        .slide_sweep = cube(knobs[KNOB_SLIDE_SWEEP]) * -1e-6,
        .duty_sweep = knobs[KNOB_DUTY_SWEEP] * -5e-5,
        .leap = 1 + square(knobs[KNOB_LEAP]) * (knobs[KNOB_LEAP] < 0 ? 10 : -0.9),
        .vibrato = knobs[KNOB_VIBRATO] * 0.5,
        .vibrato_turns = square(knobs[KNOB_VIBRATO_SPEED]) * 0.01 / (2 * M_PI),
    };
}

// Returns this tick's period.
static uint32_t pitch_step(Pitch *pitch, uint32_t tick) {
    Glide *now = &pitch->now;
    if (tick == pitch->next_repeat) {
        *now = pitch->start;
        pitch->next_repeat += pitch->repeat_ticks;
    }
    if (tick >= now->leap_tick) {
        now->leap_tick = UINT32_MAX;
        now->period *= pitch->leap;
    }
    now->slide += pitch->slide_sweep;
    now->period = clamp(now->period * now->slide, TRACE, pitch->longest_period);
    now->duty = clamp(now->duty + pitch->duty_sweep, 0, 0.5);
    double period = now->period;
    if (pitch->vibrato > 0) {
        period *= 1 + pitch->vibrato * sine_of_turns(pitch->vibrato_turns * (tick + 1));
    }
    return period < SHORTEST_PERIOD ? SHORTEST_PERIOD : (uint32_t)period;
}

typedef struct {
    Shape shape;
    uint32_t phase; // in points
    uint32_t cycle;
} Oscillator;

// PuzzleScript's noise is new at each playing. This is a fixed run of it, from -1 to 1.
static double noise_at(uint32_t index) {
    uint32_t bits = (index + 1) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits / 2147483648.0 - 1;
}

// Gives each point its place in the cycle, from 0 to 1.
static void advance(Oscillator *oscillator, uint32_t period, double *burst, uint32_t *cycles) {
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
    advance(oscillator, period, burst, cycles);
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

// A mass on a spring, pulled along by the signal.
typedef struct {
    bool is_on;
    double stiffness;
    double sweep;
    double kept_speed;
    double position;
    double speed;
} LowPass;

static LowPass low_pass_start(const double *knobs) {
    const double stiffness = cube(knobs[KNOB_LOW_PASS]) * 0.1;
    const double damping = 5 / (1 + square(knobs[KNOB_RESONANCE]) * 20) * (0.01 + stiffness);
    return (LowPass){.is_on = knobs[KNOB_LOW_PASS] != 1,
                     .stiffness = stiffness,
                     .sweep = 1 + knobs[KNOB_LOW_PASS_SWEEP] * 1e-4,
                     .kept_speed = 1 - clamp(damping, 0, 0.8)};
}

static void low_pass(LowPass *filter, double *burst) {
    filter->speed += TRACE;
    for (uint32_t i = 0; i < BURST; i++) {
        filter->stiffness = clamp(filter->stiffness * filter->sweep, 0, 0.1);
        const double pull = filter->stiffness * filter->kept_speed;
        filter->speed = filter->speed * filter->kept_speed + (burst[i] - filter->position) * pull;
        burst[i] = filter->position += filter->speed;
    }
}

// The signal less a level that drifts after it.
typedef struct {
    double leak;
    double sweep;
    double level;
} HighPass;

static void high_pass(HighPass *filter, double *burst) {
    filter->leak = clamp(filter->leak * filter->sweep, 1e-5, 0.1);
    const double kept = 1 - filter->leak;
    for (uint32_t i = 0; i < BURST; i++) {
        filter->level = filter->level * kept + (burst[i] * filter->leak + TRACE);
        burst[i] -= filter->level;
    }
}

// Only each burst's sum is wanted, so running totals stand in for the points of the past.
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

// A straight stretch of the envelope.
typedef struct {
    uint32_t ticks;
    double from;
    double to;
} Ramp;

static uint32_t ticks_of(double knob) {
    return (uint32_t)(square(knob) * 100000);
}

Levels synthesize(const Knobs *settings, Arena *arena) {
    const double *knobs = settings->of;
    const Ramp ramps[] = {{ticks_of(knobs[KNOB_ATTACK]), 0, 1},
                          {ticks_of(knobs[KNOB_SUSTAIN]), 1 + 2 * knobs[KNOB_PUNCH], 1},
                          {ticks_of(knobs[KNOB_DECAY]), 1, 0}};
    const uint32_t ticks = ramps[0].ticks + ramps[1].ticks + ramps[2].ticks;
    const uint32_t count = (ticks + SYNTH_TICKS_A_LEVEL - 1) / SYNTH_TICKS_A_LEVEL;
    double *values = ARENA_NEW(arena, double, count + 2);

    Pitch pitch = pitch_start(knobs);
    Oscillator oscillator = {.shape = (Shape)knobs[KNOB_SHAPE]};
    LowPass low = low_pass_start(knobs);
    HighPass high = {.leak = square(knobs[KNOB_HIGH_PASS]) * 0.1,
                     .sweep = 1 + knobs[KNOB_HIGH_PASS_SWEEP] * 3e-4};
    Echo echo = {.delay = signed_square(knobs[KNOB_ECHO]) * 1020,
                 .sweep = signed_square(knobs[KNOB_ECHO_SWEEP])};
    uint32_t tick = 0;
    for (const Ramp *ramp = ramps; ramp < ramps + sizeof ramps / sizeof *ramps; ramp++) {
        const double slope = ramp->ticks ? (ramp->to - ramp->from) / ramp->ticks : 0;
        for (uint32_t i = 1; i <= ramp->ticks; i++, tick++) {
            double burst[BURST];
            const uint32_t period = pitch_step(&pitch, tick);
            oscillate(&oscillator, period, pitch.now.duty, burst);
            if (low.is_on) {
                low_pass(&low, burst);
            }
            high_pass(&high, burst);
            const double weight = (ramp->from + slope * i) / (BURST * SYNTH_TICKS_A_LEVEL);
            values[tick / SYNTH_TICKS_A_LEVEL] += echo_sum(&echo, tick, burst) * weight;
        }
    }
    return (Levels){values, count};
}
