// The timer counts the ticks of songs, which are a little under a millisecond.
#pragma once

#include <stdint.h>

void ticker_start(void);
// It wraps round, so only differences mean anything.
uint16_t ticker_now(void);
// Sleeps until any interrupt, so for a tick at most.
void ticker_doze(void);

static inline uint16_t ticker_since(uint16_t then) {
    return (uint16_t)(ticker_now() - then);
}
