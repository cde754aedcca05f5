// The master's end of the I2C bus. An interrupt moves each byte, so the caller can work meanwhile.
#include "platform/arduino/master/drivers/drivers.h"

#include <avr/cpufunc.h>
#include <avr/interrupt.h>
#include <util/delay_basic.h>

#include "platform/arduino/link.h"
#include "platform/arduino/pins.h"

enum {
    TWCR_CONTINUE = _BV(TWINT) | _BV(TWEN) | _BV(TWIE),
    TIMEOUT_MS = 3 * LINK_STRETCH_MS,
    BITS_AND_ACKNOWLEDGEMENT = 9,
    HALF_PULSE_LOOPS = 27, // of 3 cycles: 5 microseconds
};

typedef enum {
    DONE,
    RUNNING,
    FAILED,
} Progress;

static volatile uint8_t progress;
static uint8_t address;
static uint8_t *first;
static uint8_t *next;
static uint8_t left;

static inline __attribute__((always_inline)) void stop(Progress outcome) {
    TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
    progress = (uint8_t)outcome;
}

// The bus stands still until TWCR is written, so the commonest case, a byte of a chunk, is tested
// first.
ISR(TWI_vect) {
    const uint8_t status = TW_STATUS;
    if (status == TW_MR_DATA_ACK) {
        const uint8_t byte = TWDR;
        TWCR = --left > 1 ? TWCR_CONTINUE | _BV(TWEA) : TWCR_CONTINUE;
        if (next == first && byte != LINK_READY) {
            left = LINK_HEAD_BYTES - 1;
        }
        *next++ = byte;
    } else if (status == TW_MR_DATA_NACK) {
        *next = TWDR;
        stop(DONE);
    } else if (status == TW_MR_SLA_ACK) {
        TWCR = TWCR_CONTINUE | _BV(TWEA);
    } else if (status == TW_START) {
        TWDR = address;
        TWCR = TWCR_CONTINUE;
    } else if (status != TW_MT_SLA_ACK && status != TW_MT_DATA_ACK) {
        stop(FAILED);
    } else if (left-- > 0) {
        TWDR = *next++;
        TWCR = TWCR_CONTINUE;
    } else {
        stop(DONE);
    }
}

// The chip's own pull-ups are too weak for 400 kHz, but keep a bus with nothing on it quiet.
void i2c_start(void) {
    PORTC |= _BV(PORTC_SDA) | _BV(PORTC_SCL);
    TWBR = (F_CPU / LINK_HZ - 16) / 2;
    TWCR = _BV(TWEN);
}

// A slave that was cut off in the middle of a byte may be holding SDA low. Pulses of the clock let
// it finish.
static void clear_bus(void) {
    TWCR = 0;
    PORTC &= (uint8_t)~_BV(PORTC_SCL);
    for (uint8_t i = 0; i < 2 * BITS_AND_ACKNOWLEDGEMENT; i++) {
        DDRC ^= _BV(PORTC_SCL);
        _delay_loop_1(HALF_PULSE_LOOPS);
    }
    i2c_start();
}

void i2c_begin(uint8_t direction, uint8_t *bytes, uint8_t count) {
    address = (uint8_t)(LINK_ADDRESS << 1 | direction);
    first = bytes;
    next = bytes;
    left = count;
    progress = RUNNING;
    _MemoryBarrier();
    TWCR = TWCR_CONTINUE | _BV(TWSTA);
}

bool i2c_finish(void) {
    const uint16_t began = clock_ms();
    while (progress == RUNNING || bit_is_set(TWCR, TWSTO)) {
        if (clock_since(began) > TIMEOUT_MS) {
            clear_bus();
            progress = FAILED;
        }
    }
    _MemoryBarrier();
    return progress == DONE;
}
