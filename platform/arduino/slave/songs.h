// These read SONGS.DAT for the player, and check it. Those that return a number give LINK_IDLE or a
// fault.
#pragma once

#include "platform/arduino/slave/fat.h"

// Starts using this file, which must stay open.
uint8_t songs_open(Fat *fat, FatFile *file);
// A song that the file does not have gives silence.
void songs_choose(uint8_t song);
bool songs_need_feeding(void);
uint8_t songs_feed(void);

// Checks the file's next sector, going back to the start after the last. This finds damage before
// it is played, and notices when the card has been taken out.
uint8_t songs_check(void);
bool songs_are_all_checked(void);
