// mGBA's .sav is the SRAM and nothing else.
#include <string.h>

#include "format/gba.h"
#include "tests/saves/chip.h"

const SaveChip CHIP = {"gba.sav", GBA_SRAM_SIZE, 3};

Buffer chip_file(const Session *session) {
    return (Buffer){arena_copy(test_arena(), emulator_sram(session->emulator), GBA_SRAM_SIZE),
                    GBA_SRAM_SIZE, 0};
}

void chip_insert(const Session *session, Buffer file) {
    assert_int_equal(file.size, GBA_SRAM_SIZE);
    memcpy(emulator_sram(session->emulator), file.bytes, file.size);
}

void chip_record_frame(Session *session, uint32_t keys, ChipWrites *writes) {
    Buffer stores = {0};
    emulator_watch_sram(session->emulator, &stores);
    session_frame(session, keys);
    emulator_watch_sram(session->emulator, NULL);
    for (size_t at = 0; at < stores.size; at += sizeof(SramStore)) {
        const SramStore *store = buffer_at(&stores, at);
        LIST_PUSH(test_arena(), writes, ((ChipWrite){store->offset, 1, {store->value}}));
    }
    buffer_free(&stores);
}
