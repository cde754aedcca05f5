// The master's requests to the slave, over link.h. An error on the bus is retried, and becomes a
// fault only if it persists.
#pragma once

#include <stdint.h>

#include "platform/arduino/master/fault.h"

void slave_open_world(void);
// Copies the next chunk, and starts to fetch the one after it.
Fault slave_take_chunk(uint8_t *bytes);

// Call this often once the world is loaded. It checks that the slave and its card are still there,
// and starts the song (or LINK_SILENCE) if that is not the one playing.
Fault slave_attend(uint8_t song);
