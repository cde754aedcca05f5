// The game saves into a buffer in memory, and the page copies each new save to the browser.
#include "platform/web/saves.h"

#include <string.h>

#include "platform/web/memory.h"
#include "platform/web/wasm.h"
#include "runtime/play/play.h"

IMPORTED(void, store_save, const uint8_t *bytes, uint32_t size);

static Memory memory;

// An earlier version of the game may have made a larger save than this one can.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size) {
    const uint32_t room = play_storage_needed(pack) + SLOT_COUNT * size;
    memory = (Memory){memcpy(reserve(room), save, size), room, false};
    return memory_storage(&memory);
}

void saves_store(const Slots *slots) {
    if (memory.is_changed) {
        const Stream contents = slots_read(slots);
        const uint32_t start = contents.at - SLOT_HEADER_BYTES;
        store_save(memory.bytes + start, contents.end - start);
        memory.is_changed = false;
    }
}
