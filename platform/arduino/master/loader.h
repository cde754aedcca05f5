#pragma once

#include <stdbool.h>

#include "platform/arduino/master/fault.h"

// Copies WORLD.DAT from the card into the SRAM, and decompresses it.
Fault load_world(bool shows_progress);
