// Keeps saves in the browser's storage. A write there happens whole or not at all, so only the
// newer of the runtime's two save slots needs to be stored.
#pragma once

#include "format/pack.h"
#include "runtime/game/saves/slots.h"

// Returns storage in memory that starts out holding `save`, which may be empty. It replaces any
// that an earlier call returned.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size);
// Passes the newest save to the page, if one has been made since the last call.
void saves_store(const Slots *slots);
