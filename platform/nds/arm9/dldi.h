// What a flash cart's loader gives a homebrew program: a driver for the cart's SD card, in the DLDI
// format, and the program's own path.
#pragma once

#include "platform/nds/saves/save_file.h"

// Returns false if the loader gave no driver, or there is no card that it can write.
bool dldi_open(SdCard *card);
// Returns null if the loader gave none. The path lies just after the pack, in the engine's memory,
// so it lasts only until the game starts.
const char *loader_rom_path(void);
