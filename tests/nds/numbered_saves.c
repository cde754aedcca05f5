#include "tests/nds/numbered_saves.h"

#include <string.h>

#include "tests/play/host_game.h"

enum {
    MAX_STEPS = 10000,
};

const Pack *numbered_saves_pack(void) {
    static const Pack *pack;
    pack = pack ? pack : compile_play_game((PlayGameSpec){.levels = "P.G"})->pack;
    return pack;
}

NumberedSaves *numbered_saves_open(Medium medium) {
    static NumberedSaves saves;
    static uint8_t copy[NDS_MAX_SAVE_SIZE];
    const Pack *pack = numbered_saves_pack();
    memset(copy, '?', sizeof copy);
    slots_open(&saves.slots, backup_open(&saves.backup, medium, copy, pack), pack->game_id);
    return &saves;
}

// Some pages differ from one save to the next, and some do not.
static uint32_t word_of(uint32_t number, uint32_t index) {
    return index / 40 % 3 == 1 ? index : number + index * 0x01020301;
}

void numbered_save_write(SaveSlots *slots, uint32_t number, uint32_t size) {
    SaveStream out = slots_begin(slots);
    for (uint32_t i = 0; i < size / sizeof(uint32_t); i++) {
        stream_put(&out, word_of(number, i));
    }
    slots_commit(slots, out);
}

uint32_t numbered_save_read(const SaveSlots *slots) {
    SaveStream in = slots_read(slots);
    const uint32_t number = stream_get(&in);
    for (uint32_t i = 1; in.at < in.end; i++) {
        assert_int_equal(stream_get(&in), word_of(number, i));
    }
    return number;
}

bool numbered_saves_finish(NumberedSaves *saves) {
    for (uint32_t frame = 0; backup_is_writing(&saves->backup); frame++) {
        assert_true(frame < MAX_STEPS);
        backup_step(&saves->backup, &saves->slots);
    }
    return !backup_cannot_save(&saves->backup, &saves->slots);
}
