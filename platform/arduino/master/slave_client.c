// Everything that the master gets from the slave: the requests of link.h, and the loading of the
// world.
#include <stddef.h>
#include <string.h>

#include "format/arduino_card.h"
#include "platform/arduino/link.h"
#include "platform/arduino/master/drivers/drivers.h"
#include "platform/arduino/master/master.h"

enum {
    LINK_TIMEOUT_MS = 500,
    CARD_TIMEOUT_MS = 2000, // a card may take a second to start
};

// Outcomes of a report, in addition to the slave's own states.
enum {
    NO_RESPONSE = LINK_STATE_COUNT,
    GARBLED,
};

// The fault that each state means if it persists.
static const __flash uint8_t FAULTS[] = {
    [LINK_STARTING] = FAULT_NO_CARD,      [LINK_IDLE] = FAULT_BAD_LINK,
    [LINK_BUSY] = FAULT_NO_CARD,          [LINK_READY] = FAULT_BAD_LINK,
    [LINK_ENDED] = FAULT_BAD_WORLD,       [LINK_NO_CARD] = FAULT_NO_CARD,
    [LINK_NO_WORLD] = FAULT_NO_WORLD,     [LINK_BAD_FORMAT] = FAULT_BAD_FORMAT,
    [LINK_NO_SONGS] = FAULT_NO_SONGS,     [LINK_BAD_SONGS] = FAULT_BAD_SONGS,
    [LINK_BAD_TABLES] = FAULT_BAD_TABLES, [NO_RESPONSE] = FAULT_NO_SLAVE,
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
static uint16_t last_report_ms;

// If a command is lost, the reports show it, and it is sent again.
static void send_command(uint8_t what, uint16_t argument) {
    uint8_t bytes[LINK_COMMAND_BYTES] = {what, (uint8_t)argument, (uint8_t)(argument >> 8)};
    bytes[LINK_COMMAND_BYTES - 1] = link_check(bytes, LINK_COMMAND_BYTES - 1);
    i2c_begin(TW_WRITE, bytes, sizeof bytes);
    i2c_finish();
}

static void begin_report(uint8_t size) {
    i2c_begin(TW_READ, &report.state, size);
}

// Returns the state.
static uint8_t finish_report(void) {
    if (!i2c_finish()) {
        return NO_RESPONSE;
    }
    const bool is_valid = report.check == link_check(&report.state, LINK_HEAD_BYTES - 1);
    return is_valid && report.state < LINK_STATE_COUNT ? report.state : GARBLED;
}

static void request_chunk(void) {
    send_command(LINK_READ + CARD_WORLD, wanted_chunk);
}

// Returns the fault that this state means, given how long it has been since a good report.
static Fault fault_if_persistent(uint8_t state) {
    const bool is_final = state > LINK_ENDED && state < LINK_STATE_COUNT;
    const bool awaits_card = state == LINK_STARTING || state == LINK_BUSY || state == LINK_IDLE;
    const uint16_t timeout_ms = awaits_card ? CARD_TIMEOUT_MS : LINK_TIMEOUT_MS;
    return is_final || clock_since(last_report_ms) > timeout_ms ? FAULTS[state] : FAULT_NONE;
}

// Copies the next chunk, and starts to fetch the one after it.
static Fault slave_take_chunk(uint8_t *bytes) {
    last_report_ms = clock_ms();
    for (;; begin_report(sizeof report)) {
        const uint8_t state = finish_report();
        if (state == LINK_READY && report.crc == link_chunk_crc(wanted_chunk, report.bytes)) {
            break;
        }
        const Fault fault = fault_if_persistent(state);
        if (fault) {
            return fault;
        }
        if (state != LINK_BUSY) {
            clock_sleep();
            request_chunk();
        }
    }
    memcpy(bytes, report.bytes, CARD_CHUNK_BYTES);
    wanted_chunk++;
    begin_report(sizeof report);
    return FAULT_NONE;
}

Fault slave_poll(uint8_t song) {
    i2c_finish();
    begin_report(LINK_HEAD_BYTES);
    const uint8_t state = finish_report();
    if (state == LINK_STARTING || state == LINK_IDLE) {
        return FAULT_NEW_CARD;
    }
    if (state > LINK_ENDED) {
        return fault_if_persistent(state);
    }
    last_report_ms = clock_ms();
    if (report.song != song) {
        send_command(LINK_PLAY, song);
    }
    return FAULT_NONE;
}

// ---- Loading the world ----

// Each chunk is decompressed while the next is on the bus. A repeat is read back from the SRAM, so
// the compression window costs no RAM. Whatever the file holds, this code writes only to the SRAM
// and terminates. Nothing else reads the result until its CRC has been checked.

_Static_assert(sizeof(ArduinoHeader) == CARD_CHUNK_BYTES, "the head is read as a chunk");

typedef struct {
    uint8_t used; // bytes of `chunk`
    Fault fault;
    bool shows_progress;
    uint16_t crc;
    uint16_t chunks_taken;
    uint16_t chunk_count;
    ArduinoAddress end; // the end of what has been decompressed so far
    uint8_t chunk[CARD_CHUNK_BYTES];
} Loader;

static void take_chunk(Loader *loader) {
    loader->used = 0;
    if (!loader->fault) {
        const bool has_more = loader->chunks_taken++ < loader->chunk_count;
        loader->fault = has_more ? slave_take_chunk(loader->chunk) : FAULT_BAD_WORLD;
    }
    loader->crc = card_crc(loader->crc, loader->chunk, CARD_CHUNK_BYTES);
    if (loader->shows_progress && !loader->fault) {
        notice_progress(loader->chunks_taken, loader->chunk_count);
    }
}

static uint8_t take_byte(Loader *loader) {
    if (loader->used == CARD_CHUNK_BYTES) {
        take_chunk(loader);
    }
    return loader->chunk[loader->used++];
}

static void append(Loader *loader, const uint8_t *bytes, uint8_t count) {
    sram_write(loader->end, bytes, count);
    loader->end += count;
}

static void unpack_run(Loader *loader, uint8_t length) {
    while (length > 0) {
        if (loader->used == CARD_CHUNK_BYTES) {
            take_chunk(loader);
        }
        const uint8_t available = (uint8_t)(CARD_CHUNK_BYTES - loader->used);
        const uint8_t count = length < available ? length : available;
        append(loader, &loader->chunk[loader->used], count);
        loader->used = (uint8_t)(loader->used + count);
        length = (uint8_t)(length - count);
    }
}

// A repeat that is longer than its distance goes on to repeat itself.
static void unpack_repeat(Loader *loader, uint8_t token) {
    const uint8_t length = (uint8_t)(token % ARDUINO_LZ_FAR + ARDUINO_LZ_MIN_MATCH);
    uint16_t back = take_byte(loader);
    if (token & ARDUINO_LZ_FAR) {
        back |= (uint16_t)take_byte(loader) << 8;
    }
    uint8_t bytes[ARDUINO_LZ_MAX_MATCH];
    const uint8_t period = back < length ? (uint8_t)(back + 1) : length;
    sram_read(loader->end - back - 1, bytes, period);
    for (uint8_t i = period; i < length; i++) {
        bytes[i] = bytes[i - period];
    }
    append(loader, bytes, length);
}

static Fault unpack(const ArduinoHeader *head, bool shows_progress) {
    Loader loader = {
        .used = CARD_CHUNK_BYTES,
        .shows_progress = shows_progress,
        .crc = card_crc(0, (const uint8_t *)head + offsetof(ArduinoHeader, version),
                        sizeof *head - offsetof(ArduinoHeader, version)),
        .chunk_count = head->chunk_count,
    };
    while (loader.end < head->image_bytes && !loader.fault) {
        const uint8_t token = take_byte(&loader);
        if (token & ARDUINO_LZ_MATCH) {
            unpack_repeat(&loader, token);
        } else {
            unpack_run(&loader, (uint8_t)(token + 1));
        }
    }
    return loader.fault || loader.crc == head->crc ? loader.fault : FAULT_BAD_WORLD;
}

Fault load_world(bool shows_progress) {
    if (!sram_prepare()) {
        return FAULT_NO_SRAM;
    }
    ArduinoHeader head;
    i2c_finish();
    wanted_chunk = 0;
    request_chunk();
    begin_report(sizeof report);
    const Fault fault = slave_take_chunk((uint8_t *)&head);
    if (fault) {
        return fault;
    }
    if (head.magic != ARDUINO_MAGIC || head.image_bytes > ARDUINO_SRAM_BYTES) {
        return FAULT_BAD_WORLD;
    }
    return head.version == ARDUINO_VERSION ? unpack(&head, shows_progress) : FAULT_OTHER_VERSION;
}
