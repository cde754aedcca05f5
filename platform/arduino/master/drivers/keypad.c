// Timer 2 samples each resistor ladder in turn, 1,000 times a second for each. Three filters remove
// noise. First, the highest and lowest quarters of a batch of samples are dropped, which removes
// spikes. Second, the rest must lie close together, and their mean picks the nearest level. Third,
// several batches in a row must agree, which outlasts the bounce of a contact.
#include "platform/arduino/master/drivers/drivers.h"

#include <avr/interrupt.h>
#include <util/atomic.h>

enum {
    PRESCALER = 64,
    SAMPLES_PER_SECOND = 1000 * LADDER_COUNT,
    BATCH = 8,
    DROPPED = BATCH / 4,
    MAX_SPREAD = 24,
    AGREEING_BATCHES = 3,
    UNCLEAR = 0xFF,
};

// Samples have 8 bits, so the sum of the four that are kept has 10.
#define LEVEL(keys) LADDER_LEVEL(keys, 1024UL)
#define ABOVE(keys) ((LEVEL(keys) + LEVEL((keys) + 1)) / 2)

static const __flash uint16_t CEILINGS[LADDER_LEVELS] = {
    ABOVE(0), ABOVE(1), ABOVE(2), ABOVE(3), ABOVE(4), ABOVE(5), ABOVE(6), 2 * LEVEL(7) - LEVEL(6),
};

typedef struct {
    uint8_t samples[BATCH]; // ascending
    uint8_t count;
    uint8_t candidate;
    uint8_t agreeing;
    uint8_t keys;
} Ladder;

static Ladder ladders[LADDER_COUNT];
static volatile uint8_t held;
static volatile uint8_t presses;

static uint8_t keys_of(const uint8_t *samples) {
    if (samples[BATCH - 1 - DROPPED] - samples[DROPPED] > MAX_SPREAD) {
        return UNCLEAR;
    }
    uint16_t sum = 0;
    for (uint8_t i = DROPPED; i < BATCH - DROPPED; i++) {
        sum += samples[i];
    }
    for (uint8_t keys = 0; keys < LADDER_LEVELS; keys++) {
        if (sum < CEILINGS[keys]) {
            return keys;
        }
    }
    return UNCLEAR;
}

static void decode_batch(Ladder *ladder) {
    const uint8_t keys = keys_of(ladder->samples);
    ladder->agreeing = keys == ladder->candidate ? (uint8_t)(ladder->agreeing + 1) : 1;
    ladder->candidate = keys;
    if (ladder->agreeing == AGREEING_BATCHES) {
        ladder->keys = keys == UNCLEAR ? 0 : keys;
    }
    // Keys that are pressed together on the two ladders may settle one batch apart. They must be
    // reported together, or the first would win whatever its rank.
    const Ladder *other = ladder == ladders ? &ladders[1] : &ladders[0];
    if (other->agreeing != AGREEING_BATCHES - 1 || other->candidate == other->keys) {
        const uint8_t all = (uint8_t)(ladders[0].keys | ladders[1].keys << LADDER_KEYS);
        presses = (uint8_t)(presses | (all & ~held));
        held = all;
    }
}

static void add_sample(Ladder *ladder, uint8_t sample) {
    uint8_t *place = &ladder->samples[ladder->count];
    for (; place > ladder->samples && place[-1] > sample; place--) {
        *place = place[-1];
    }
    *place = sample;
    if (++ladder->count == BATCH) {
        ladder->count = 0;
        decode_batch(ladder);
    }
}

ISR(TIMER2_COMPA_vect) {
    Ladder *ladder = bit_is_set(ADMUX, MUX0) ? &ladders[1] : &ladders[0];
    const uint8_t sample = ADCH;
    ADMUX ^= _BV(MUX0);
    ADCSRA |= _BV(ADSC);
    add_sample(ladder, sample);
}

void keypad_start(void) {
    DIDR0 = _BV(ADC0D) | _BV(ADC1D);
    ADMUX = _BV(REFS0) | _BV(ADLAR); // against the supply, which also feeds the ladders
    ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
    TCCR2A = _BV(WGM21);
    TCCR2B = _BV(CS22);
    OCR2A = F_CPU / PRESCALER / SAMPLES_PER_SECOND - 1;
    TIMSK2 = _BV(OCIE2A);
}

uint8_t keypad_held(void) {
    return held;
}

uint8_t keypad_take_presses(void) {
    uint8_t taken = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        taken = presses;
        presses = 0;
    }
    return taken;
}
