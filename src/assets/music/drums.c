// A drum is a sine that drops in pitch, and noise through a band-pass filter, each dying away at
// its own rate. They are kept short: a drum takes a voice for as long as it lasts.
#include "src/assets/music/drums.h"

#include <math.h>

#include "src/assets/music/instruments.h"

enum {
    HALF_LIVES = 5, // that a drum lasts
    SWEEP_MS = 14,
    HI_HATS = 1, // a choke that no key has
};

// Times are half-lives in milliseconds.
typedef struct {
    double sweep; // how many times its final pitch it starts at
    double tone;
    double tone_ms;
    double noise;
    double noise_ms;
    double overtone; // an inharmonic partial, which makes metal of it
    double level;
} Build;

static const Build KICK = {3.6, 1, 38, 0.25, 3, 0, 3.0};
static const Build SNARE = {1.5, 0.6, 20, 1, 32, 0, 2.5};
static const Build CLAP = {1, 0, 1, 1, 24, 0, 2.2};
static const Build TOM = {1.6, 1, 55, 0.15, 12, 0, 2.2};
static const Build HAND = {1.2, 1, 26, 0.2, 4, 0, 1.8};
static const Build WOOD = {1, 1, 10, 0.3, 2, 0.3, 1.6};
static const Build BELL = {1, 1, 40, 0.1, 3, 0.7, 1.2};
static const Build HAT = {1, 0, 1, 1, 11, 0, 1.2};
static const Build OPEN_HAT = {1, 0, 1, 1, 55, 0, 1.1};
static const Build SHAKER = {1, 0, 1, 1, 20, 0, 0.9};
static const Build CRASH = {1, 0.06, 90, 1, 150, 0.9, 1.5};
static const Build RIDE = {1, 0.2, 80, 1, 70, 0.8, 0.9};
static const Build WHISTLE = {1, 1, 50, 0.1, 50, 0, 0.7};

typedef struct {
    const Build *build;
    uint16_t tone_hz;
    uint16_t noise_hz;
} Drum;

// By key, from FIRST_DRUM.
static const Drum KIT[LAST_DRUM - FIRST_DRUM + 1] = {
    {&KICK, 50, 1500},      {&KICK, 58, 2000},      {&WOOD, 520, 2500},   {&SNARE, 185, 3200},
    {&CLAP, 0, 1400},       {&SNARE, 215, 4000},    {&TOM, 82, 1000},     {&HAT, 0, 9000},
    {&TOM, 98, 1100},       {&HAT, 0, 7000},        {&TOM, 116, 1200},    {&OPEN_HAT, 0, 8500},
    {&TOM, 138, 1300},      {&TOM, 165, 1400},      {&CRASH, 2900, 6000}, {&TOM, 196, 1500},
    {&RIDE, 3300, 8500},    {&CRASH, 1900, 4000},   {&BELL, 1750, 6000},  {&SHAKER, 0, 8000},
    {&CRASH, 3700, 7500},   {&BELL, 560, 2000},     {&CRASH, 2500, 5200}, {&OPEN_HAT, 0, 2500},
    {&RIDE, 3000, 7800},    {&HAND, 400, 2500},     {&HAND, 300, 2200},   {&WOOD, 330, 1800},
    {&HAND, 290, 1800},     {&HAND, 200, 1500},     {&SNARE, 420, 3000},  {&SNARE, 300, 2400},
    {&BELL, 900, 3000},     {&BELL, 670, 2500},     {&SHAKER, 0, 7000},   {&SHAKER, 0, 9500},
    {&WHISTLE, 2400, 2400}, {&WHISTLE, 2000, 2000}, {&SHAKER, 0, 3000},   {&OPEN_HAT, 0, 3000},
    {&WOOD, 2400, 4000},    {&WOOD, 950, 2500},     {&WOOD, 700, 2000},   {&HAND, 620, 1200},
    {&TOM, 380, 1000},      {&WOOD, 4700, 8000},    {&BELL, 4700, 8000},
};

typedef struct {
    double gain; // of a state-variable filter, which is stable up to half the sample rate
    double band;
    double low;
} Filter;

static double band_pass(Filter *filter, double input) {
    const double g = filter->gain;
    const double damping = 1.2;
    const double band = (filter->band + g * (input - filter->low)) / (1 + g * (g + damping));
    filter->low += 2 * g * band;
    filter->band = 2 * band - filter->band;
    return 2 * band;
}

static double left_after_sample(double half_life_ms) {
    return exp2(-1000.0 / CLIP_RATE / half_life_ms);
}

// Returns the peak.
static double strike(const Drum *drum, double *wave, uint32_t count) {
    const Build *build = drum->build;
    const double fades[] = {left_after_sample(build->tone_ms), left_after_sample(build->noise_ms),
                            left_after_sample(SWEEP_MS)};
    Filter filter = {.gain = tan(M_PI * drum->noise_hz / CLIP_RATE)};
    uint32_t state = drum->noise_hz;
    double tone = build->tone;
    double noise = build->noise;
    double sweep = build->sweep - 1;
    double phase = 0;
    double peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double overtone = build->overtone > 0 ? build->overtone * sin(1.483 * phase) : 0;
        const double body = tone > 0 ? tone * (sin(phase) + overtone) : 0;
        const double ending = fmin(4.0 * (count - i) / count, 1);
        wave[i] = ending * (body + noise * band_pass(&filter, white_noise(&state)));
        peak = fmax(peak, fabs(wave[i]));
        phase += 2 * M_PI * drum->tone_hz * (1 + sweep) / CLIP_RATE;
        tone *= fades[0];
        noise *= fades[1];
        sweep *= fades[2];
    }
    return peak;
}

Instrument drum_instrument(uint8_t key, Arena *arena) {
    const Drum *drum = &KIT[key - FIRST_DRUM];
    const double half_life_ms = fmax(drum->build->tone_ms, drum->build->noise_ms);
    const uint32_t count = (uint32_t)(HALF_LIVES * half_life_ms * CLIP_RATE / 1000);
    double *wave = ARENA_NEW(arena, double, count);
    const double peak = strike(drum, wave, count);
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = (int16_t)(wave[i] / peak * INT16_MAX);
    }
    Instrument instrument = clip_instrument((Clip){.samples = samples, .count = count}, key, arena);
    instrument.level = drum->build->level;
    instrument.top = instrument.root;
    instrument.drum = key;
    instrument.choke = drum->build == &HAT || drum->build == &OPEN_HAT ? HI_HATS : key;
    return instrument;
}
