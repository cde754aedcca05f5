// The functions that the files of platform/web share.
#pragma once

#include "platform/web/wasm.h"
#include "runtime/play/play.h"

// ---- Memory ----

// Memory is taken from the browser and never given back. Only the part that is used costs anything.

// Returns zeroed memory.
void *reserve(size_t size);
// Returns enough for any of the pack's levels, with a long undo history.
EngineMemory reserve_engine_memory(const Pack *pack);

// ---- Saves ----

// Keeps saves in the browser's storage. A write there happens whole or not at all, so only the
// newer of the runtime's two save slots needs to be stored.

// Returns storage in memory that starts out holding `save`, which may be empty. It replaces any
// that an earlier call returned.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size);
// Passes the newest save to the page, if one has been made since the last call.
void saves_store(const SaveSlots *slots);

// ---- The picture ----

// The screen as a canvas element wants it: four bytes a pixel, red first.

// Gives the page the rows that have changed since the last call, or all if it has lost them.
void picture_update(Play *play, bool is_lost);
