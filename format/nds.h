// A DS ROM holds a program for each processor, which the console's loader copies into RAM. The
// ARM9's is the runtime's image followed at once by a pack; the ARM7's is its image alone. Each is
// entered at its first byte. This header has what the runtime and the compiler must agree on.
#pragma once

#include "format/pack.h"

enum {
    NDS_ARM9_ADDRESS = 0x02000000,
    NDS_ARM7_ADDRESS = 0x03800000,
    // An offset in the ROM. Loaders assume that a program below 0x4000 has no save memory, and that
    // one below 0x8000 starts an encrypted area.
    NDS_ARM9_OFFSET = 0x8000,
    NDS_PROGRAM_ALIGNMENT = 0x200, // in the ROM
    NDS_INFO_OFFSET = 4,           // in the ARM9's image
};

enum {
    NDS_EEPROM_SIZE = 64 << 10, // the most that a chip with two address bytes has
    // The size of a save file, and the most that is used of a flash chip. It is the same for every
    // game, so that no edit moves a save's second slot.
    NDS_MAX_SAVE_SIZE = 256 << 10,
};

// On a flash cart, the save file's name has this in place of the ROM's extension. Emulators and
// loaders keep files of their own there, such as .sav and .dsv, and may resize them.
#define NDS_SAVE_EXTENSION ".progress"

// Limits on a level's scenery. All its animations may change in one vertical blank, and that must
// be time enough to copy them.
enum {
    NDS_SCENERY_ANIMATIONS = 128,
    NDS_SCENERY_ANIMATED_BYTES = 16 << 10,
};

typedef struct {
    uint32_t room;          // the bytes of main RAM after the ARM9's image, filled in by its linker
    uint32_t replay_offset; // where in the pack a request for a replay is; 0 in a game
} NdsRuntimeInfo;

// The engine has all the room that the pack leaves.
static inline uint32_t nds_engine_memory(const NdsRuntimeInfo *info, const Pack *pack) {
    const uint32_t taken = (pack->size + PACK_ALIGNMENT - 1) & ~(PACK_ALIGNMENT - 1U);
    return taken < info->room ? info->room - taken : 0;
}
