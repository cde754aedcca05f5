#include "tests/arduino/slave/cards.h"

#include <string.h>

#include "simulator/chip/common.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/export/arduino/arduino.h"
#include "src/pack/audio.h"
#include "tests/support/card_commands.h"

const uint8_t *scratch_world(void) {
    uint8_t *bytes = ARENA_NEW(test_arena(), uint8_t, WORLD_BYTES + 512);
    random_fill(&(RandomGenerator){1}, bytes, WORLD_BYTES);
    scratch_bytes("WORLD.DAT", bytes, WORLD_BYTES);
    return bytes;
}

const char *scratch_songs(const char *const *paths) {
    GameFile songs[8] = {0};
    Game game = {.songs = songs};
    for (; *paths; paths++) {
        File *file = &songs[game.song_count++].file;
        file->path = strrchr(*paths, '/') + 1;
        file->bytes = (const uint8_t *)read_file(*paths, &file->size);
    }
    Diagnostics diagnostics = {.arena = test_arena()};
    Buffer pack = {0};
    Buffer out = {0};
    buffer_reserve(&pack, sizeof(Pack), PACK_ALIGNMENT);
    const PackOffset audio =
        pack_write_audio(&game, (PackOptions){.decoders = &CLIP_DECODERS}, &diagnostics, &pack);
    ((Pack *)buffer_at(&pack, 0))->audio = audio;
    assert_null(arduino_songs_write(&game, buffer_at(&pack, 0), &diagnostics, &out));
    scratch_bytes("SONGS.DAT", out.bytes, out.size);
    scratch_bytes("pack", pack.bytes, pack.size);
    buffer_free(&pack);
    buffer_free(&out);
    const char *warnings = "";
    for (uint32_t i = 0; i < diagnostics.list.count; i++) {
        warnings =
            arena_format(test_arena(), "%s%s\n", warnings, diagnostics.list.items[i].message);
    }
    if (diagnostics.error_count > 0) {
        fail_msg("%s", warnings);
    }
    return warnings;
}

CardImage make_card(const char *commands) {
    run_card_commands(arena_format(
        test_arena(), "rm -f card; fill() { on mcopy WORLD.DAT SONGS.DAT ::; }\n%s", commands));
    CardImage image;
    assert_null(card_image_open(&image, scratch_path("card")));
    return image;
}

uint8_t *find_on_card(const CardImage *image, const void *bytes, size_t count) {
    uint8_t *place = image->bytes;
    while (memcmp(place, bytes, count) != 0) {
        place += 32;
        assert_true(place < image->bytes + (16 << 20));
    }
    return place;
}
