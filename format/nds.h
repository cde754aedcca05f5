// A DS ROM holds a program for each processor, which the console's loader copies into RAM. The
// ARM9's is the runtime's image followed at once by a pack; the ARM7's is its image alone. Each is
// entered at its first byte. This is what the two sides of that join tell each other.
#pragma once

#include "format/pack.h"

enum {
    NDS_ARM9_ADDRESS = 0x02000000,
    NDS_ARM7_ADDRESS = 0x03800000,
    // In the ROM. Loaders take a program below 0x4000 for one that has no save memory, and one
    // below 0x8000 for the start of an encrypted area.
    NDS_ARM9_AT = 0x8000,
    NDS_PROGRAM_ALIGNMENT = 0x200, // in the ROM
    NDS_INFO_AT = 4,               // in the ARM9's image
};

// Saves go in EEPROM, unless they may need more than that has.
enum {
    NDS_EEPROM_SIZE = 64 << 10,
    NDS_FLASH_SIZE = 256 << 10,
};

// What a level's scenery may have, since all its animations may change in one vertical blank.
enum {
    NDS_SCENERY_ANIMATIONS = 128,
    NDS_SCENERY_ANIMATED_BYTES = 16 << 10,
};

typedef struct {
    uint32_t room;      // the bytes of main RAM after the ARM9's image, filled in by its linker
    uint32_t replay_at; // where in the pack a request for a replay is; 0 in a game
} NdsInfo;

// The engine has all the room that the pack leaves.
static inline uint32_t nds_engine_memory(const NdsInfo *info, const Pack *pack) {
    const uint32_t taken = (pack->size + PACK_ALIGNMENT - 1) & ~(PACK_ALIGNMENT - 1U);
    return taken < info->room ? info->room - taken : 0;
}
