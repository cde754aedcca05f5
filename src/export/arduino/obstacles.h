// On the consoles the engine keeps the hero out of a cell that has an object of his layer. The
// Arduino has no engine, and with no rules nothing moves, so there such a cell is solid.
#pragma once

#include "format/world.h"

// `data` is a copy of the world's, aligned as that is.
void arduino_mark_obstacles(const Pack *pack, const PackWorld *world, uint8_t *data);
