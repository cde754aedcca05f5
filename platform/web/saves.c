#include "platform/web/saves.h"

#include <string.h>

#include "platform/web/memory.h"
#include "platform/web/wasm.h"
#include "runtime/play/play.h"

IMPORTED(void, keep_save, const uint8_t *bytes, uint32_t size);

static bool has_changed;

static void read_bytes(void *memory, uint32_t offset, uint8_t *bytes, uint32_t count) {
    memcpy(bytes, (const uint8_t *)memory + offset, count);
}

static void write_bytes(void *memory, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    memcpy((uint8_t *)memory + offset, bytes, count);
    has_changed = true;
}

// An earlier version of the game may have made a larger save than this one can.
Storage saves_open(const Pack *pack, const uint8_t *save, uint32_t size) {
    const uint32_t room = play_storage_needed(pack) + SLOT_COUNT * size;
    return (Storage){memcpy(reserve(room), save, size), room, read_bytes, write_bytes};
}

void saves_keep(const Slots *slots) {
    if (has_changed) {
        const Stream contents = slots_read(slots);
        const uint32_t start = contents.at - SLOT_HEADER_BYTES;
        keep_save((const uint8_t *)slots->storage.context + start, contents.end - start);
        has_changed = false;
    }
}
