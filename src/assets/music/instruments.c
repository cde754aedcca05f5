// The built-in instruments. General MIDI's 128 programs share a few dozen presets, each a simple
// waveform with an envelope like that of the real instrument. They are chosen to sound good
// together rather than realistic. The drums are at the end of the file.
#include "src/assets/music/instruments.h"

#include <math.h>

enum {
    NOISE_SAMPLES = 16384,
    NOISE_ROOT = 84,     // C-6. Lower keys hold each value for longer.
    CLIP_HEADROOM = 36,  // the semitones above its root at which a clip reaches PACK_MAX_CLIP_SPEED
    QUICK_RELEASE = 110, // all but silent in a twentieth of a second
    VIBRATO_DELAY = 18,  // in envelope steps
    VIBRATO_PERIOD = 12,
};

typedef struct {
    uint16_t rise; // as in PackWaveform
    uint16_t fall;
    uint16_t duty;
    uint8_t program;
    double level; // makes the waves about as loud as each other
} WaveformSpec;

static const WaveformSpec WAVEFORMS[WAVE_NOISE] = {
    [WAVE_SQUARE_1] = {0, 0, 16, 80, 1.7},       [WAVE_SQUARE_2] = {0, 0, 32, 80, 1.6},
    [WAVE_SQUARE_3] = {0, 0, 48, 80, 1.5},       [WAVE_SQUARE_4] = {0, 0, 64, 80, 1.4},
    [WAVE_SQUARE_5] = {0, 0, 80, 80, 1.3},       [WAVE_SQUARE_6] = {0, 0, 96, 80, 1.2},
    [WAVE_SQUARE_7] = {0, 0, 112, 80, 1.1},      [WAVE_SQUARE_8] = {0, 0, 128, 80, 1.0},
    [WAVE_TRIANGLE] = {128, 128, 128, 82, 1.8},  [WAVE_SAW] = {256, 0, 128, 81, 1.5},
    [WAVE_SINE] = {85, 85, 128, 79, 1.4}, // ramps of a third leave out the third harmonic
    [WAVE_SOFT_SQUARE] = {32, 32, 128, 71, 1.1}, [WAVE_SOFT_SAW] = {224, 32, 128, 48, 1.7},
    [WAVE_SOFT_PULSE] = {72, 24, 72, 0, 1.8},
};

// Times are in milliseconds, and decay and release are half-lives.
typedef struct {
    uint8_t first_program;
    uint8_t wave;
    uint16_t attack;
    uint16_t decay;
    uint8_t sustain; // per cent
    uint16_t release;
    uint8_t vibrato; // cents
    uint8_t level;   // per cent
} Preset;

static const Preset PRESETS[] = {
    {0, WAVE_SOFT_PULSE, 0, 420, 0, 40, 0, 110},     // pianos
    {4, WAVE_SOFT_SQUARE, 0, 380, 0, 45, 0, 100},    // electric pianos
    {6, WAVE_SQUARE_2, 0, 260, 0, 25, 0, 85},        // harpsichord, clavinet
    {8, WAVE_SINE, 0, 300, 0, 160, 0, 110},          // celesta to vibraphone
    {12, WAVE_TRIANGLE, 0, 90, 0, 70, 0, 120},       // marimba, xylophone
    {14, WAVE_SOFT_SQUARE, 0, 480, 0, 200, 0, 90},   // bells, dulcimer
    {16, WAVE_SOFT_SQUARE, 0, 60, 80, 18, 0, 85},    // organs
    {20, WAVE_SQUARE_3, 30, 0, 100, 20, 0, 60},      // reed organ, accordions
    {24, WAVE_SOFT_SAW, 0, 300, 0, 40, 0, 105},      // guitars
    {28, WAVE_SOFT_PULSE, 0, 70, 0, 20, 0, 110},     // muted guitar
    {29, WAVE_SQUARE_5, 0, 500, 50, 25, 0, 75},      // driven guitars
    {32, WAVE_SOFT_SAW, 0, 300, 35, 20, 0, 130},     // basses
    {36, WAVE_SOFT_SQUARE, 0, 160, 50, 18, 0, 125},  // slap and synth basses
    {40, WAVE_SAW, 50, 0, 100, 45, 12, 65},          // violin to tremolo strings
    {45, WAVE_SOFT_PULSE, 0, 70, 0, 60, 0, 115},     // pizzicato
    {46, WAVE_TRIANGLE, 0, 320, 0, 160, 0, 110},     // harp, timpani
    {48, WAVE_SOFT_SAW, 90, 0, 100, 80, 6, 65},      // string ensembles
    {52, WAVE_TRIANGLE, 80, 0, 100, 70, 10, 80},     // voices
    {55, WAVE_SAW, 0, 100, 0, 70, 0, 110},           // orchestra hit
    {56, WAVE_SAW, 25, 120, 75, 25, 0, 90},          // brass
    {64, WAVE_SQUARE_5, 25, 150, 80, 22, 8, 70},     // saxophones
    {68, WAVE_SQUARE_3, 25, 0, 100, 22, 6, 60},      // double reeds
    {71, WAVE_SOFT_SQUARE, 25, 0, 100, 22, 0, 80},   // clarinet
    {72, WAVE_TRIANGLE, 35, 0, 100, 30, 10, 90},     // flutes
    {76, WAVE_SINE, 35, 0, 100, 30, 8, 90},          // bottle to ocarina
    {80, WAVE_SQUARE_8, 0, 120, 75, 22, 0, 85},      // square lead
    {81, WAVE_SAW, 0, 120, 75, 22, 0, 90},           // saw lead
    {82, WAVE_TRIANGLE, 0, 0, 100, 25, 0, 90},       // calliope, chiff
    {84, WAVE_SQUARE_4, 0, 120, 75, 25, 8, 80},      // other leads
    {88, WAVE_SOFT_SQUARE, 180, 0, 100, 130, 5, 60}, // pads
    {96, WAVE_TRIANGLE, 0, 400, 30, 130, 6, 90},     // synthesiser effects
    {104, WAVE_SQUARE_2, 0, 180, 0, 60, 0, 90},      // sitar to koto
    {108, WAVE_SINE, 0, 130, 0, 100, 0, 115},        // kalimba
    {109, WAVE_SQUARE_3, 25, 0, 100, 25, 6, 60},     // bagpipe, fiddle, shanai
    {112, WAVE_SINE, 0, 160, 0, 130, 0, 105},        // tinkle bell to steel drums
    {115, WAVE_TRIANGLE, 0, 45, 0, 45, 0, 120},      // woodblock and drums
    {119, WAVE_NOISE, 120, 300, 20, 80, 0, 40},      // reverse cymbal, sound effects
};

// Advances `state`, and returns a number from -1 to 1 that is the same on every machine.
static double white_noise(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state / (UINT32_MAX / 2.0) - 1;
}

static void add_step(Envelope *envelope, double value, Arena *arena) {
    LIST_PUSH(arena, &envelope->steps, (int16_t)lround(value));
    envelope->exit = (uint16_t)envelope->steps.count;
    envelope->loop = (uint16_t)(envelope->exit - 1);
}

static Instrument steady_instrument(Arena *arena) {
    Instrument instrument = {
        .level = 1, .top = HIGHEST_KEY * SONG_SEMITONE, .release = QUICK_RELEASE};
    add_step(&instrument.volume, PACK_UNITY, arena);
    add_step(&instrument.pitch, 0, arena);
    return instrument;
}

Instrument clip_instrument(AudioClip clip, uint8_t root, Arena *arena) {
    Instrument instrument = steady_instrument(arena);
    instrument.clip = clip;
    instrument.level = 2.5;
    instrument.root = (uint16_t)(root * SONG_SEMITONE);
    instrument.top = (uint16_t)((root + CLIP_HEADROOM) * SONG_SEMITONE);
    return instrument;
}

Instrument waveform_instrument(Waveform wave, Arena *arena) {
    if (wave == WAVE_NOISE) {
        int16_t *samples = ARENA_NEW(arena, int16_t, NOISE_SAMPLES);
        uint32_t state = 1;
        for (uint32_t i = 0; i < NOISE_SAMPLES; i++) {
            samples[i] = (int16_t)(white_noise(&state) * INT16_MAX);
        }
        const AudioClip clip = {.samples = samples, .count = NOISE_SAMPLES, .loops = true};
        Instrument noise = clip_instrument(clip, NOISE_ROOT, arena);
        noise.is_noise = true;
        noise.level = 1.3;
        noise.top = noise.root;
        noise.program = 122; // seashore
        return noise;
    }
    const WaveformSpec *spec = &WAVEFORMS[wave];
    const uint16_t depth = (uint16_t)(PACK_UNITY * spec->duty / (PACK_UNITY - spec->duty));
    Instrument tone = steady_instrument(arena);
    tone.shape = (PackWaveform){spec->rise, spec->fall, spec->duty, depth};
    tone.level = spec->level;
    tone.program = spec->program;
    return tone;
}

static double decay_per_step(uint16_t half_life) {
    return half_life ? exp2(-1000.0 / PACK_ENVELOPE_RATE / half_life) : 0;
}

static Envelope volume_envelope(const Preset *preset, Arena *arena) {
    Envelope envelope = {0};
    const uint32_t attack_steps =
        1U + (preset->attack * (uint32_t)PACK_ENVELOPE_RATE + 500U) / 1000U;
    for (uint32_t i = 1; i < attack_steps; i++) {
        add_step(&envelope, (double)PACK_UNITY * i / attack_steps, arena);
    }
    const double sustain = PACK_UNITY * preset->sustain / 100.0;
    double above = PACK_UNITY - sustain;
    while (above > 2) {
        add_step(&envelope, sustain + above, arena);
        above *= decay_per_step(preset->decay);
    }
    add_step(&envelope, sustain, arena);
    return envelope;
}

static Envelope vibrato_envelope(const Preset *preset, Arena *arena) {
    Envelope envelope = {0};
    const double depth = preset->vibrato * SONG_SEMITONE / 100.0;
    for (int32_t i = -VIBRATO_DELAY; i < VIBRATO_PERIOD; i++) {
        add_step(&envelope, i < 0 ? 0 : depth * sin(2 * M_PI * i / VIBRATO_PERIOD), arena);
    }
    envelope.loop = VIBRATO_DELAY;
    return envelope;
}

Instrument program_instrument(uint8_t program, Arena *arena) {
    const Preset *preset = &PRESETS[sizeof PRESETS / sizeof *PRESETS - 1];
    while (preset->first_program > program) {
        preset--;
    }
    Instrument instrument = waveform_instrument(preset->wave, arena);
    instrument.program = program;
    instrument.level *= preset->level / 100.0;
    instrument.release = (uint16_t)(PACK_UNITY * decay_per_step(preset->release));
    instrument.volume = volume_envelope(preset, arena);
    if (preset->vibrato) {
        instrument.pitch = vibrato_envelope(preset, arena);
    }
    return instrument;
}

// ---- Drums ----
//
// Each drum of General MIDI's kit is synthesized from a sine that drops in pitch, and from noise
// through a band-pass filter. The two decay at their own rates. Drums are kept short, because one
// occupies a voice for as long as it lasts.

enum {
    DRUM_HALF_LIVES = 5, // how long a drum lasts
    SWEEP_MS = 14,
    HI_HAT_CHOKE_GROUP = 1, // a choke group that is no drum's key
};

// Times are half-lives in milliseconds.
typedef struct {
    double sweep; // the starting pitch, as a multiple of the final pitch
    double tone;
    double tone_ms;
    double noise;
    double noise_ms;
    double overtone; // the level of an inharmonic partial, which makes it sound metallic
    double level;
} DrumTimbre;

static const DrumTimbre KICK = {3.6, 1, 38, 0.25, 3, 0, 3.0};
static const DrumTimbre SNARE = {1.5, 0.6, 20, 1, 32, 0, 2.5};
static const DrumTimbre CLAP = {1, 0, 1, 1, 24, 0, 2.2};
static const DrumTimbre TOM = {1.6, 1, 55, 0.15, 12, 0, 2.2};
static const DrumTimbre HAND_DRUM = {1.2, 1, 26, 0.2, 4, 0, 1.8};
static const DrumTimbre WOOD_BLOCK = {1, 1, 10, 0.3, 2, 0.3, 1.6};
static const DrumTimbre BELL = {1, 1, 40, 0.1, 3, 0.7, 1.2};
static const DrumTimbre HAT = {1, 0, 1, 1, 11, 0, 1.2};
static const DrumTimbre OPEN_HAT = {1, 0, 1, 1, 55, 0, 1.1};
static const DrumTimbre SHAKER = {1, 0, 1, 1, 20, 0, 0.9};
static const DrumTimbre CRASH = {1, 0.06, 90, 1, 150, 0.9, 1.5};
static const DrumTimbre RIDE = {1, 0.2, 80, 1, 70, 0.8, 0.9};
static const DrumTimbre WHISTLE = {1, 1, 50, 0.1, 50, 0, 0.7};

typedef struct {
    const DrumTimbre *timbre;
    uint16_t tone_hz;
    uint16_t noise_hz;
} Drum;

// By key, from FIRST_DRUM.
static const Drum DRUM_KIT[LAST_DRUM - FIRST_DRUM + 1] = {
    {&KICK, 50, 1500},         {&KICK, 58, 2000},         {&WOOD_BLOCK, 520, 2500},
    {&SNARE, 185, 3200},       {&CLAP, 0, 1400},          {&SNARE, 215, 4000},
    {&TOM, 82, 1000},          {&HAT, 0, 9000},           {&TOM, 98, 1100},
    {&HAT, 0, 7000},           {&TOM, 116, 1200},         {&OPEN_HAT, 0, 8500},
    {&TOM, 138, 1300},         {&TOM, 165, 1400},         {&CRASH, 2900, 6000},
    {&TOM, 196, 1500},         {&RIDE, 3300, 8500},       {&CRASH, 1900, 4000},
    {&BELL, 1750, 6000},       {&SHAKER, 0, 8000},        {&CRASH, 3700, 7500},
    {&BELL, 560, 2000},        {&CRASH, 2500, 5200},      {&OPEN_HAT, 0, 2500},
    {&RIDE, 3000, 7800},       {&HAND_DRUM, 400, 2500},   {&HAND_DRUM, 300, 2200},
    {&WOOD_BLOCK, 330, 1800},  {&HAND_DRUM, 290, 1800},   {&HAND_DRUM, 200, 1500},
    {&SNARE, 420, 3000},       {&SNARE, 300, 2400},       {&BELL, 900, 3000},
    {&BELL, 670, 2500},        {&SHAKER, 0, 7000},        {&SHAKER, 0, 9500},
    {&WHISTLE, 2400, 2400},    {&WHISTLE, 2000, 2000},    {&SHAKER, 0, 3000},
    {&OPEN_HAT, 0, 3000},      {&WOOD_BLOCK, 2400, 4000}, {&WOOD_BLOCK, 950, 2500},
    {&WOOD_BLOCK, 700, 2000},  {&HAND_DRUM, 620, 1200},   {&TOM, 380, 1000},
    {&WOOD_BLOCK, 4700, 8000}, {&BELL, 4700, 8000},
};

typedef struct {
    double gain; // this is a state-variable filter, which is stable up to half the sample rate
    double band;
    double low;
} BandPass;

static double band_pass(BandPass *filter, double input) {
    const double g = filter->gain;
    const double damping = 1.2;
    const double band = (filter->band + g * (input - filter->low)) / (1 + g * (g + damping));
    filter->low += 2 * g * band;
    filter->band = 2 * band - filter->band;
    return 2 * band;
}

static double decay_per_sample(double half_life_ms) {
    return exp2(-1000.0 / CLIP_RATE / half_life_ms);
}

// Fills `wave`, and returns its peak.
static double synthesize_drum(const Drum *drum, double *wave, uint32_t count) {
    const DrumTimbre *timbre = drum->timbre;
    const double fades[] = {decay_per_sample(timbre->tone_ms), decay_per_sample(timbre->noise_ms),
                            decay_per_sample(SWEEP_MS)};
    BandPass filter = {.gain = tan(M_PI * drum->noise_hz / CLIP_RATE)};
    uint32_t state = drum->noise_hz;
    double tone = timbre->tone;
    double noise = timbre->noise;
    double sweep = timbre->sweep - 1;
    double phase = 0;
    double peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double overtone = timbre->overtone > 0 ? timbre->overtone * sin(1.483 * phase) : 0;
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
    const Drum *drum = &DRUM_KIT[key - FIRST_DRUM];
    const double half_life_ms = fmax(drum->timbre->tone_ms, drum->timbre->noise_ms);
    const uint32_t count = (uint32_t)(DRUM_HALF_LIVES * half_life_ms * CLIP_RATE / 1000);
    double *wave = ARENA_NEW(arena, double, count);
    const double peak = synthesize_drum(drum, wave, count);
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = (int16_t)(wave[i] / peak * INT16_MAX);
    }
    Instrument instrument =
        clip_instrument((AudioClip){.samples = samples, .count = count}, key, arena);
    instrument.level = drum->timbre->level;
    instrument.top = instrument.root;
    instrument.drum = key;
    instrument.choke_group =
        drum->timbre == &HAT || drum->timbre == &OPEN_HAT ? HI_HAT_CHOKE_GROUP : key;
    return instrument;
}
