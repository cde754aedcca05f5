// The parts of the slave's firmware. First, an SD, SDHC or SDXC card on the SPI bus, for reading.
#pragma once

#include "platform/arduino/slave/fat.h"

// Initialises whatever card is in the slot, which may take a second. Returns false if none answers.
bool card_start(void);
// The `read` function of a FatCard. It needs no context.
FatResult card_read(void *context, uint32_t sector, uint8_t *bytes);
