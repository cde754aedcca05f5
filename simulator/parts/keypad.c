// The voltages come from Ohm's law, not from the firmware's own table, so that they check it.
#include "simulator/parts/keypad.h"

void keypad_hold(Keypad *keypad, uint32_t keys, Cycles time) {
    if (keys != keypad->held) {
        keypad->moved = keys ^ keypad->held;
        keypad->moved_at = time;
        keypad->held = keys;
    }
}

static double divider_millivolts(uint32_t keys) {
    static const double OHMS[LADDER_KEYS] = {LADDER_FIRST_OHMS, LADDER_SECOND_OHMS,
                                             LADDER_THIRD_OHMS};
    double siemens = 0;
    for (uint32_t i = 0; i < LADDER_KEYS; i++) {
        siemens += (keys >> i & 1) / OHMS[i];
    }
    return SUPPLY_MILLIVOLTS * siemens / (siemens + 1.0 / LADDER_GROUND_OHMS);
}

uint32_t keypad_millivolts(void *context, uint32_t channel, Cycles time) {
    Keypad *keypad = context;
    const KeyNoise faults = keypad->faults;
    const bool is_spike =
        faults.spike_one_in && random_next(&keypad->generator) % faults.spike_one_in == 0;
    if (is_spike || channel >= LADDER_COUNT) { // the other pins float
        return random_next(&keypad->generator) % SUPPLY_MILLIVOLTS;
    }
    const bool is_bouncing = time < keypad->moved_at + MILLISECONDS(faults.bounce_ms);
    const uint32_t keys =
        keypad->held ^ (is_bouncing ? keypad->moved & random_next(&keypad->generator) : 0);
    const uint32_t raised = (uint32_t)divider_millivolts(keys >> channel * LADDER_KEYS) +
                            random_next(&keypad->generator) % (2 * faults.jitter_mv + 1);
    return raised > faults.jitter_mv ? raised - faults.jitter_mv : 0;
}
