// Plays music on the VS1053. A timer's interrupt runs the player, which turns a song's events into
// MIDI messages, and the UART's interrupt sends those to the chip.
//
// Whole messages wait in a ring buffer. A status byte that repeats the last one is left out, which
// the songs' timing relies on.
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stddef.h>
#include <util/atomic.h>

#include "format/events.h"
#include "platform/arduino/pins.h"
#include "platform/arduino/slave/slave.h"

#define BAUD 31250UL

enum {
    MIDI_BUFFER_BYTES = 64,
    MAX_MESSAGE_BYTES = 3,
    DATA_BITS = 0x7F,
    RESET_TICKS = 10,
    READY_TICKS =
        100, // the data sheet gives no time for the MIDI mode's start; the card's is longer
};

static volatile uint8_t midi_buffer[MIDI_BUFFER_BYTES];
static volatile uint8_t written;
static volatile uint8_t sent;
static uint8_t running_status;
static uint8_t age; // in ticks, until it is ready

ISR(USART_UDRE_vect) {
    if (sent == written) {
        UCSR0B = _BV(TXEN0);
    } else {
        UDR0 = midi_buffer[sent++ % MIDI_BUFFER_BYTES];
    }
}

// The bootloader may have left the UART at double speed.
void synth_start(void) {
    DDRB |= _BV(PORTB_SYNTH_RESET);
    UCSR0A = 0;
    UBRR0 = F_CPU / 16 / BAUD - 1;
    UCSR0B = _BV(TXEN0);
}

// Call this once a tick. It advances the chip's start-up, and returns whether the chip is ready.
static bool synth_tick(void) {
    if (age < READY_TICKS && ++age == RESET_TICKS) {
        PORTB |= _BV(PORTB_SYNTH_RESET);
    }
    return age == READY_TICKS;
}

// Returns whether the buffer has room for two more messages.
static bool synth_has_room(void) {
    return (uint8_t)(written - sent) <= MIDI_BUFFER_BYTES - 2 * MAX_MESSAGE_BYTES;
}

static bool synth_has_sent_all(void) {
    return written == sent;
}

static void put(uint8_t byte) {
    midi_buffer[written % MIDI_BUFFER_BYTES] = byte;
    written++;
}

static void synth_send(MidiMessage message) {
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

// ---- The player ----

// The buffer holds the events in the order in which they are played, with loops unrolled. If it
// runs out in the middle of an event, the sequencer is rolled back, and the song catches up when
// more has been read.

enum {
    HALF_A_TICK = 128,
};

static volatile uint8_t event_buffer[UINT8_MAX + 1];
static volatile uint8_t write_index;
static volatile uint8_t read_index;
static bool has_underrun;

static Sequencer sequencer;
static volatile bool is_wanted;
static bool has_begun;
static uint8_t silenced; // how many channels have been silenced

static uint8_t read_event_byte(void *context) {
    (void)context;
    has_underrun |= read_index == write_index;
    return has_underrun ? SONG_END : event_buffer[read_index++];
}

static void ignore_loop(void *context) {
    (void)context;
}

void player_clear(void) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        silenced = has_begun ? 0 : silenced;
        is_wanted = has_begun = false;
        read_index = write_index;
        sequencer_start(&sequencer, (EventStream){NULL, read_event_byte, ignore_loop});
        sequencer.fraction = HALF_A_TICK; // rounds the start of each loop to the nearest tick
    }
}

uint8_t player_free_bytes(void) {
    return (uint8_t)(read_index - write_index - 1);
}

void player_add_events(const uint8_t *events, uint8_t count) {
    for (uint8_t i = 0; i < count; i++) {
        event_buffer[write_index] = events[i];
        write_index++;
    }
}

void player_start(void) {
    is_wanted = true;
}

// The first message ends the notes, and the second their echoes.
static void silence(void) {
    for (; silenced < MIDI_CHANNELS && synth_has_room(); silenced++) {
        synth_send((MidiMessage){MIDI_CONTROL | silenced, MIDI_ALL_NOTES_OFF, 0});
        synth_send((MidiMessage){MIDI_CONTROL | silenced, MIDI_ALL_SOUND_OFF, 0});
    }
}

static bool take_message(MidiMessage *message) {
    const Sequencer before = sequencer;
    const uint8_t read_index_before = read_index;
    has_underrun = false;
    const bool is_due = sequencer_next(&sequencer, message);
    if (has_underrun) {
        sequencer = before;
        read_index = read_index_before;
    }
    return is_due && !has_underrun;
}

static void player_tick(void) {
    if (!synth_tick()) {
        return;
    }
    silence();
    has_begun |= is_wanted && silenced == MIDI_CHANNELS && synth_has_sent_all();
    if (has_begun) {
        for (MidiMessage message; synth_has_room() && take_message(&message);) {
            synth_send(message);
        }
        sequencer_advance(&sequencer, 1);
    }
}

// ---- The timer ----

// The song is played from the timer's interrupt, so no wait for the card can delay a note. It lets
// other interrupts in, because the I2C bus stands still until its own interrupt has run.

_Static_assert(F_CPU % SONG_TICK_RATE == 0, "songs keep the crystal's time exactly");

static volatile uint16_t tick_count;
static uint8_t unplayed; // ticks

ISR(TIMER1_COMPA_vect) {
    tick_count++;
    const bool has_interrupted_itself = unplayed++ > 0;
    while (!has_interrupted_itself && unplayed > 0) {
        sei();
        player_tick();
        cli();
        unplayed--;
    }
}

void timer_start(void) {
    TCCR1B = _BV(WGM12) | _BV(CS10);
    OCR1A = F_CPU / SONG_TICK_RATE - 1;
    TIMSK1 = _BV(OCIE1A);
    SMCR = _BV(SE); // the idle mode, in which the timer, the UART and I2C go on
}

uint16_t timer_now(void) {
    uint16_t ticks = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        ticks = tick_count;
    }
    return ticks;
}

void timer_sleep(void) {
    sleep_cpu();
}
