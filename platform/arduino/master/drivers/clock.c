// Counts milliseconds in the interrupt of timer 0.
#include "platform/arduino/master/drivers/drivers.h"

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <util/atomic.h>

enum {
    PRESCALER = 64,
};

static volatile uint16_t now;

ISR(TIMER0_COMPA_vect) {
    now++;
}

void clock_start(void) {
    TCCR0A = _BV(WGM01);
    TCCR0B = _BV(CS01) | _BV(CS00);
    OCR0A = F_CPU / PRESCALER / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);
    SMCR = _BV(SE); // the idle mode, in which timers, ADC and I2C go on
}

uint16_t clock_ms(void) {
    uint16_t ms = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        ms = now;
    }
    return ms;
}

void clock_sleep(void) {
    sleep_cpu();
}

void clock_wait(uint16_t ms, uint16_t duration) {
    while (clock_since(ms) < duration) {
        clock_sleep();
    }
}
