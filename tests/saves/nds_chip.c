// DeSmuME writes through to its .dsv, and flushes that at the end of each command to the chip. So
// what has changed in the file at each flush gives the ROM's pages in their order.
#include <stdio.h>
#include <string.h>

#include "tests/saves/chip.h"

enum {
    FOOTER_BYTES = 122,
};

const SaveChip CHIP = {"nds.dsv", NDS_EEPROM_SIZE, 97};

Buffer chip_file(const Session *session) {
    Buffer file = {0};
    file.bytes = (uint8_t *)read_file(emulator_save_path(session->emulator), &file.size);
    assert_int_equal(file.size, NDS_EEPROM_SIZE + FOOTER_BYTES);
    return file;
}

// The core still has the file before open, so that one is not written over.
void chip_insert(const Session *session, Buffer file) {
    const char *path = scratch_bytes("next.dsv", file.bytes, file.size);
    assert_int_equal(rename(path, emulator_save_path(session->emulator)), 0);
}

typedef struct {
    const Session *session; // null unless a frame is being recorded
    Buffer known;
    ChipWrites *writes;
} Recorder;

static Recorder *the_recorder(void) {
    static Recorder recorder;
    return &recorder;
}

static void note_page(Recorder *recorder) {
    const Buffer file = chip_file(recorder->session);
    const uint32_t count = recorder->writes->count;
    for (uint32_t at = 0; at < NDS_EEPROM_SIZE; at += LONGEST_WRITE) {
        if (memcmp(recorder->known.bytes + at, file.bytes + at, LONGEST_WRITE) != 0) {
            ChipWrite page = {at, LONGEST_WRITE, {0}};
            memcpy(page.bytes, file.bytes + at, LONGEST_WRITE);
            LIST_PUSH(test_arena(), recorder->writes, page);
        }
    }
    assert_in_range(recorder->writes->count - count, 0, 1);
    recorder->known = file;
}

// In place of the C library's, for the core too.
int fflush(FILE *stream) {
    const int result = fflush_unlocked(stream);
    if (the_recorder()->session && stream != stdout) {
        note_page(the_recorder());
    }
    return result;
}

void chip_record_frame(Session *session, uint32_t keys, ChipWrites *writes) {
    *the_recorder() = (Recorder){session, chip_file(session), writes};
    session_frame(session, keys);
    the_recorder()->session = NULL;
}
