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

IMPORTED(void, store_save, const uint8_t *bytes, uint32_t size);

static MemoryStorage memory;

// An earlier version of the game may have made a larger save than this one can.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size) {
    const uint32_t room = play_storage_needed(pack) + SLOT_COUNT * size;
    memory = (MemoryStorage){memcpy(reserve(room), save, size), room, false};
    return memory_storage(&memory);
}

void saves_store(const SaveSlots *slots) {
    if (memory.is_changed) {
        const SaveStream contents = slots_read(slots);
        const uint32_t start = contents.at - SLOT_HEADER_BYTES;
        store_save(memory.bytes + start, contents.end - start);
        memory.is_changed = false;
    }
}
