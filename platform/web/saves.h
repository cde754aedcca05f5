// Saves in the browser's storage. That is written whole or not at all, so of the runtime's two
// slots only the newer is kept there.
#pragma once

#include "format/pack.h"
#include "runtime/game/saves/slots.h"

// Storage in memory that starts out holding `save`, which may be empty. It replaces any earlier
// one.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size);
// Hands the page the newest save, if there has been one since the last call.
void saves_keep(const Slots *slots);
