// What the fuzzers share. They run in a folder of their own, which holds files for an input to
// name.
#pragma once

#include "runtime/game/saves/storage.h"
#include "src/cli/project.h"

enum {
    RIG_SAVE_BYTES = 2048,
};

typedef struct {
    uint8_t bytes[RIG_SAVE_BYTES];
} RigSave;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Writes the input to a file with that extension, and returns its path.
const char *rig_write_input(Arena *arena, const char *extension, const uint8_t *data, size_t size);
// It aborts on any access outside the save.
Storage rig_storage(RigSave *save);

// Plays with pictures and sound, in just the memory that the pack is said to need. `buttons` are
// letters, as in tests/play/console.h, and '?' is one drawn by `seed`.
void rig_play(const Pack *pack, RigSave *save, const char *buttons, uint32_t seed);
// Opens the input as every verb does. If it compiles, builds its ROMs and plays it.
void rig_try_game(const char *extension, const uint8_t *data, size_t size);
