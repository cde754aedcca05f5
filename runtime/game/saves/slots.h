// Keeps one record safe from power cuts. Each half of the storage is a slot; a new record goes in
// the slot that does not hold the newest, and counts only once its last byte is written.
#pragma once

#include "runtime/game/saves/storage.h"

enum {
    SLOT_COUNT = 2,
    SLOT_HEADER_BYTES = 24,
};

typedef struct {
    Storage storage;
    uint32_t game_id;
    uint32_t newest;   // the slot that must not be written
    uint32_t sequence; // of its record
    uint32_t length;   // of its record's contents; 0 if there is none
    bool is_full;      // the last record that was committed did not fit
} SaveSlots;

void slots_open(SaveSlots *slots, Storage storage, uint32_t game_id);
// Returns the game id word of a slot, without checking the slot.
uint32_t slots_stored_id(const Storage *storage, uint32_t slot);
// The contents of the newest record.
SaveStream slots_read(const SaveSlots *slots);

// Write the contents to the stream that this returns, then commit it. If they did not fit, the
// record before stays the newest.
SaveStream slots_begin(const SaveSlots *slots);
void slots_commit(SaveSlots *slots, SaveStream contents);

// Given a slot's first SLOT_HEADER_BYTES, returns the size of its record with that header, or 0 if
// it has none. It is for a platform's use, and looks at neither the checksum nor the game.
uint32_t slots_record_bytes(const uint8_t *header);
