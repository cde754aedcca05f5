// Answers the master over I2C. Chunks are read ahead into a ring buffer, which covers the time that
// the card takes to read a sector. So the interrupt never waits, and holds the bus for only a few
// microseconds a byte.
#include "platform/arduino/slave/slave.h"

#include <avr/interrupt.h>
#include <util/atomic.h>
#include <util/crc16.h>
#include <util/twi.h>

#include "format/arduino_card.h"
#include "platform/arduino/pins.h"

// A call from the interrupt would make it save a dozen registers for every byte. For the same
// reason it uses avr-libc's inline form of card_crc_add().
#define IN_INTERRUPT static inline __attribute__((always_inline))

enum {
    TWCR_CONTINUE = _BV(TWINT) | _BV(TWEA) | _BV(TWEN) | _BV(TWIE),
    SLOTS = 8,
    SLOT_BYTES = CARD_CHUNK_BYTES + CARD_CRC_BYTES,
    NOTHING_MORE = 0xFF,
};

enum {
    HEAD,
    CHUNK,
    BEYOND,
};

// The main loop uses these with interrupts off.
static uint8_t state = LINK_STARTING; // is reported only once the buffer is empty
static uint8_t song = LINK_NO_SONG;
static bool is_song_new;
static uint8_t file;
static uint16_t next_chunk;
static bool is_request_stale; // the master has opened a file since server_take_chunk()
static uint8_t slots[SLOTS][SLOT_BYTES];
static uint8_t first_slot;
static uint8_t slot_count;

// The transfer in progress. A command without its check byte is the same length as a report's head.
static uint8_t message[LINK_HEAD_BYTES];
static uint8_t received;
static uint16_t command_crc;
static const uint8_t *next;
static uint8_t left;
static uint8_t part; // of the report

IN_INTERRUPT void run_command(void) {
    const uint8_t named_file = (uint8_t)(message[0] - LINK_READ);
    if (state == LINK_STARTING || state >= LINK_NO_CARD) {
        return;
    }
    if (message[0] == LINK_PLAY) {
        song = message[1];
        is_song_new = true;
    } else if (named_file < CARD_FILE_COUNT) {
        file = named_file;
        next_chunk = (uint16_t)(message[1] | (uint16_t)message[2] << 8);
        is_request_stale = true;
        slot_count = 0;
        state = LINK_BUSY;
    }
}

IN_INTERRUPT void receive(uint8_t byte) {
    if (received < LINK_COMMAND_BYTES - 1) {
        message[received++] = byte;
        command_crc = _crc_ccitt_update(command_crc, byte);
    } else if (received == LINK_COMMAND_BYTES - 1) {
        received++;
        if (byte == (uint8_t)command_crc) {
            run_command();
        }
    }
}

// The check is worked out while the first byte crosses.
IN_INTERRUPT void begin_report(void) {
    message[0] = slot_count > 0 ? LINK_READY : state;
    TWDR = message[0];
    TWCR = TWCR_CONTINUE;
    message[1] = song;
    message[2] = (uint8_t)_crc_ccitt_update(_crc_ccitt_update(UINT16_MAX, message[0]), song);
    next = message + 1;
    left = LINK_HEAD_BYTES - 1;
    part = HEAD;
}

IN_INTERRUPT void end_part(void) {
    if (part == HEAD && message[0] == LINK_READY) {
        part = CHUNK;
        next = slots[first_slot];
        left = SLOT_BYTES;
    } else if (part == HEAD) {
        part = BEYOND;
    }
}

IN_INTERRUPT void end_report(void) {
    if (part == CHUNK && left == 0 && slot_count > 0) {
        first_slot = (uint8_t)((first_slot + 1U) % SLOTS);
        slot_count--;
    }
}

ISR(TWI_vect) {
    const uint8_t status = TW_STATUS;
    if (status == TW_ST_DATA_ACK && left > 0) {
        TWDR = *next;
        TWCR = TWCR_CONTINUE;
        next++;
        if (--left == 0) {
            end_part();
        }
        return;
    }
    if (status == TW_ST_SLA_ACK) {
        begin_report();
        return;
    }
    if (status == TW_ST_DATA_ACK) {
        TWDR = NOTHING_MORE;
    } else if (status == TW_ST_DATA_NACK) {
        end_report();
    } else if (status == TW_SR_SLA_ACK) {
        received = 0;
        command_crc = UINT16_MAX;
    } else if (status == TW_SR_DATA_ACK) {
        receive(TWDR);
    }
    TWCR = status == TW_BUS_ERROR ? TWCR_CONTINUE | _BV(TWSTO) : TWCR_CONTINUE;
}

void server_start(void) {
    PORTC |= _BV(PORTC_SDA) | _BV(PORTC_SCL);
    TWAR = LINK_ADDRESS << 1;
    TWCR = TWCR_CONTINUE;
}

void server_set_state(uint8_t new_state) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        state = new_state;
        slot_count = 0;
        song = LINK_NO_SONG;
        is_song_new = false;
    }
}

bool server_take_song(uint8_t *new_song) {
    bool is_new = false;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        *new_song = song;
        is_new = is_song_new;
        is_song_new = false;
    }
    return is_new;
}

bool server_take_chunk(ChunkRequest *request) {
    bool is_wanted = false;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        *request =
            (ChunkRequest){file, next_chunk, slots[(uint8_t)(first_slot + slot_count) % SLOTS]};
        is_wanted = state == LINK_BUSY && slot_count < SLOTS;
        is_request_stale = false;
    }
    return is_wanted;
}

void server_give_chunk(const ChunkRequest *request) {
    const uint16_t crc = link_chunk_crc(request->number, request->bytes);
    request->bytes[CARD_CHUNK_BYTES] = (uint8_t)crc;
    request->bytes[CARD_CHUNK_BYTES + 1] = (uint8_t)(crc >> 8);
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        if (!is_request_stale) {
            slot_count++;
            state = ++next_chunk == 0 ? LINK_ENDED : LINK_BUSY;
        }
    }
}

void server_end_file(void) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        state = is_request_stale ? state : LINK_ENDED;
    }
}
