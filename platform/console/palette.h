// Loads the pack's palette, reduced to the consoles' 5 bits a channel.
#pragma once

#include "format/pack.h"

void palette_load(const Pack *pack, volatile uint16_t *palette);
