#include "platform/web/memory.h"

#include "platform/web/wasm.h"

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
    size_t most = 0;
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const size_t needed = engine_memory_needed(pack, level, sizeof(void *));
        most = needed > most ? needed : most;
    }
    const size_t size = most + HISTORY_BYTES;
    return (EngineMemory){.large = reserve(size), .large_size = size};
}
