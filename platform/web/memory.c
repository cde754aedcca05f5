// The memory that the module takes from the browser, and the saves that it keeps there.
#include <string.h>

#include "platform/web/internal.h"

enum {
    WASM_PAGE_BYTES = 1 << 16,
    HISTORY_BYTES = 16 << 20,
};

EXPORTED(void *, reserve, size_t size) {
    const size_t first_page = __builtin_wasm_memory_grow(0, size / WASM_PAGE_BYTES + 1);
    if (first_page == SIZE_MAX) {
        __builtin_trap();
    }
    return (void *)(first_page * WASM_PAGE_BYTES);
}

EngineMemory reserve_engine_memory(const Pack *pack) {
    const size_t size = game_memory_needed(pack, GAME_ANY_LEVEL) + HISTORY_BYTES;
    return (EngineMemory){.large = reserve(size), .large_size = size};
}

// ---- Saves ----

// The game saves into a buffer in memory, and the page copies each new save to the browser.

IMPORTED(void, store_save, SaveBuffer buffer, const uint8_t *bytes, uint32_t size);

static MemoryStorage buffers[BUFFER_COUNT];
static uint32_t capacities[BUFFER_COUNT];

// Empties a buffer, and returns the address to which the page copies a save. Each slot has room for
// `stored_size` more than the game wants, because an earlier version may have made a larger save.
EXPORTED(uint8_t *, saves_clear, SaveBuffer buffer, const Pack *pack, uint32_t stored_size) {
    MemoryStorage *memory = &buffers[buffer];
    memory->size = play_storage_wanted(pack) + SLOT_COUNT * stored_size;
    memory->is_changed = false;
    if (memory->size > capacities[buffer]) {
        capacities[buffer] = 2 * memory->size + WASM_PAGE_BYTES - 1;
        memory->bytes = reserve(capacities[buffer]);
    }
    return memset(memory->bytes, 0, memory->size);
}

EXPORTED(SaveKinship, saves_judge, const Pack *pack, bool is_to_offer) {
    const Storage storage = saves_storage(BUFFER_CANDIDATE);
    return is_to_offer ? play_offer_kinship(storage, pack) : play_save_kinship(storage, pack);
}

Storage saves_storage(SaveBuffer buffer) {
    return memory_storage(&buffers[buffer]);
}

void saves_store(SaveBuffer buffer, const SaveSlots *slots) {
    MemoryStorage *memory = &buffers[buffer];
    if (memory->is_changed) {
        const SaveStream contents = slots_read(slots);
        const uint32_t start = contents.at - SLOT_HEADER_BYTES;
        store_save(buffer, memory->bytes + start, contents.end - start);
        memory->is_changed = false;
    }
}
