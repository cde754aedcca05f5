// The master's drivers. The clock counts milliseconds with timer 0.
#pragma once

#include <stdint.h>

void clock_start(void);
// Wraps round after 65 seconds, so only differences mean anything.
uint16_t clock_ms(void);

static inline uint16_t clock_since(uint16_t ms) {
    return (uint16_t)(clock_ms() - ms);
}

// Sleeps until the next interrupt, which comes within a millisecond.
void clock_doze(void);
// Sleeps until `duration` has passed since `ms`.
void clock_wait(uint16_t ms, uint16_t duration);
