// What the GBA and the DS do alike with their keys, palettes and fast memory.
#pragma once

#include "format/pack.h"

// The fast RAM that link.ld leaves for the engine.
extern uint8_t fast_memory[];
extern uint8_t fast_memory_end[];

static inline uint32_t fast_memory_size(void) {
    return (uintptr_t)fast_memory_end - (uintptr_t)fast_memory;
}

// Returns the BUTTON_ bits of the keys that are down.
uint32_t keys_held(void);

// Loads the pack's palette, reduced to the consoles' 5 bits a channel.
void palette_load(const Pack *pack, volatile uint16_t *palette);
