// The keys and resistor ladders of platform/arduino/ladder.h.
#pragma once

#include "platform/arduino/ladder.h"
#include "simulator/chip/chip.h"

// A zeroed KeyNoise is a perfect keypad.
typedef struct {
    uint32_t jitter_mv;    // every sample is off by up to this much, either way
    uint32_t spike_one_in; // one sample in so many is any voltage at all
    uint32_t bounce_ms;    // a key that has just moved is open or closed at random
} KeyNoise;

typedef struct {
    KeyNoise faults;
    RandomGenerator generator;
    uint32_t held;
    uint32_t moved; // the keys that changed last
    Cycles moved_at;
} Keypad;

void keypad_hold(Keypad *keypad, uint32_t keys, Cycles time);
// The function of an AnalogueInputs whose context is the keypad.
uint32_t keypad_millivolts(void *context, uint32_t channel, Cycles time);
