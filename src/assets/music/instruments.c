// General MIDI's programs are played by a few dozen patches, each a wave with an envelope in the
// manner of the real instrument. They aim to sound well together, not to deceive.
#include "src/assets/music/instruments.h"

#include <math.h>

enum {
    NOISE_SAMPLES = 16384,
    NOISE_ROOT = 84,     // C-6. Lower keys hold each value for longer.
    CLIP_HEADROOM = 36,  // semitones that make PACK_MOST_SPEED
    QUICK_RELEASE = 110, // all but silent in a twentieth of a second
    VIBRATO_DELAY = 18,  // steps
    VIBRATO_PERIOD = 12,
};

typedef struct {
    uint16_t rise; // as in PackShape
    uint16_t fall;
    uint16_t duty;
    uint8_t program;
    double level; // makes the waves about as loud as each other
} WaveForm;

static const WaveForm WAVE_FORMS[WAVE_NOISE] = {
    [WAVE_SQUARE_1] = {0, 0, 16, 80, 1.7},       [WAVE_SQUARE_2] = {0, 0, 32, 80, 1.6},
    [WAVE_SQUARE_3] = {0, 0, 48, 80, 1.5},       [WAVE_SQUARE_4] = {0, 0, 64, 80, 1.4},
    [WAVE_SQUARE_5] = {0, 0, 80, 80, 1.3},       [WAVE_SQUARE_6] = {0, 0, 96, 80, 1.2},
    [WAVE_SQUARE_7] = {0, 0, 112, 80, 1.1},      [WAVE_SQUARE_8] = {0, 0, 128, 80, 1.0},
    [WAVE_TRIANGLE] = {128, 128, 128, 82, 1.8},  [WAVE_SAW] = {256, 0, 128, 81, 1.5},
    [WAVE_SINE] = {85, 85, 128, 79, 1.4}, // ramps of a third leave out the third harmonic
    [WAVE_SOFT_SQUARE] = {32, 32, 128, 71, 1.1}, [WAVE_SOFT_SAW] = {224, 32, 128, 48, 1.7},
    [WAVE_SOFT_PULSE] = {72, 24, 72, 0, 1.8},
};

// Times are in milliseconds, and those of fading are half-lives.
typedef struct {
    uint8_t first_program;
    uint8_t wave;
    uint16_t attack;
    uint16_t decay;
    uint8_t sustain; // per cent
    uint16_t release;
    uint8_t vibrato; // cents
    uint8_t level;   // per cent
} Patch;

static const Patch PATCHES[] = {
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

double white_noise(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state / (UINT32_MAX / 2.0) - 1;
}

static Clip noise_clip(Arena *arena) {
    int16_t *samples = ARENA_NEW(arena, int16_t, NOISE_SAMPLES);
    uint32_t state = 1;
    for (uint32_t i = 0; i < NOISE_SAMPLES; i++) {
        samples[i] = (int16_t)(white_noise(&state) * INT16_MAX);
    }
    return (Clip){.samples = samples, .count = NOISE_SAMPLES, .loops = true};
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

Instrument clip_instrument(Clip clip, uint8_t root, Arena *arena) {
    Instrument instrument = steady_instrument(arena);
    instrument.clip = clip;
    instrument.level = 2.5;
    instrument.root = (uint16_t)(root * SONG_SEMITONE);
    instrument.top = (uint16_t)((root + CLIP_HEADROOM) * SONG_SEMITONE);
    return instrument;
}

Instrument plain_instrument(Wave wave, Arena *arena) {
    if (wave == WAVE_NOISE) {
        Instrument noise = clip_instrument(noise_clip(arena), NOISE_ROOT, arena);
        noise.is_noise = true;
        noise.level = 1.3;
        noise.top = noise.root;
        noise.program = 122; // seashore
        return noise;
    }
    const WaveForm *form = &WAVE_FORMS[wave];
    const uint16_t depth = (uint16_t)(PACK_UNITY * form->duty / (PACK_UNITY - form->duty));
    Instrument tone = steady_instrument(arena);
    tone.shape = (PackShape){form->rise, form->fall, form->duty, depth};
    tone.level = form->level;
    tone.program = form->program;
    return tone;
}

static double left_after_step(uint16_t half_life) {
    return half_life ? exp2(-1000.0 / PACK_STEP_RATE / half_life) : 0;
}

static Envelope volume_of(const Patch *patch, Arena *arena) {
    Envelope envelope = {0};
    const uint32_t attack_steps = 1U + (patch->attack * (uint32_t)PACK_STEP_RATE + 500U) / 1000U;
    for (uint32_t i = 1; i < attack_steps; i++) {
        add_step(&envelope, (double)PACK_UNITY * i / attack_steps, arena);
    }
    const double sustain = PACK_UNITY * patch->sustain / 100.0;
    double above = PACK_UNITY - sustain;
    while (above > 2) {
        add_step(&envelope, sustain + above, arena);
        above *= left_after_step(patch->decay);
    }
    add_step(&envelope, sustain, arena);
    return envelope;
}

static Envelope vibrato_of(const Patch *patch, Arena *arena) {
    Envelope envelope = {0};
    const double depth = patch->vibrato * SONG_SEMITONE / 100.0;
    for (int32_t i = -VIBRATO_DELAY; i < VIBRATO_PERIOD; i++) {
        add_step(&envelope, i < 0 ? 0 : depth * sin(2 * M_PI * i / VIBRATO_PERIOD), arena);
    }
    envelope.loop = VIBRATO_DELAY;
    return envelope;
}

Instrument program_instrument(uint8_t program, Arena *arena) {
    const Patch *patch = &PATCHES[sizeof PATCHES / sizeof *PATCHES - 1];
    while (patch->first_program > program) {
        patch--;
    }
    Instrument instrument = plain_instrument(patch->wave, arena);
    instrument.program = program;
    instrument.level *= patch->level / 100.0;
    instrument.release = (uint16_t)(PACK_UNITY * left_after_step(patch->release));
    instrument.volume = volume_of(patch, arena);
    if (patch->vibrato) {
        instrument.pitch = vibrato_of(patch, arena);
    }
    return instrument;
}
