// Everything that the master gets from the slave: the requests of link.h, and the loading of the
// world.
#include "platform/arduino/master/slave.h"

#include <string.h>

#include "format/arduino_card.h"
#include "platform/arduino/link.h"
#include "platform/arduino/master/chips/clock.h"
#include "platform/arduino/master/chips/i2c.h"

enum {
    LINK_PATIENCE_MS = 500,
    CARD_PATIENCE_MS = 2000, // a card may take a second to start
};

// Outcomes of a report, in addition to the slave's own states.
enum {
    SILENT = LINK_STATE_COUNT,
    GARBLED,
};

// The fault that each state means if it persists.
static const __flash uint8_t FAULTS[] = {
    [LINK_STARTING] = FAULT_NO_CARD,      [LINK_IDLE] = FAULT_BAD_LINK,
    [LINK_BUSY] = FAULT_NO_CARD,          [LINK_READY] = FAULT_BAD_LINK,
    [LINK_ENDED] = FAULT_BAD_WORLD,       [LINK_NO_CARD] = FAULT_NO_CARD,
    [LINK_NO_WORLD] = FAULT_NO_WORLD,     [LINK_BAD_FORMAT] = FAULT_BAD_FORMAT,
    [LINK_NO_SONGS] = FAULT_NO_SONGS,     [LINK_BAD_SONGS] = FAULT_BAD_SONGS,
    [LINK_BAD_TABLES] = FAULT_BAD_TABLES, [SILENT] = FAULT_NO_SLAVE,
    [GARBLED] = FAULT_BAD_LINK,
};

static struct {
    uint8_t state;
    uint8_t song;
    uint8_t check;
    uint8_t bytes[CARD_CHUNK_BYTES];
    uint16_t crc;
} report;

static uint16_t wanted_chunk;
static uint16_t heard_ms;

// If a command is lost, the reports show it, and it is sent again.
static void order(uint8_t what, uint16_t argument) {
    uint8_t bytes[LINK_ORDER_BYTES] = {what, (uint8_t)argument, (uint8_t)(argument >> 8)};
    bytes[LINK_ORDER_BYTES - 1] = link_check(bytes, LINK_ORDER_BYTES - 1);
    i2c_begin_writing(bytes, sizeof bytes);
    i2c_finish();
}

static void begin_report(uint8_t size) {
    i2c_begin_reading(&report.state, size);
}

// Returns the state.
static uint8_t finish_report(void) {
    if (!i2c_finish()) {
        return SILENT;
    }
    const bool is_sound = report.check == link_check(&report.state, LINK_HEAD_BYTES - 1);
    return is_sound && report.state < LINK_STATE_COUNT ? report.state : GARBLED;
}

static void ask_for_chunk(void) {
    order(LINK_READ + CARD_WORLD, wanted_chunk);
}

void slave_open_world(void) {
    i2c_finish();
    wanted_chunk = 0;
    ask_for_chunk();
    begin_report(sizeof report);
}

// Returns the fault that this state means, given how long it has been since a good report.
static Fault verdict(uint8_t state) {
    const bool is_final = state > LINK_ENDED && state < LINK_STATE_COUNT;
    const bool awaits_card = state == LINK_STARTING || state == LINK_BUSY || state == LINK_IDLE;
    const uint16_t patience = awaits_card ? CARD_PATIENCE_MS : LINK_PATIENCE_MS;
    return is_final || clock_since(heard_ms) > patience ? FAULTS[state] : FAULT_NONE;
}

Fault slave_take_chunk(uint8_t *bytes) {
    heard_ms = clock_ms();
    for (;; begin_report(sizeof report)) {
        const uint8_t state = finish_report();
        if (state == LINK_READY && report.crc == link_chunk_crc(wanted_chunk, report.bytes)) {
            break;
        }
        const Fault fault = verdict(state);
        if (fault) {
            return fault;
        }
        if (state != LINK_BUSY) {
            clock_doze();
            ask_for_chunk();
        }
    }
    memcpy(bytes, report.bytes, CARD_CHUNK_BYTES);
    wanted_chunk++;
    begin_report(sizeof report);
    return FAULT_NONE;
}

Fault slave_attend(uint8_t song) {
    i2c_finish();
    begin_report(LINK_HEAD_BYTES);
    const uint8_t state = finish_report();
    if (state == LINK_STARTING || state == LINK_IDLE) {
        return FAULT_NEW_CARD;
    }
    if (state > LINK_ENDED) {
        return verdict(state);
    }
    heard_ms = clock_ms();
    if (report.song != song) {
        order(LINK_PLAY, song);
    }
    return FAULT_NONE;
}
