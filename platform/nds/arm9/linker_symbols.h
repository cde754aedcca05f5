// The symbols that the ARM9's start.s and link.ld define.
#pragma once

#include "format/nds.h"

extern const NdsRuntimeInfo rom_info;
// Holds the pack, and after it the engine's large block.
extern _Alignas(PACK_ALIGNMENT) uint8_t room[];

extern uint8_t fast_memory[];
extern uint8_t fast_memory_end[];
