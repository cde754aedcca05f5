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

// These are numbered as in page/save.js.
typedef enum {
    BUFFER_OWN,
    BUFFER_OTHER,
    BUFFER_CANDIDATE, // for a save that the page wants to have judged
    BUFFER_COUNT,
} SaveBuffer;

// Returns storage that holds what the page last put in that buffer.
Storage saves_storage(SaveBuffer buffer);
// Passes the newest save to the page, if one has been made since the last call.
void saves_store(SaveBuffer buffer, const SaveSlots *slots);

// ---- The picture ----

// The screen as a canvas element wants it: four bytes a pixel, red first.

// Gives the page the rows that have changed since the last call, or all if it has lost them.
void picture_update(Play *play, bool is_lost);
