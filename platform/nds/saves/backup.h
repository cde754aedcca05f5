// The place for saves on the DS. The game reads and writes a copy in RAM, and so does not wait for
// the medium, which takes several milliseconds over each page.
#pragma once

#include "format/nds.h"
#include "platform/nds/saves/medium.h"
#include "runtime/game/saves/slots.h"

typedef struct {
    Medium medium;
    uint8_t *copy;
    uint32_t slot_bytes; // in the copy
    uint32_t page_shift; // from pages to bytes
    uint8_t page_states[MEDIUM_MAX_PAGES];
    // The slot that may be written to the medium. The other holds the medium's newest whole save.
    uint32_t target;
    bool is_changed[SLOT_COUNT]; // since the medium last had the newest save
    uint32_t sent_page;          // the page that has been written, and has yet to be read back
    uint8_t sent[MEDIUM_MAX_PAGE_BYTES];
    uint32_t failures; // in a row
    uint32_t busy_frames;
    bool is_lost;    // the medium is not to be touched again
    bool has_failed; // the last attempt to write a save was given up
    volatile bool is_writing;
} Backup;

// `copy` has NDS_MAX_SAVE_SIZE bytes. The Backup must not be moved while the storage is in use.
Storage backup_open(Backup *backup, Medium medium, uint8_t *copy, const Pack *pack);
// Does a frame's share of the writing. `slots` are those of the storage, and must not be in the
// middle of a save.
void backup_step(Backup *backup, SaveSlots *slots);
// Returns whether more steps are needed. It may be called from an interrupt.
bool backup_is_writing(const Backup *backup);
// Returns whether the player's latest progress will be lost with the power: there is no medium, or
// it has failed, or the save does not fit it.
bool backup_cannot_save(const Backup *backup, const SaveSlots *slots);
