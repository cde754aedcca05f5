// A song in tracker notation or a MIDI file, which are told apart by their contents, and its
// playing.
#include "fuzz/harness.h"
#include "runtime/audio/audio.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/pack/audio.h"

enum {
    BLOCKS = 24,
};

static void play(const Pack *pack) {
    Audio audio;
    int16_t samples[AUDIO_BLOCK];
    audio_init(&audio, pack);
    audio_play_song(&audio, 0);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        audio_render(&audio, samples, AUDIO_BLOCK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Disk disk;
    Buffer pack = {0};
    disk_start(&disk, &arena, "input", &(AllowedFolders){0});
    const char *bytes = arena_string(&arena, (const char *)data, size);
    const File file = {.path = "input", .bytes = (const uint8_t *)bytes, .size = size};
    if (pack_write_lone_song(file, (PackOptions){.files = &disk.files, .decoders = &CLIP_DECODERS},
                             &diagnostics, &pack)) {
        play(buffer_at(&pack, 0));
    }
    buffer_free(&pack);
    arena_free(&arena);
    return 0;
}
