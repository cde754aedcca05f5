// What the GBA and the DS do alike with their keys and palettes.
#pragma once

#include <stdint.h>

// Returns the BUTTON_ bits of the keys that are down.
uint32_t keys_held(void);
