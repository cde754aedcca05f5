// Helpers that the fuzzers share. A fuzzer runs in a folder of its own, which holds files that an
// input may refer to.
#pragma once

#include "runtime/game/saves/storage.h"
#include "src/cli/project.h"

enum {
    SAVE_BYTES = 4096,
};

typedef struct {
    uint8_t bytes[SAVE_BYTES];
} SaveBytes;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Writes the input to a file with that extension, and returns its path.
const char *harness_write_input(Arena *arena, const char *extension, const uint8_t *data,
                                size_t size);
// It aborts on any access outside the save.
Storage harness_storage(SaveBytes *save);

// Plays with pictures and sound, in just the memory that the pack is said to need. `buttons` are
// letters, as in tests/play/host_game.h, and '?' is one drawn by `seed`.
void harness_play(const Pack *pack, SaveBytes *save, const char *buttons, uint32_t seed);
// Opens the input as every verb does. If it compiles, exports it and plays it.
void harness_try_game(const char *extension, const uint8_t *data, size_t size);
