// A seed's last digit picks one of ten recipes, and all but its last two digits seed the draws. A
// recipe is data: a list of steps, some of which branch. Its ranges and the order of its draws are
// PuzzleScript's, down to draws that decide nothing, or the same seed would give another sound.
#include "src/assets/sound/knobs.h"

#include <inttypes.h>
#include <stdio.h>

#include "runtime/rules/chance.h"

typedef enum {
    STEP_END,
    STEP_SET,
    STEP_DRAW,
    STEP_SHAPE,
    STEP_ODDS,
    STEP_IF_SHAPE,
    STEP_CALL,
} StepKind;

typedef struct Step Step;
struct Step {
    StepKind kind;
    Knob knob;
    double from;
    double to;
    uint32_t power;
    Shape shapes[SHAPE_COUNT];
    const Step *then;
    const Step *otherwise;
    void (*call)(double *knobs, Chance *chance);
};

// clang-format off
#define END {.kind = STEP_END}
#define STEPS(...) ((const Step[]){__VA_ARGS__, END})
#define SET(name, value) {STEP_SET, KNOB_##name, .from = (value)}
// An even draw between two values, raised to a power.
#define CURVE(name, a, b, n) {STEP_DRAW, KNOB_##name, .from = (a), .to = (b), .power = (n)}
#define DRAW(name, a, b) CURVE(name, a, b, 1)
#define NEAR(name, centre) DRAW(name, (centre) - 0.1, (centre) + 0.1)
#define WASTE DRAW(UNUSED, 0, 1)
// One of six.
#define SHAPE(...) {STEP_SHAPE, .shapes = {__VA_ARGS__}}
#define ANY_SHAPE SHAPE(SQUARE, SAW, SINE, NOISE, TRIANGLE, BREAKER)
#define ANY_TONE SHAPE(SQUARE, SAW, SINE, SQUARE, TRIANGLE, BREAKER)
// These branch on whether a draw between 0 and 1 is below `odds`.
#define EITHER(odds, below, above) {STEP_ODDS, .to = (odds), .then = (below), .otherwise = (above)}
#define BELOW(odds, ...) EITHER(odds, STEPS(__VA_ARGS__), NULL)
#define ABOVE(odds, ...) EITHER(odds, NULL, STEPS(__VA_ARGS__))
#define IF_SHAPE(shape, ...) {STEP_IF_SHAPE, .shapes = {shape}, .then = STEPS(__VA_ARGS__)}
#define CALL(function) {STEP_CALL, .call = (function)}
// clang-format on

static double draw(Chance *chance, double from, double to) {
    return from + (to - from) * ((double)chance_fraction(chance) / (double)CHANCE_ONE);
}

static void leap_by_a_ratio(double *knobs, Chance *chance) {
    const uint32_t numerator = (chance_below(chance, 7) | 1) + 1;
    const uint32_t excess = (chance_below(chance, 7) | 1) + 2;
    knobs[KNOB_LEAP] = (double)numerator / (numerator + excess);
}

static void floor_below_pitch(double *knobs, Chance *chance) {
    const double lowest = knobs[KNOB_PITCH] - draw(chance, 0.2, 0.8);
    knobs[KNOB_LOWEST_PITCH] = lowest < 0.2 ? 0.2 : lowest;
}

static void centre_pitch(double *knobs, Chance *chance) {
    const double offset = draw(chance, -1, 1);
    knobs[KNOB_PITCH] = 0.5 + offset * offset * offset;
}

static void slide_into_hearing(double *knobs, Chance *chance) {
    const double root = draw(chance, -1, 1);
    const double slide = root * root * root * root * root;
    const double pitch = knobs[KNOB_PITCH];
    const bool leaves = (pitch > 0.7 && slide > 0.2) || (pitch < 0.2 && slide < -0.05);
    knobs[KNOB_SLIDE] = leaves ? -slide : slide;
}

static void lengthen_if_brief(double *knobs, Chance *chance) {
    if (knobs[KNOB_ATTACK] + knobs[KNOB_SUSTAIN] + knobs[KNOB_DECAY] < 0.2) {
        knobs[KNOB_SUSTAIN] += draw(chance, 0.2, 0.5);
        knobs[KNOB_DECAY] += draw(chance, 0.2, 0.5);
    }
}

static void open_low_pass(double *knobs, Chance *chance) {
    const double closing = draw(chance, 0, 1);
    const double root = draw(chance, -1, 1);
    const double sweep = root * root * root;
    knobs[KNOB_LOW_PASS] = 1 - closing * closing * closing;
    knobs[KNOB_LOW_PASS_SWEEP] = knobs[KNOB_LOW_PASS] < 0.1 && sweep < -0.05 ? -sweep : sweep;
}

// clang-format off
#define ANY_FILTERS \
    DRAW(RESONANCE, -1, 1), CALL(open_low_pass), \
    CURVE(HIGH_PASS, 0, 1, 5), CURVE(HIGH_PASS_SWEEP, -1, 1, 5)
#define FALLING_ECHO DRAW(ECHO, -0.3, 0.6), DRAW(ECHO_SWEEP, 0, -0.3)
#define ANY_LEAP DRAW(LEAP_SPEED, 0.6, 0.9), DRAW(LEAP, 0.8, -0.8)
#define MAYBE_VIBRATO ABOVE(0.5, DRAW(VIBRATO, 0, 0.7), DRAW(VIBRATO_SPEED, 0, 0.6))
#define MAYBE_THIN ABOVE(0.5, DRAW(HIGH_PASS, 0, 0.3))

static const Step COIN[] = {
    ANY_TONE, DRAW(PITCH, 0.4, 0.9),
    DRAW(SUSTAIN, 0, 0.1), DRAW(DECAY, 0.1, 0.5), DRAW(PUNCH, 0.3, 0.6),
    ABOVE(0.5, DRAW(LEAP_SPEED, 0.5, 0.7), CALL(leap_by_a_ratio)), END};

static const Step LASER[] = {
    ABOVE(2 / 3.0, ABOVE(0.5, WASTE)), ANY_TONE,
    DRAW(PITCH, 0.5, 1), CALL(floor_below_pitch), DRAW(SLIDE, -0.15, -0.35),
    BELOW(1 / 3.0, DRAW(PITCH, 0.3, 0.9), DRAW(LOWEST_PITCH, 0, 0.1), DRAW(SLIDE, -0.35, -0.65)),
    EITHER(0.5, STEPS(DRAW(DUTY, 0.4, 0.9), DRAW(DUTY_SWEEP, 0, -0.7)),
                STEPS(DRAW(DUTY, 0, 0.5), DRAW(DUTY_SWEEP, 0, 0.2))),
    DRAW(SUSTAIN, 0.1, 0.3), DRAW(DECAY, 0, 0.4), ABOVE(0.5, DRAW(PUNCH, 0, 0.3)),
    BELOW(1 / 3.0, DRAW(ECHO, 0, 0.2), DRAW(ECHO_SWEEP, 0, -0.2)), MAYBE_THIN, END};

static const Step EXPLOSION[] = {
    EITHER(0.5, STEPS(CURVE(PITCH, 0.2, 0.9, 2), DRAW(SLIDE, -0.2, -0.4)),
                STEPS(CURVE(PITCH, 0.1, 0.5, 2), DRAW(SLIDE, -0.1, 0.3))),
    BELOW(0.2, SET(SLIDE, 0)), BELOW(1 / 3.0, DRAW(REPEAT_SPEED, 0.3, 0.8)),
    DRAW(SUSTAIN, 0.1, 0.4), DRAW(DECAY, 0, 0.5), BELOW(0.5, FALLING_ECHO), DRAW(PUNCH, 0.2, 0.8),
    MAYBE_VIBRATO, BELOW(1 / 3.0, ANY_LEAP), END};

static const Step POWER_UP[] = {
    BELOW(0.5, DRAW(DUTY, 0, 0.6)), ANY_TONE,
    EITHER(0.5, STEPS(DRAW(PITCH, 0.2, 0.5), DRAW(SLIDE, 0.05, 0.25), MAYBE_VIBRATO),
                STEPS(DRAW(PITCH, 0.2, 0.5), DRAW(SLIDE, 0.1, 0.5), DRAW(REPEAT_SPEED, 0.4, 0.8))),
    DRAW(SUSTAIN, 0, 0.4), DRAW(DECAY, 0.1, 0.5), END};

static const Step HIT[] = {
    BELOW(1 / 3.0, DRAW(DUTY, 0, 0.6)), ANY_SHAPE, DRAW(PITCH, 0.2, 0.8), DRAW(SLIDE, -0.3, -0.7),
    DRAW(SUSTAIN, 0, 0.1), DRAW(DECAY, 0.1, 0.3), MAYBE_THIN, END};

static const Step JUMP[] = {
    ANY_TONE, DRAW(DUTY, 0, 0.6), DRAW(PITCH, 0.3, 0.6), DRAW(SLIDE, 0.1, 0.3),
    DRAW(SUSTAIN, 0.1, 0.4), DRAW(DECAY, 0.1, 0.3), MAYBE_THIN, ABOVE(0.5, DRAW(LOW_PASS, 1, 0.4)),
    END};

static const Step BLIP[] = {
    WASTE, ANY_SHAPE, IF_SHAPE(NOISE, SHAPE(SQUARE, SQUARE, SQUARE, SAW, SAW, SAW)),
    IF_SHAPE(SQUARE, DRAW(DUTY, 0, 0.6)), DRAW(PITCH, 0.2, 0.6),
    DRAW(SUSTAIN, 0.1, 0.2), DRAW(DECAY, 0, 0.2), SET(HIGH_PASS, 0.1), END};

static const Step PUSH[] = {
    SHAPE(NOISE, SAW, NOISE, NOISE, TRIANGLE, BREAKER),
    DRAW(PITCH, 0.1, 0.5), DRAW(SLIDE, 0.05, 0.25),
    DRAW(ATTACK, 0.01, 0.1), DRAW(SUSTAIN, 0.01, 0.1), DRAW(DECAY, 0.01, 0.1),
    DRAW(REPEAT_SPEED, 0.3, 0.8), FALLING_ECHO, ANY_LEAP, END};

static const Step ANYTHING[] = {
    ANY_SHAPE, CURVE(PITCH, -1, 1, 2), ABOVE(0.5, CALL(centre_pitch)),
    CALL(slide_into_hearing), CURVE(SLIDE_SWEEP, -1, 1, 3),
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

static const Step SLOW_TRILL[] = {
    TRILL_OPENING, BELOW(0.5, DRAW(SLIDE, 0.1, 0.25)),
    DRAW(SLIDE_SWEEP, -0.0454013918, 0.0545986082), TRILL_VIBRATO, TRILL_CLOSE(0.6014860189), END};

static const Step FAST_TRILL[] = {
    TRILL_OPENING, NEAR(SLIDE_SWEEP, 0.0045986082), TRILL_VIBRATO,
    NEAR(LEAP, -0.4641045921), NEAR(LEAP_SPEED, -0.1095536125), TRILL_CLOSE(0.7014860189), END};

static const Step WHISTLE[] = {
    ANY_TONE, NEAR(ATTACK, 0.5277795947), NEAR(SUSTAIN, 0.1824373357), NEAR(PUNCH, -0.0201597545),
    NEAR(DECAY, 0.1561353422), NEAR(PITCH, 0.9028855607), SET(LOWEST_PITCH, -0.0088427878),
    SET(SLIDE, -0.1), SET(SLIDE_SWEEP, -0.0128912415),
    NEAR(VIBRATO, -0.1792313614), NEAR(VIBRATO_SPEED, 0.9082633856),
    NEAR(LEAP, 0.4169015336), NEAR(LEAP_SPEED, 0.0010766233),
    NEAR(DUTY, -0.8735363011), NEAR(DUTY_SWEEP, -0.7397985367), NEAR(REPEAT_SPEED, 0.0591789344),
    NEAR(ECHO, -0.9961184223), NEAR(ECHO_SWEEP, -0.0823476940), NEAR(LOW_PASS, 0.9412475116),
    NEAR(LOW_PASS_SWEEP, -0.1826135893), NEAR(RESONANCE, 0.2454143811),
    NEAR(HIGH_PASS, -0.0183194028), NEAR(HIGH_PASS_SWEEP, -0.0385738363), END};

static const Step PEEP[] = {
    NEAR(LEAP, -0.3569711803), NEAR(LEAP_SPEED, 0.3581140691), NEAR(PITCH, 1.3260897696),
    NEAR(DUTY, -0.3098490044), NEAR(DUTY_SWEEP, -0.0014374759), NEAR(ATTACK, 0.3160357836),
    NEAR(DECAY, 0.1), NEAR(PUNCH, 0.2432311402), NEAR(SUSTAIN, 0.4),
    NEAR(SLIDE_SWEEP, 0.2866475886), NEAR(LOWEST_PITCH, 0), NEAR(SLIDE, -0.1095635237),
    NEAR(HIGH_PASS, 0.2077271802), NEAR(HIGH_PASS_SWEEP, 0.1564090637),
    NEAR(LOW_PASS, 0.6021372771), NEAR(LOW_PASS_SWEEP, 0.2401622714),
    NEAR(RESONANCE, -0.0878738382), NEAR(ECHO, -0.3815976862), NEAR(ECHO_SWEEP, -0.0002481688),
    NEAR(REPEAT_SPEED, 0.0781211281), NEAR(VIBRATO_SPEED, -0.1364884858),
    NEAR(VIBRATO, 0.0018874159), END};

static const Step WARBLE[] = {
    NEAR(LEAP, 0.2697849293), NEAR(LEAP_SPEED, -0.3131172258), NEAR(PITCH, 0.8090588299),
    NEAR(DUTY, -0.6210022921), NEAR(DUTY_SWEEP, -0.0004344181), NEAR(ATTACK, 0.0043218772),
    NEAR(DECAY, 0.1), NEAR(PUNCH, 0.0617377815), NEAR(SUSTAIN, 0.4987252565),
    NEAR(SLIDE_SWEEP, 0.3170034031), NEAR(LOWEST_PITCH, 0), NEAR(SLIDE, -0.1633803913),
    NEAR(HIGH_PASS, 0.4709005021), NEAR(HIGH_PASS_SWEEP, 0.6924667291),
    NEAR(LOW_PASS, 0.8351398631), NEAR(LOW_PASS_SWEEP, 0.3661655719),
    NEAR(RESONANCE, -0.0868577711), NEAR(ECHO, -0.0360845716), NEAR(ECHO_SWEEP, -0.0148064451),
    NEAR(REPEAT_SPEED, -0.8094368476), NEAR(VIBRATO_SPEED, 0.4496665457),
    NEAR(VIBRATO, 0.2341376252), END};

static const Step CHIRP[] = {
    SHAPE(SQUARE, SINE, SINE, SINE, TRIANGLE, BREAKER),
    DRAW(PITCH, 0.85, 1), DRAW(SLIDE, 0.3, 0.45),
    DRAW(ATTACK, 0, 0.09), DRAW(SUSTAIN, 0.2, 0.5), DRAW(DECAY, 0, 0.1),
    DRAW(DUTY, -1, 1), CURVE(DUTY_SWEEP, -1, 1, 3), DRAW(REPEAT_SPEED, 0.5, 0.6), FALLING_ECHO,
    DRAW(LEAP_SPEED, 0.4, 1), DRAW(LEAP, 0.8, 0.9), ANY_FILTERS, END};

static const Step BIRD[] = {
    EITHER(0.1, SLOW_TRILL, STEPS(
    EITHER(0.1, WHISTLE, STEPS(
    EITHER(0.1, FAST_TRILL, STEPS(
    EITHER(0.2, CHIRP, STEPS(ANY_TONE, EITHER(0.5, PEEP, WARBLE))))))))), END};
// clang-format on

static void follow(const Step *steps, double *knobs, Chance *chance);

static void take(const Step *step, double *knobs, Chance *chance) {
    switch (step->kind) {
    case STEP_SET:
        knobs[step->knob] = step->from;
        break;
    case STEP_DRAW: {
        const double root = draw(chance, step->from, step->to);
        knobs[step->knob] = 1;
        for (uint32_t i = 0; i < step->power; i++) {
            knobs[step->knob] *= root;
        }
        break;
    }
    case STEP_SHAPE:
        knobs[KNOB_SHAPE] = step->shapes[chance_below(chance, SHAPE_COUNT)];
        break;
    case STEP_ODDS:
        follow(draw(chance, 0, 1) < step->to ? step->then : step->otherwise, knobs, chance);
        break;
    case STEP_IF_SHAPE:
        follow((Shape)knobs[KNOB_SHAPE] == step->shapes[0] ? step->then : NULL, knobs, chance);
        break;
    default:
        step->call(knobs, chance);
    }
}

static void follow(const Step *steps, double *knobs, Chance *chance) {
    for (; steps && steps->kind != STEP_END; steps++) {
        take(steps, knobs, chance);
    }
}

Knobs knobs_from_seed(uint64_t seed) {
    static const Step *const RECIPES[] = {COIN, LASER, EXPLOSION, POWER_UP, HIT,
                                          JUMP, BLIP,  PUSH,      ANYTHING, BIRD};
    // PuzzleScript divides in floating point, and keeps 32 bits with their sign.
    char key[sizeof "-2147483648"];
    snprintf(key, sizeof key, "%" PRId32, (int32_t)(uint32_t)(uint64_t)((double)seed / 100));
    Chance chance;
    chance_seed(&chance, key);
    Knobs knobs = {.of[KNOB_LOW_PASS] = 1};
    follow(RECIPES[seed % 10], knobs.of, &chance);
    return knobs;
}
