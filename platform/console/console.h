// What the GBA and the DS do alike with their keys and palettes.
#pragma once

#include <stdint.h>

#include "format/pack.h"

// Returns the BUTTON_ bits of the keys that are down.
uint32_t keys_held(void);

// Loads the pack's palette, reduced to the consoles' 5 bits a channel.
void palette_load(const Pack *pack, volatile uint16_t *palette);
