// The hero's position is saved in the EEPROM.
#pragma once

#include "runtime/world/walker.h"

// Finds the game's newest save. Returns false if there is none.
bool saves_open(uint32_t game_id, WalkerSave *save);
// The bytes are written in the background, which takes up to an eighth of a second. A call within
// that time waits for the rest of it.
void saves_write(const WalkerSave *save);
