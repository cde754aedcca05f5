#include "tests/arduino/slave/cards.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

#include "simulator/chip/common.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/export/arduino/arduino.h"
#include "src/pack/audio.h"

extern char **environ;

// mtools goes on from the cluster that FAT32 says was last taken, so `clutter` has it forget that.
static const char FUNCTIONS[] =
    "set -e; PATH=$PATH:/usr/sbin:/sbin; cd \"$0\"; rm -f card; exec >/dev/null\n"
    "whole() { truncate -s $1 card; shift; at=0; mkfs.fat \"$@\" card 2>&1; }\n"
    "parted() { truncate -s $1 card; echo 8192 | sfdisk -q --no-tell-kernel -X $2 card\n"
    "  shift 2; at=8192; mkfs.fat --offset $at \"$@\" card 2>&1; }\n"
    "on() { tool=$1; shift; $tool -i card@@$((at * 512)) \"$@\"; }\n"
    "fill() { on mcopy WORLD.DAT SONGS.DAT ::; }\n"
    "clutter() { mkdir -p junk\n"
    "  for i in $(seq 10 69); do printf %1500s > \"junk/World.dat of day $i\"; done\n"
    "  on mcopy junk/* ::; printf x > junk/WORLD.DAT; on mcopy junk/WORLD.DAT ::\n"
    "  rm junk/WORLD.DAT; on mdel ::WORLD.DAT '::*day ?[02468]'\n"
    "  on mcopy -o junk/*0 ::; on minfo :: | grep -q infoSector || return 0\n"
    "  printf '\\2\\0\\0\\0' | dd of=card bs=1 seek=$((at * 512 + 1004)) conv=notrunc 2>&1; }\n";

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
    const char *arguments[] = {"sh", "-c", arena_format(test_arena(), "%s%s", FUNCTIONS, commands),
                               scratch_path(""), NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, (char **)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0) {
        fail_msg("could not make the card: %s", commands);
    }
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
