// The default hero.
#pragma once

#include "src/base/buffer.h"

// Appends what follows his name in OBJECTS, for sprites of `size` pixels.
void hero_write(uint32_t size, Buffer *out);
