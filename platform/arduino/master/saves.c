// The EEPROM is a ring of the runtime's save slots (slots.h), each holding a WorldHeroSave. A new
// save goes in the slot after the newest, so the wear is spread over all of them, and a power cut
// can spoil only the oldest. A slot counts if it is this game's and its CRC-32 is right.
#include "platform/arduino/master/master.h"

#include <avr/eeprom.h>
#include <avr/interrupt.h>

#include "platform/arduino/master/drivers/drivers.h"
#include "platform/arduino/pins.h"
#include "runtime/game/saves/slots.h"

enum {
    SLOT_BYTES = SLOT_HEADER_BYTES + sizeof(WorldHeroSave),
    PAIR_BYTES = SLOT_COUNT * SLOT_BYTES, // what slots.h takes for a storage
    RING_BYTES = ARDUINO_EEPROM_BYTES / PAIR_BYTES * PAIR_BYTES,
    SAVE_WORDS = sizeof(WorldHeroSave) / sizeof(uint32_t),
};

typedef union {
    WorldHeroSave save;
    uint32_t words[SAVE_WORDS];
} Record;

static uint32_t game;
static uint32_t sequence;
static uint16_t newest;                 // the slot's address
static uint8_t slot_buffer[SLOT_BYTES]; // the slot that is being written
static volatile uint8_t written;        // how many of its bytes are done

// Bytes that are right already are left alone.
ISR(EE_READY_vect) {
    const uint8_t byte = slot_buffer[written];
    EEAR = newest + written;
    EECR |= _BV(EERE);
    if (EEDR != byte) {
        EEDR = byte;
        EECR |= _BV(EEMPE);
        EECR |= _BV(EEPE);
    }
    if (++written == SLOT_BYTES) {
        EECR &= (uint8_t)~_BV(EERIE);
    }
}

static void finish_writing(void) {
    while (bit_is_set(EECR, EERIE)) {
        clock_sleep();
    }
}

static void read_eeprom(void *pair, uint32_t offset, uint8_t *bytes, uint32_t count) {
    eeprom_read_block(bytes, (const uint8_t *)pair + offset, (size_t)count);
}

static WorldHeroSave read_record(const SaveSlots *slots) {
    Record record;
    SaveStream in = slots_read(slots);
    for (uint8_t i = 0; i < SAVE_WORDS; i++) {
        record.words[i] = stream_get(&in);
    }
    return record.save;
}

// The EEPROM wears out long before the sequence could wrap round.
bool saves_open(uint32_t game_id, WorldHeroSave *save) {
    finish_writing();
    game = game_id;
    sequence = 0;
    newest = RING_BYTES - SLOT_BYTES;
    for (uint16_t pair = 0; pair < RING_BYTES; pair += PAIR_BYTES) {
        SaveSlots slots;
        slots_open(&slots, (Storage){(void *)pair, PAIR_BYTES, read_eeprom, NULL}, game_id);
        if (slots.length == sizeof *save && slots.sequence > sequence) {
            sequence = slots.sequence;
            newest = (uint16_t)(pair + slots.newest * SLOT_BYTES);
            *save = read_record(&slots);
        }
    }
    return sequence > 0;
}

// slots.h writes to whichever of two slots is older. So it is given a pair whose first slot is the
// buffer, and whose second is marked as the newest and is therefore never touched.
void saves_write(const WorldHeroSave *save) {
    finish_writing();
    const Record record = {*save};
    MemoryStorage pair = {slot_buffer, PAIR_BYTES, false};
    SaveSlots slots = {memory_storage(&pair), game, 1, sequence++, 0, false};
    SaveStream out = slots_begin(&slots);
    for (uint8_t i = 0; i < SAVE_WORDS; i++) {
        stream_put(&out, record.words[i]);
    }
    slots_commit(&slots, out);
    newest = (newest + SLOT_BYTES) % RING_BYTES;
    written = 0;
    EECR |= _BV(EERIE);
}
