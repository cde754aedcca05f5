// The DS's saving code on the host, with records whose contents follow from a number.
#pragma once

#include "platform/nds/saves/backup.h"

typedef struct {
    Backup backup;
    SaveSlots slots;
} NumberedSaves;

// A small game's pack.
const Pack *numbered_saves_pack(void);
// There is one at a time, as there is one console.
NumberedSaves *numbered_saves_open(Medium medium);
// `number` is above 0, and `size` is that of the record without its header.
void numbered_save_write(SaveSlots *slots, uint32_t number, uint32_t size);
// Returns 0 if there is no record. Fails if there is one that is not whole.
uint32_t numbered_save_read(const SaveSlots *slots);
// Runs frames until nothing more is to be written. Returns whether the player is not warned.
bool numbered_saves_finish(NumberedSaves *saves);
