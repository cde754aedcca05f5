// The EEPROM is a ring of the runtime's save slots (slots.h), each holding a Record. A new save
// goes in the slot after the newest of any game, so the wear is spread over all of them, and a
// power cut can spoil only the oldest. A slot counts if its CRC-32 is right.
//
// A new title gives a game a new id, so an update cannot be told from a different game. A save with
// another id is therefore offered to the player if it could be this game's.
#include "platform/arduino/master/master.h"

#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <string.h>

#include "platform/arduino/master/drivers/drivers.h"
#include "platform/arduino/pins.h"
#include "runtime/game/saves/slots.h"

#define WHOLE_HASH UINT32_MAX
#define TOWN_HASH_MASK 0x0FFFFFFFUL

// The first release saved a WorldHeroSave, whose town is a number that changes when a town is
// added. The current format has the same size, and its top bit was always clear in that one.
typedef union {
    struct {
        uint32_t map_name_hash;
        int16_t x;
        int16_t y;
        uint32_t town_name_hash : 28; // the low bits of its map's hash, or 0 for no town
        uint32_t facing : 2;
        uint32_t may_fly : 1;
        uint32_t is_current_format : 1;
    };
    WorldHeroSave first_format;
    uint32_t words[sizeof(WorldHeroSave) / sizeof(uint32_t)];
} Record;

_Static_assert(sizeof(Record) == sizeof(WorldHeroSave), "both formats share the ring");

enum {
    SLOT_BYTES = SLOT_HEADER_BYTES + sizeof(Record),
    PAIR_BYTES = SLOT_COUNT * SLOT_BYTES, // what slots.h takes for a storage
    RING_BYTES = ARDUINO_EEPROM_BYTES / PAIR_BYTES * PAIR_BYTES,
    RECORD_WORDS = sizeof(Record) / sizeof(uint32_t),
};

typedef struct {
    uint16_t address;
    uint32_t sequence; // 0 if the address is NO_SAVE
} Slot;

static uint32_t game;
static uint32_t sequence;
static uint16_t newest;                 // the slot's address
static Record saved;                    // this game's newest, or zeros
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

static Storage pair_storage(uint16_t pair) {
    return (Storage){(void *)pair, PAIR_BYTES, read_eeprom, NULL};
}

static uint16_t slot_after(uint16_t address) {
    return (address + SLOT_BYTES) % RING_BYTES;
}

static Record read_record(uint16_t address) {
    Record record;
    eeprom_read_block(&record, (const uint8_t *)address + SLOT_HEADER_BYTES, sizeof record);
    return record;
}

// ---- A record's place in the world as it is now ----

// Returns WORLD_NONE if no map's hash has those bits.
static uint16_t find_map(uint32_t name_hash, uint32_t mask) {
    const uint16_t count = world_header(NULL).map_count;
    for (uint16_t map = 0; map < count; map++) {
        if ((world_map(NULL, map).name_hash & mask) == name_hash) {
            return map;
        }
    }
    return WORLD_NONE;
}

// Returns WORLD_NONE if there is no such town.
static uint16_t map_of_town(uint16_t town) {
    const WorldHeader header = world_header(NULL);
    uint16_t map = WORLD_NONE;
    if (town < header.town_count) {
        world_read(NULL, header.towns + (WorldOffset)town * sizeof map, &map, sizeof map);
    }
    return map;
}

static bool has_map(const Record *record) {
    return find_map(record->map_name_hash, WHOLE_HASH) != WORLD_NONE;
}

// Returns the map of the last town, or WORLD_NONE.
static uint16_t find_town_map(const Record *record) {
    return record->is_current_format ? find_map(record->town_name_hash, TOWN_HASH_MASK)
                                     : map_of_town(record->first_format.town);
}

// ---- Finding saves ----

// The EEPROM wears out long before the sequence could wrap round.
static Slot find_newest(uint32_t game_id) {
    Slot slot = {NO_SAVE, 0};
    for (uint16_t pair = 0; pair < RING_BYTES; pair += PAIR_BYTES) {
        SaveSlots slots;
        slots_open(&slots, pair_storage(pair), game_id);
        if (slots.length == sizeof(Record) && slots.sequence > slot.sequence) {
            slot = (Slot){(uint16_t)(pair + slots.newest * SLOT_BYTES), slots.sequence};
        }
    }
    return slot;
}

// In the first format, the name of the world was no part of the id.
static Slot find_own(const ArduinoContents *contents) {
    const Slot own = find_newest(game);
    return own.address == NO_SAVE ? find_newest(contents->game_id) : own;
}

// `address` is a save with another id, whose sequence number is later than that of this game's own.
// In the first format that does not make it newer, because each game counted its own saves.
static bool should_offer(uint16_t address, bool has_own_save, bool is_untitled) {
    const Record record = read_record(address);
    if (has_own_save) {
        return record.is_current_format && has_map(&record);
    }
    return is_untitled || has_map(&record) ||
           (record.is_current_format && find_town_map(&record) != WORLD_NONE);
}

FoundSaves saves_open(const ArduinoContents *contents) {
    finish_writing();
    game = contents->game_id ^ contents->world_name_hash;
    const Slot own = find_own(contents);
    const bool has_own_save = own.address != NO_SAVE;
    saved = has_own_save ? read_record(own.address) : (Record){.words = {0}};
    Slot latest = own;
    Slot offered = {NO_SAVE, own.sequence};
    uint32_t previous_id = game;
    for (uint8_t i = 0; i < RING_BYTES / SLOT_BYTES; i++) {
        const Storage pair = pair_storage((uint16_t)(i / SLOT_COUNT * PAIR_BYTES));
        const uint32_t id = slots_stored_id(&pair, i % SLOT_COUNT);
        if (id == game || id == previous_id) {
            continue;
        }
        previous_id = id;
        const Slot other = find_newest(id);
        latest = other.sequence > latest.sequence ? other : latest;
        if (other.sequence > offered.sequence &&
            should_offer(other.address, has_own_save, contents->world_name_hash == 0)) {
            offered = other;
        }
    }
    sequence = latest.sequence;
    newest = latest.address == NO_SAVE ? RING_BYTES - SLOT_BYTES : latest.address;
    // The save that the player goes on from must outlast a power cut during the next.
    while (slot_after(newest) == own.address || slot_after(newest) == offered.address) {
        newest = slot_after(newest);
    }
    return (FoundSaves){own.address, offered.address};
}

// ---- Reading and writing ----

SaveNotice saves_restore(uint16_t address, WorldHero *hero) {
    const Record record = read_record(address);
    const uint16_t town_map = find_town_map(&record);
    if (!has_map(&record)) {
        if (town_map != WORLD_NONE) {
            world_hero_place_at(hero, world_map(NULL, town_map).landing);
        }
        return SAVE_NOTICE_MAP_GONE;
    }
    WorldHeroSave save = record.first_format;
    save.town = town_map == WORLD_NONE ? WORLD_NONE : world_map(NULL, town_map).town;
    if (record.is_current_format) {
        save.facing = record.facing;
        save.may_fly = record.may_fly;
    }
    return world_hero_restore(hero, &save) ? SAVE_NOTICE_NONE : SAVE_NOTICE_CELL_BLOCKED;
}

static Record make_record(const WorldHero *hero) {
    const uint16_t town_map = map_of_town(hero->town);
    const uint32_t town_hash = town_map == WORLD_NONE ? 0 : world_map(NULL, town_map).name_hash;
    return (Record){.map_name_hash = world_map(NULL, hero->place.map).name_hash,
                    .x = hero->place.x,
                    .y = hero->place.y,
                    .town_name_hash = town_hash & TOWN_HASH_MASK,
                    .facing = hero->place.facing % WORLD_DIRECTIONS,
                    .may_fly = hero->may_fly,
                    .is_current_format = true};
}

// slots.h writes to whichever of two slots is older. So it is given a pair whose first slot is the
// buffer, and whose second is marked as the newest and is therefore never touched.
void saves_write(const WorldHero *hero) {
    const Record record = make_record(hero);
    if (memcmp(record.words, saved.words, sizeof saved.words) == 0) {
        return;
    }
    saved = record;
    finish_writing();
    MemoryStorage pair = {slot_buffer, PAIR_BYTES, false};
    SaveSlots slots = {memory_storage(&pair), game, 1, sequence++, 0, false};
    SaveStream out = slots_begin(&slots);
    for (uint8_t i = 0; i < RECORD_WORDS; i++) {
        stream_put(&out, record.words[i]);
    }
    slots_commit(&slots, out);
    newest = slot_after(newest);
    written = 0;
    EECR |= _BV(EERIE);
}
