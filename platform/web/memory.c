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
    const size_t size = game_memory_needed(pack, GAME_ANY_LEVEL) + HISTORY_BYTES;
    return (EngineMemory){.large = reserve(size), .large_size = size};
}
