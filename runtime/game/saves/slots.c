// A slot is these words, then the contents (docs/saves.md):
//
//     magic | checksum | version | game | sequence | length
//                        \---- checksummed, with the contents ----
//
// The magic is cleared first and written last, so a half-written slot is never even checksummed.
#include "runtime/game/saves/slots.h"

#include <string.h>

enum {
    SAVE_MAGIC = 0x56415354, // "TSAV"
    SAVE_VERSION = 1,
    UNCHECKED_BYTES = 8,
    GAME_ID_OFFSET = 12,
};

static SaveStream whole_slot(const SaveSlots *slots, uint32_t slot) {
    const uint32_t size = slots->storage.size / SLOT_COUNT;
    return (SaveStream){&slots->storage, slot * size, (slot + 1) * size, false};
}

static SaveStream spare_slot(const SaveSlots *slots) {
    return whole_slot(slots, SLOT_COUNT - 1 - slots->newest);
}

static uint32_t checksum(SaveStream slot, uint32_t length) {
    stream_take(&slot, UNCHECKED_BYTES);
    return stream_checksum(stream_take(&slot, SLOT_HEADER_BYTES - UNCHECKED_BYTES + length));
}

typedef struct {
    bool is_ours;
    uint32_t checksum;
    uint32_t sequence;
    uint32_t length;
} Header;

static Header read_header(const SaveSlots *slots, uint32_t slot) {
    SaveStream in = whole_slot(slots, slot);
    Header header;
    const uint32_t magic = stream_get(&in);
    header.checksum = stream_get(&in);
    const uint32_t version = stream_get(&in);
    const uint32_t game_id = stream_get(&in);
    header.sequence = stream_get(&in);
    header.length = stream_get(&in);
    header.is_ours = !stream_take(&in, header.length).failed && magic == SAVE_MAGIC &&
                     version == SAVE_VERSION && game_id == slots->game_id;
    return header;
}

void slots_open(SaveSlots *slots, Storage storage, uint32_t game_id) {
    *slots = (SaveSlots){.storage = storage, .game_id = game_id, .newest = SLOT_COUNT - 1};
    const Header headers[SLOT_COUNT] = {read_header(slots, 0), read_header(slots, 1)};
    const uint32_t later = headers[1].sequence - headers[0].sequence < UINT32_MAX / 2 ? 1 : 0;
    for (uint32_t attempt = 0; attempt < SLOT_COUNT; attempt++) {
        const uint32_t slot = later ^ attempt;
        const Header *header = &headers[slot];
        if (header->is_ours &&
            header->checksum == checksum(whole_slot(slots, slot), header->length)) {
            slots->newest = slot;
            slots->sequence = header->sequence;
            slots->length = header->length;
            return;
        }
    }
}

uint32_t slots_stored_id(const Storage *storage, uint32_t slot) {
    SaveStream in = {storage, slot * (storage->size / SLOT_COUNT), storage->size, false};
    stream_take(&in, GAME_ID_OFFSET);
    return stream_get(&in);
}

SaveStream slots_read(const SaveSlots *slots) {
    SaveStream in = whole_slot(slots, slots->newest);
    stream_take(&in, SLOT_HEADER_BYTES);
    return stream_take(&in, slots->length);
}

SaveStream slots_begin(const SaveSlots *slots) {
    SaveStream out = spare_slot(slots);
    SaveStream header = stream_take(&out, SLOT_HEADER_BYTES);
    stream_put(&header, 0);
    return out;
}

void slots_commit(SaveSlots *slots, SaveStream contents) {
    slots->is_full = contents.failed;
    if (contents.failed) {
        return;
    }
    const SaveStream slot = spare_slot(slots);
    slots->newest = SLOT_COUNT - 1 - slots->newest;
    slots->sequence++;
    slots->length = contents.at - slot.at - SLOT_HEADER_BYTES;

    SaveStream out = slot;
    SaveStream magic = stream_take(&out, sizeof(uint32_t));
    SaveStream sum = stream_take(&out, sizeof(uint32_t));
    stream_put(&out, SAVE_VERSION);
    stream_put(&out, slots->game_id);
    stream_put(&out, slots->sequence);
    stream_put(&out, slots->length);
    stream_put(&sum, checksum(slot, slots->length));
    stream_put(&magic, SAVE_MAGIC);
}

uint32_t slots_record_bytes(const uint8_t *header) {
    uint32_t magic = 0;
    uint32_t length = 0;
    memcpy(&magic, header, sizeof magic);
    memcpy(&length, header + SLOT_HEADER_BYTES - sizeof length, sizeof length);
    return magic == SAVE_MAGIC ? SLOT_HEADER_BYTES + length : 0;
}
