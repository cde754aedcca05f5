// The game card's EEPROM or flash memory, as the place for saves. The game reads and writes a copy
// in RAM, and so does not wait for the chip, which takes 5 to 25 ms over each page.
#pragma once

#include "format/pack.h"
#include "runtime/game/saves/storage.h"

// `wanted` is the size that the game may need, which decides the kind of chip.
Storage backup_open(const Pack *pack, uint32_t wanted);
// Returns false if the card is another game's, has no chip or has been taken out. Saves then reach
// only the copy in RAM.
bool backup_has_chip(void);
// Writes one changed page, if the chip is not busy. It must not be called in the middle of a save.
void backup_write_next_page(void);
// Returns whether any page has yet to be written. It may be called from an interrupt.
bool backup_has_unwritten_pages(void);
