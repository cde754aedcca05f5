// Each chunk is decompressed while the next is on the bus. A repeat is read back from the SRAM, so
// the compression window costs no RAM. Whatever the file holds, this code writes only to the SRAM
// and terminates. Nothing else reads the result until its CRC has been checked.
#include "platform/arduino/master/loader.h"

#include <stddef.h>

#include "format/arduino.h"
#include "platform/arduino/link.h"
#include "platform/arduino/master/chips/sram.h"
#include "platform/arduino/master/notices.h"
#include "platform/arduino/master/slave.h"

_Static_assert(sizeof(ArduinoHead) == CARD_CHUNK_BYTES, "the head is read as a chunk");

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
        const uint8_t at_hand = (uint8_t)(CARD_CHUNK_BYTES - loader->used);
        const uint8_t count = length < at_hand ? length : at_hand;
        append(loader, &loader->chunk[loader->used], count);
        loader->used = (uint8_t)(loader->used + count);
        length = (uint8_t)(length - count);
    }
}

// A repeat that is longer than its distance goes on to repeat itself.
static void unpack_repeat(Loader *loader, uint8_t token) {
    const uint8_t length = (uint8_t)(token % ARDUINO_FAR + ARDUINO_SHORTEST_REPEAT);
    uint16_t back = take_byte(loader);
    if (token & ARDUINO_FAR) {
        back |= (uint16_t)take_byte(loader) << 8;
    }
    uint8_t bytes[ARDUINO_LONGEST_REPEAT];
    const uint8_t period = back < length ? (uint8_t)(back + 1) : length;
    sram_read(loader->end - back - 1, bytes, period);
    for (uint8_t i = period; i < length; i++) {
        bytes[i] = bytes[i - period];
    }
    append(loader, bytes, length);
}

static Fault unpack(const ArduinoHead *head, bool shows_progress) {
    Loader loader = {
        .used = CARD_CHUNK_BYTES,
        .shows_progress = shows_progress,
        .crc = card_crc(0, (const uint8_t *)head + offsetof(ArduinoHead, version),
                        sizeof *head - offsetof(ArduinoHead, version)),
        .chunk_count = head->chunk_count,
    };
    while (loader.end < head->image_bytes && !loader.fault) {
        const uint8_t token = take_byte(&loader);
        if (token & ARDUINO_REPEAT) {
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
    ArduinoHead head;
    slave_open_world();
    const Fault fault = slave_take_chunk((uint8_t *)&head);
    if (fault) {
        return fault;
    }
    if (head.magic != ARDUINO_MAGIC || head.image_bytes > ARDUINO_SRAM_BYTES) {
        return FAULT_BAD_WORLD;
    }
    return head.version == ARDUINO_VERSION ? unpack(&head, shows_progress) : FAULT_OTHER_VERSION;
}
