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
