// A GBA ROM is the runtime's image followed by a pack. This header has what the runtime and the
// compiler that joins them must agree on.
#pragma once

#include "format/pack.h"

enum {
    GBA_INFO_OFFSET = 0xD0, // past the cartridge header, and the addresses of a cartridge's clock
    GBA_ROM_LIMIT = 32 << 20,
    GBA_SRAM_SIZE = 32 << 10,
    GBA_STATUS_CANVAS_BYTES = 240 * 16,
};

// Limits on a level's scenery. All its animations may change in one vertical blank, and that must
// be time enough to copy them.
enum {
    GBA_SCENERY_ANIMATIONS = 128,
    GBA_SCENERY_ANIMATED_BYTES = 16 << 10,
};

typedef struct {
    uint32_t engine_memory; // the bytes of EWRAM that the runtime leaves, filled in by its linker
    uint32_t replay_offset; // where in the ROM a ReplayRequest is; 0 in a game
    uint32_t stack_limit;   // the lowest address that the stack may use, filled in by the linker
} GbaRuntimeInfo;

// The memory for the engine. A status line takes its canvas from the end of the free EWRAM.
static inline uint32_t gba_engine_memory(const GbaRuntimeInfo *info, const Pack *pack) {
    return info->engine_memory - (pack->flags & PACK_STATUS_LINE ? GBA_STATUS_CANVAS_BYTES : 0);
}
