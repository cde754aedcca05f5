// The default hero.
#pragma once

#include "src/base/buffer.h"

// Appends the hero's entry for the OBJECTS section, without its name, for sprites of `size` pixels.
void hero_write(uint32_t size, Buffer *out);
