// The song is played from the timer's interrupt, so no wait for the card can delay a note. It lets
// other interrupts in, because the I2C bus stands still until its own interrupt has run.
#include "platform/arduino/slave/ticker.h"

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdbool.h>
#include <util/atomic.h>

#include "format/events.h"
#include "platform/arduino/slave/player.h"

_Static_assert(F_CPU % SONG_TICK_RATE == 0, "songs keep the crystal's time exactly");

static volatile uint16_t now;
static uint8_t unplayed; // ticks

ISR(TIMER1_COMPA_vect) {
    now++;
    const bool has_interrupted_itself = unplayed++ > 0;
    while (!has_interrupted_itself && unplayed > 0) {
        sei();
        player_tick();
        cli();
        unplayed--;
    }
}

void ticker_start(void) {
    TCCR1B = _BV(WGM12) | _BV(CS10);
    OCR1A = F_CPU / SONG_TICK_RATE - 1;
    TIMSK1 = _BV(OCIE1A);
    SMCR = _BV(SE); // the idle mode, in which the timer, the UART and I2C go on
}

uint16_t ticker_now(void) {
    uint16_t ticks = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        ticks = now;
    }
    return ticks;
}

void ticker_doze(void) {
    sleep_cpu();
}
