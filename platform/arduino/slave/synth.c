// Plays music on the VS1053. A timer's interrupt runs the player, which turns a song's events into
// MIDI messages, and the UART's interrupt sends those to the chip.
//
// Whole messages wait in a ring buffer. A status byte that repeats the last one is left out, which
// the songs' timing relies on.
#include "platform/arduino/slave/synth.h"

#include <avr/interrupt.h>

#include "platform/arduino/pins.h"

#define BAUD 31250UL

enum {
    RING_BYTES = 64,
    LONGEST_MESSAGE = 3,
    DATA_BITS = 0x7F,
    RESET_TICKS = 10,
    READY_TICKS =
        100, // the data sheet gives no time for the MIDI mode's start; the card's is longer
};

static volatile uint8_t ring[RING_BYTES];
static volatile uint8_t written;
static volatile uint8_t sent;
static uint8_t running_status;
static uint8_t age; // in ticks, until it is ready

ISR(USART_UDRE_vect) {
    if (sent == written) {
        UCSR0B = _BV(TXEN0);
    } else {
        UDR0 = ring[sent++ % RING_BYTES];
    }
}

// The bootloader may have left the UART at double speed.
void synth_start(void) {
    DDRB |= _BV(PORTB_SYNTH_RESET);
    UCSR0A = 0;
    UBRR0 = F_CPU / 16 / BAUD - 1;
    UCSR0B = _BV(TXEN0);
}

bool synth_tick(void) {
    if (age < READY_TICKS && ++age == RESET_TICKS) {
        PORTB |= _BV(PORTB_SYNTH_RESET);
    }
    return age == READY_TICKS;
}

bool synth_has_room(void) {
    return (uint8_t)(written - sent) <= RING_BYTES - 2 * LONGEST_MESSAGE;
}

bool synth_has_sent_all(void) {
    return written == sent;
}

static void put(uint8_t byte) {
    ring[written % RING_BYTES] = byte;
    written++;
}

void synth_send(MidiMessage message) {
    if (message.status != running_status) {
        running_status = message.status;
        put(message.status);
    }
    put(message.first & DATA_BITS);
    if ((message.status & 0xF0) != MIDI_PROGRAM) {
        put(message.second & DATA_BITS);
    }
    UCSR0B = _BV(TXEN0) | _BV(UDRIE0);
}
