// A save, which the bundled games then continue from. The input's first byte chooses the game and
// its save, and the rest is XORed with that save. For most inputs the checksum is then corrected,
// because otherwise little of the save would be read.
#include <stdio.h>
#include <stdlib.h>

#include "format/gba.h"
#include "fuzz/harness.h"
#include "runtime/game/saves/saves.h"

enum {
    WITHOUT_CHECKSUM = 0xF0, // first bytes from this one up
};

// A save is made by playing, or is a file that the first release wrote on a GBA.
static const struct {
    const char *game;
    const char *old_save;
} SOURCES[] = {
    {"checkpoints.txt", NULL},
    {"games/mansion/game.txt", NULL},
    {"games/aventura/game.txt", NULL},
    {"games/overworld/game.txt", NULL},
    {"exchanges.txt", NULL},
    {"exchanges.txt", "saves/hamlet/gba.sav"},
    {"saves/hamlet/game.txt", "saves/hamlet/gba.sav"},
    {"saves/keepsake/game.txt", "saves/keepsake/gba.sav"},
};

enum {
    SAMPLE_COUNT = sizeof SOURCES / sizeof *SOURCES,
};

typedef struct {
    Options options;
    Project project;
    SaveBytes save;
} Sample;

static void read_old_save(const char *path, SaveBytes *save) {
    FILE *file = fopen(path, "rb");
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        if (!file || fseek(file, (long)(slot * GBA_SRAM_SIZE / SLOT_COUNT), SEEK_SET) != 0 ||
            fread(save->bytes + slot * SAVE_BYTES / SLOT_COUNT, SAVE_BYTES / SLOT_COUNT, 1, file) !=
                1) {
            abort();
        }
    }
    fclose(file);
}

static const Sample *sample_of(uint32_t index) {
    static Sample samples[SAMPLE_COUNT];
    Sample *sample = &samples[index];
    if (sample->project.pack) {
        return sample;
    }
    sample->options.game = SOURCES[index].game;
    if (project_open(&sample->project, &sample->options, (PackOptions){.silent = true})) {
        abort();
    }
    if (SOURCES[index].old_save) {
        read_old_save(SOURCES[index].old_save, &sample->save);
    } else {
        harness_play(sample->project.pack, &sample->save, "xxxxxxxxrrrrrrrrrrrrdrrxrrm", 1);
    }
    return sample;
}

// The first byte is a number of words to leave alone, so that a short input reaches every chunk.
static void corrupt_contents(SaveBytes *save, const Pack *pack, const uint8_t *data, size_t size) {
    SaveSlots slots;
    saves_find(&slots, harness_storage(save), pack);
    slots.game_id += size % 4 == 3; // as if under another title
    SaveStream in = slots_read(&slots);
    SaveStream out = slots_begin(&slots);
    for (uint32_t word = 0; size > 0 && word < data[0] && in.at < in.end; word++) {
        stream_put(&out, stream_get(&in));
    }
    for (size_t at = 1; at < size || in.at < in.end; at += sizeof(uint32_t)) {
        uint32_t word = stream_get(&in);
        for (size_t i = 0; i < sizeof word && at + i < size; i++) {
            word ^= (uint32_t)data[at + i] << (8 * i);
        }
        stream_put(&out, word);
    }
    slots_commit(&slots, out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    const Sample *sample = sample_of(data[0] % SAMPLE_COUNT);
    SaveBytes save = sample->save;
    if (data[0] < WITHOUT_CHECKSUM) {
        corrupt_contents(&save, sample->project.pack, data + 1, size - 1);
    }
    for (size_t i = 1; data[0] >= WITHOUT_CHECKSUM && i < size && i <= SAVE_BYTES; i++) {
        save.bytes[i - 1] ^= data[i];
    }
    harness_play(sample->project.pack, &save, size % 2 ? "xx??s???" : "dxx?s???",
                 data[0] / SAMPLE_COUNT);
    return 0;
}
