// A save, which the bundled games then continue from. The input's first byte chooses the game, and
// the rest is XORed with a valid save of that game. For most inputs the checksum is then corrected,
// because otherwise little of the save would be read.
#include <stdlib.h>

#include "fuzz/harness.h"
#include "runtime/game/saves/slots.h"

enum {
    GAME_COUNT = 4,
    WITHOUT_CHECKSUM = 0xF0, // first bytes from this one up
};

typedef struct {
    Options options;
    Project project;
    SaveBytes save;
} Sample;

static const Sample *sample_of(uint32_t game) {
    static const char *const PATHS[GAME_COUNT] = {"checkpoints.txt", "games/mansion/game.txt",
                                                  "games/aventura/game.txt",
                                                  "games/overworld/game.txt"};
    static Sample samples[GAME_COUNT];
    Sample *sample = &samples[game];
    if (!sample->project.pack) {
        sample->options.game = PATHS[game];
        if (project_open(&sample->project, &sample->options, (PackOptions){.silent = true})) {
            abort();
        }
        harness_play(sample->project.pack, &sample->save, "xxxxxxxxrrrrrrrrrrrrdrrxrrm", 1);
    }
    return sample;
}

static void corrupt_contents(SaveBytes *save, const Pack *pack, const uint8_t *data, size_t size) {
    SaveSlots slots;
    slots_open(&slots, harness_storage(save), pack->game_id);
    SaveStream in = slots_read(&slots);
    SaveStream out = slots_begin(&slots);
    for (size_t at = 0; at < size || in.at < in.end; at += sizeof(uint32_t)) {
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
    const Sample *sample = sample_of(data[0] % GAME_COUNT);
    SaveBytes save = sample->save;
    if (data[0] < WITHOUT_CHECKSUM) {
        corrupt_contents(&save, sample->project.pack, data + 1, size - 1);
    }
    for (size_t i = 1; data[0] >= WITHOUT_CHECKSUM && i < size && i <= SAVE_BYTES; i++) {
        save.bytes[i - 1] ^= data[i];
    }
    harness_play(sample->project.pack, &save, "xx??s???", data[0] / GAME_COUNT);
    return 0;
}
