// Chooses the synthesizer's parameters from a seed. The seed's last digit picks one of ten presets,
// and all but its last two digits seed the random numbers. A preset is data: a list of steps, some
// of which branch. The ranges and the order of the random draws are PuzzleScript's, including draws
// that decide nothing. Otherwise the same seed would give a different sound.
#include "src/assets/sound/synth.h"

#include <inttypes.h>
#include <stdio.h>

#include "runtime/rules/rng.h"

typedef enum {
    STEP_END,
    STEP_SET,
    STEP_DRAW,
    STEP_SHAPE,
    STEP_BRANCH,
    STEP_IF_SHAPE,
    STEP_CALL,
} PresetStepKind;

typedef struct PresetStep PresetStep;
struct PresetStep {
    PresetStepKind kind;
    SynthParam param;
    double from;
    double to;
    uint32_t power;
    SynthWaveform shapes[SHAPE_COUNT];
    const PresetStep *then;
    const PresetStep *otherwise;
    void (*call)(double *params, Rng *rng);
};

// clang-format off
#define END {.kind = STEP_END}
#define STEPS(...) ((const PresetStep[]){__VA_ARGS__, END})
#define SET(name, value) {STEP_SET, PARAM_##name, .from = (value)}
// A uniform random number between two values, raised to a power.
#define CURVE(name, a, b, n) {STEP_DRAW, PARAM_##name, .from = (a), .to = (b), .power = (n)}
#define DRAW(name, a, b) CURVE(name, a, b, 1)
#define NEAR(name, centre) DRAW(name, (centre) - 0.1, (centre) + 0.1)
#define DISCARD_DRAW DRAW(UNUSED, 0, 1)
// Picks one of six waveforms at random.
#define SHAPE(...) {STEP_SHAPE, .shapes = {__VA_ARGS__}}
#define ANY_SHAPE SHAPE(SQUARE, SAW, SINE, NOISE, TRIANGLE, BREAKER)
#define ANY_TONE SHAPE(SQUARE, SAW, SINE, SQUARE, TRIANGLE, BREAKER)
// These branch on whether a draw between 0 and 1 is below `odds`.
#define EITHER(odds, below, above) {STEP_BRANCH, .to = (odds), .then = (below), .otherwise = (above)}
#define BELOW(odds, ...) EITHER(odds, STEPS(__VA_ARGS__), NULL)
#define ABOVE(odds, ...) EITHER(odds, NULL, STEPS(__VA_ARGS__))
#define IF_SHAPE(shape, ...) {STEP_IF_SHAPE, .shapes = {shape}, .then = STEPS(__VA_ARGS__)}
#define CALL(function) {STEP_CALL, .call = (function)}
// clang-format on

static double draw_between(Rng *rng, double from, double to) {
    return from + (to - from) * ((double)rng_fraction(rng) / (double)RNG_FRACTION_ONE);
}

static void choose_leap_ratio(double *params, Rng *rng) {
    const uint32_t numerator = (rng_below(rng, 7) | 1) + 1;
    const uint32_t excess = (rng_below(rng, 7) | 1) + 2;
    params[PARAM_LEAP] = (double)numerator / (numerator + excess);
}

static void choose_lowest_pitch(double *params, Rng *rng) {
    const double lowest = params[PARAM_PITCH] - draw_between(rng, 0.2, 0.8);
    params[PARAM_LOWEST_PITCH] = lowest < 0.2 ? 0.2 : lowest;
}

static void choose_central_pitch(double *params, Rng *rng) {
    const double offset = draw_between(rng, -1, 1);
    params[PARAM_PITCH] = 0.5 + offset * offset * offset;
}

static void choose_audible_slide(double *params, Rng *rng) {
    const double root = draw_between(rng, -1, 1);
    const double slide = root * root * root * root * root;
    const double pitch = params[PARAM_PITCH];
    const bool becomes_inaudible = (pitch > 0.7 && slide > 0.2) || (pitch < 0.2 && slide < -0.05);
    params[PARAM_SLIDE] = becomes_inaudible ? -slide : slide;
}

static void lengthen_if_brief(double *params, Rng *rng) {
    if (params[PARAM_ATTACK] + params[PARAM_SUSTAIN] + params[PARAM_DECAY] < 0.2) {
        params[PARAM_SUSTAIN] += draw_between(rng, 0.2, 0.5);
        params[PARAM_DECAY] += draw_between(rng, 0.2, 0.5);
    }
}

static void choose_low_pass(double *params, Rng *rng) {
    const double closing = draw_between(rng, 0, 1);
    const double root = draw_between(rng, -1, 1);
    const double sweep = root * root * root;
    params[PARAM_LOW_PASS] = 1 - closing * closing * closing;
    params[PARAM_LOW_PASS_SWEEP] = params[PARAM_LOW_PASS] < 0.1 && sweep < -0.05 ? -sweep : sweep;
}

// clang-format off
#define ANY_FILTERS \
    DRAW(RESONANCE, -1, 1), CALL(choose_low_pass), \
    CURVE(HIGH_PASS, 0, 1, 5), CURVE(HIGH_PASS_SWEEP, -1, 1, 5)
#define FALLING_ECHO DRAW(ECHO, -0.3, 0.6), DRAW(ECHO_SWEEP, 0, -0.3)
#define ANY_LEAP DRAW(LEAP_SPEED, 0.6, 0.9), DRAW(LEAP, 0.8, -0.8)
#define MAYBE_VIBRATO ABOVE(0.5, DRAW(VIBRATO, 0, 0.7), DRAW(VIBRATO_SPEED, 0, 0.6))
#define MAYBE_HIGH_PASS ABOVE(0.5, DRAW(HIGH_PASS, 0, 0.3))

static const PresetStep COIN[] = {
    ANY_TONE, DRAW(PITCH, 0.4, 0.9),
    DRAW(SUSTAIN, 0, 0.1), DRAW(DECAY, 0.1, 0.5), DRAW(PUNCH, 0.3, 0.6),
    ABOVE(0.5, DRAW(LEAP_SPEED, 0.5, 0.7), CALL(choose_leap_ratio)), END};

static const PresetStep LASER[] = {
    ABOVE(2 / 3.0, ABOVE(0.5, DISCARD_DRAW)), ANY_TONE,
    DRAW(PITCH, 0.5, 1), CALL(choose_lowest_pitch), DRAW(SLIDE, -0.15, -0.35),
    BELOW(1 / 3.0, DRAW(PITCH, 0.3, 0.9), DRAW(LOWEST_PITCH, 0, 0.1), DRAW(SLIDE, -0.35, -0.65)),
    EITHER(0.5, STEPS(DRAW(DUTY, 0.4, 0.9), DRAW(DUTY_SWEEP, 0, -0.7)),
                STEPS(DRAW(DUTY, 0, 0.5), DRAW(DUTY_SWEEP, 0, 0.2))),
    DRAW(SUSTAIN, 0.1, 0.3), DRAW(DECAY, 0, 0.4), ABOVE(0.5, DRAW(PUNCH, 0, 0.3)),
    BELOW(1 / 3.0, DRAW(ECHO, 0, 0.2), DRAW(ECHO_SWEEP, 0, -0.2)), MAYBE_HIGH_PASS, END};

static const PresetStep EXPLOSION[] = {
    EITHER(0.5, STEPS(CURVE(PITCH, 0.2, 0.9, 2), DRAW(SLIDE, -0.2, -0.4)),
                STEPS(CURVE(PITCH, 0.1, 0.5, 2), DRAW(SLIDE, -0.1, 0.3))),
    BELOW(0.2, SET(SLIDE, 0)), BELOW(1 / 3.0, DRAW(REPEAT_SPEED, 0.3, 0.8)),
    DRAW(SUSTAIN, 0.1, 0.4), DRAW(DECAY, 0, 0.5), BELOW(0.5, FALLING_ECHO), DRAW(PUNCH, 0.2, 0.8),
    MAYBE_VIBRATO, BELOW(1 / 3.0, ANY_LEAP), END};

static const PresetStep POWER_UP[] = {
    BELOW(0.5, DRAW(DUTY, 0, 0.6)), ANY_TONE,
    EITHER(0.5, STEPS(DRAW(PITCH, 0.2, 0.5), DRAW(SLIDE, 0.05, 0.25), MAYBE_VIBRATO),
                STEPS(DRAW(PITCH, 0.2, 0.5), DRAW(SLIDE, 0.1, 0.5), DRAW(REPEAT_SPEED, 0.4, 0.8))),
    DRAW(SUSTAIN, 0, 0.4), DRAW(DECAY, 0.1, 0.5), END};

static const PresetStep HIT[] = {
    BELOW(1 / 3.0, DRAW(DUTY, 0, 0.6)), ANY_SHAPE, DRAW(PITCH, 0.2, 0.8), DRAW(SLIDE, -0.3, -0.7),
    DRAW(SUSTAIN, 0, 0.1), DRAW(DECAY, 0.1, 0.3), MAYBE_HIGH_PASS, END};

static const PresetStep JUMP[] = {
    ANY_TONE, DRAW(DUTY, 0, 0.6), DRAW(PITCH, 0.3, 0.6), DRAW(SLIDE, 0.1, 0.3),
    DRAW(SUSTAIN, 0.1, 0.4), DRAW(DECAY, 0.1, 0.3), MAYBE_HIGH_PASS, ABOVE(0.5, DRAW(LOW_PASS, 1, 0.4)),
    END};

static const PresetStep BLIP[] = {
    DISCARD_DRAW, ANY_SHAPE, IF_SHAPE(NOISE, SHAPE(SQUARE, SQUARE, SQUARE, SAW, SAW, SAW)),
    IF_SHAPE(SQUARE, DRAW(DUTY, 0, 0.6)), DRAW(PITCH, 0.2, 0.6),
    DRAW(SUSTAIN, 0.1, 0.2), DRAW(DECAY, 0, 0.2), SET(HIGH_PASS, 0.1), END};

static const PresetStep PUSH[] = {
    SHAPE(NOISE, SAW, NOISE, NOISE, TRIANGLE, BREAKER),
    DRAW(PITCH, 0.1, 0.5), DRAW(SLIDE, 0.05, 0.25),
    DRAW(ATTACK, 0.01, 0.1), DRAW(SUSTAIN, 0.01, 0.1), DRAW(DECAY, 0.01, 0.1),
    DRAW(REPEAT_SPEED, 0.3, 0.8), FALLING_ECHO, ANY_LEAP, END};

static const PresetStep ANYTHING[] = {
    ANY_SHAPE, CURVE(PITCH, -1, 1, 2), ABOVE(0.5, CALL(choose_central_pitch)),
    CALL(choose_audible_slide), CURVE(SLIDE_SWEEP, -1, 1, 3),
    DRAW(DUTY, -1, 1), CURVE(DUTY_SWEEP, -1, 1, 3),
    CURVE(VIBRATO, -1, 1, 3), DRAW(VIBRATO_SPEED, -1, 1),
    CURVE(ATTACK, -1, 1, 3), CURVE(SUSTAIN, -1, 1, 2), DRAW(DECAY, -1, 1), CURVE(PUNCH, 0, 0.8, 2),
    CALL(lengthen_if_brief), ANY_FILTERS, CURVE(ECHO, -1, 1, 3), CURVE(ECHO_SWEEP, -1, 1, 3),
    DRAW(REPEAT_SPEED, -1, 1), DRAW(LEAP_SPEED, -1, 1), DRAW(LEAP, -1, 1), END};

// Five of the six birds are variations on a fixed sound, and two of those share most of theirs.
#define TRILL_OPENING \
    ANY_TONE, NEAR(ATTACK, 0.4304400933), NEAR(SUSTAIN, 0.1573934603), NEAR(PUNCH, 0.0044882017), \
    NEAR(DECAY, 0.0747807553), NEAR(PITCH, 0.9865265720), NEAR(LOWEST_PITCH, 0), \
    NEAR(SLIDE, -0.2995018224)
#define TRILL_VIBRATO NEAR(VIBRATO, -0.2202799498), NEAR(VIBRATO_SPEED, 0.8084998703)
#define TRILL_CLOSE(repeat_speed) \
    NEAR(DUTY, -0.9031808754), NEAR(DUTY_SWEEP, -0.8128700000), NEAR(REPEAT_SPEED, repeat_speed), \
    NEAR(ECHO, -0.9424902314), NEAR(ECHO_SWEEP, -0.1055482222), NEAR(LOW_PASS, 0.9989765718), \
    NEAR(LOW_PASS_SWEEP, -0.2505172063), NEAR(RESONANCE, 0.3277787151), \
    NEAR(HIGH_PASS, 0.0023548751), NEAR(HIGH_PASS_SWEEP, -0.0023756732)

static const PresetStep SLOW_TRILL[] = {
    TRILL_OPENING, BELOW(0.5, DRAW(SLIDE, 0.1, 0.25)),
    DRAW(SLIDE_SWEEP, -0.0454013918, 0.0545986082), TRILL_VIBRATO, TRILL_CLOSE(0.6014860189), END};

static const PresetStep FAST_TRILL[] = {
    TRILL_OPENING, NEAR(SLIDE_SWEEP, 0.0045986082), TRILL_VIBRATO,
    NEAR(LEAP, -0.4641045921), NEAR(LEAP_SPEED, -0.1095536125), TRILL_CLOSE(0.7014860189), END};

static const PresetStep WHISTLE[] = {
    ANY_TONE, NEAR(ATTACK, 0.5277795947), NEAR(SUSTAIN, 0.1824373357), NEAR(PUNCH, -0.0201597545),
    NEAR(DECAY, 0.1561353422), NEAR(PITCH, 0.9028855607), SET(LOWEST_PITCH, -0.0088427878),
    SET(SLIDE, -0.1), SET(SLIDE_SWEEP, -0.0128912415),
    NEAR(VIBRATO, -0.1792313614), NEAR(VIBRATO_SPEED, 0.9082633856),
    NEAR(LEAP, 0.4169015336), NEAR(LEAP_SPEED, 0.0010766233),
    NEAR(DUTY, -0.8735363011), NEAR(DUTY_SWEEP, -0.7397985367), NEAR(REPEAT_SPEED, 0.0591789344),
    NEAR(ECHO, -0.9961184223), NEAR(ECHO_SWEEP, -0.0823476940), NEAR(LOW_PASS, 0.9412475116),
    NEAR(LOW_PASS_SWEEP, -0.1826135893), NEAR(RESONANCE, 0.2454143811),
    NEAR(HIGH_PASS, -0.0183194028), NEAR(HIGH_PASS_SWEEP, -0.0385738363), END};

static const PresetStep PEEP[] = {
    NEAR(LEAP, -0.3569711803), NEAR(LEAP_SPEED, 0.3581140691), NEAR(PITCH, 1.3260897696),
    NEAR(DUTY, -0.3098490044), NEAR(DUTY_SWEEP, -0.0014374759), NEAR(ATTACK, 0.3160357836),
    NEAR(DECAY, 0.1), NEAR(PUNCH, 0.2432311402), NEAR(SUSTAIN, 0.4),
    NEAR(SLIDE_SWEEP, 0.2866475886), NEAR(LOWEST_PITCH, 0), NEAR(SLIDE, -0.1095635237),
    NEAR(HIGH_PASS, 0.2077271802), NEAR(HIGH_PASS_SWEEP, 0.1564090637),
    NEAR(LOW_PASS, 0.6021372771), NEAR(LOW_PASS_SWEEP, 0.2401622714),
    NEAR(RESONANCE, -0.0878738382), NEAR(ECHO, -0.3815976862), NEAR(ECHO_SWEEP, -0.0002481688),
    NEAR(REPEAT_SPEED, 0.0781211281), NEAR(VIBRATO_SPEED, -0.1364884858),
    NEAR(VIBRATO, 0.0018874159), END};

static const PresetStep WARBLE[] = {
    NEAR(LEAP, 0.2697849293), NEAR(LEAP_SPEED, -0.3131172258), NEAR(PITCH, 0.8090588299),
    NEAR(DUTY, -0.6210022921), NEAR(DUTY_SWEEP, -0.0004344181), NEAR(ATTACK, 0.0043218772),
    NEAR(DECAY, 0.1), NEAR(PUNCH, 0.0617377815), NEAR(SUSTAIN, 0.4987252565),
    NEAR(SLIDE_SWEEP, 0.3170034031), NEAR(LOWEST_PITCH, 0), NEAR(SLIDE, -0.1633803913),
    NEAR(HIGH_PASS, 0.4709005021), NEAR(HIGH_PASS_SWEEP, 0.6924667291),
    NEAR(LOW_PASS, 0.8351398631), NEAR(LOW_PASS_SWEEP, 0.3661655719),
    NEAR(RESONANCE, -0.0868577711), NEAR(ECHO, -0.0360845716), NEAR(ECHO_SWEEP, -0.0148064451),
    NEAR(REPEAT_SPEED, -0.8094368476), NEAR(VIBRATO_SPEED, 0.4496665457),
    NEAR(VIBRATO, 0.2341376252), END};

static const PresetStep CHIRP[] = {
    SHAPE(SQUARE, SINE, SINE, SINE, TRIANGLE, BREAKER),
    DRAW(PITCH, 0.85, 1), DRAW(SLIDE, 0.3, 0.45),
    DRAW(ATTACK, 0, 0.09), DRAW(SUSTAIN, 0.2, 0.5), DRAW(DECAY, 0, 0.1),
    DRAW(DUTY, -1, 1), CURVE(DUTY_SWEEP, -1, 1, 3), DRAW(REPEAT_SPEED, 0.5, 0.6), FALLING_ECHO,
    DRAW(LEAP_SPEED, 0.4, 1), DRAW(LEAP, 0.8, 0.9), ANY_FILTERS, END};

static const PresetStep BIRD[] = {
    EITHER(0.1, SLOW_TRILL, STEPS(
    EITHER(0.1, WHISTLE, STEPS(
    EITHER(0.1, FAST_TRILL, STEPS(
    EITHER(0.2, CHIRP, STEPS(ANY_TONE, EITHER(0.5, PEEP, WARBLE))))))))), END};
// clang-format on

static void run_steps(const PresetStep *steps, double *params, Rng *rng) {
    for (const PresetStep *step = steps; step && step->kind != STEP_END; step++) {
        switch (step->kind) {
        case STEP_SET:
            params[step->param] = step->from;
            break;
        case STEP_DRAW: {
            const double root = draw_between(rng, step->from, step->to);
            params[step->param] = 1;
            for (uint32_t i = 0; i < step->power; i++) {
                params[step->param] *= root;
            }
            break;
        }
        case STEP_SHAPE:
            params[PARAM_SHAPE] = step->shapes[rng_below(rng, SHAPE_COUNT)];
            break;
        case STEP_BRANCH:
            run_steps(draw_between(rng, 0, 1) < step->to ? step->then : step->otherwise, params,
                      rng);
            break;
        case STEP_IF_SHAPE:
            run_steps((SynthWaveform)params[PARAM_SHAPE] == step->shapes[0] ? step->then : NULL,
                      params, rng);
            break;
        default:
            step->call(params, rng);
        }
    }
}

void synth_params_from_seed(uint64_t seed, double params[PARAM_COUNT]) {
    static const PresetStep *const PRESETS[] = {COIN, LASER, EXPLOSION, POWER_UP, HIT,
                                                JUMP, BLIP,  PUSH,      ANYTHING, BIRD};
    // PuzzleScript divides in floating point, and keeps 32 bits with their sign.
    char key[sizeof "-2147483648"];
    snprintf(key, sizeof key, "%" PRId32, (int32_t)(uint32_t)(uint64_t)((double)seed / 100));
    Rng rng;
    rng_seed(&rng, key);
    params[PARAM_LOW_PASS] = 1;
    run_steps(PRESETS[seed % 10], params, &rng);
}
