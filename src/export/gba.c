// Joins the embedded runtime and a pack. All that a game will need is known from its pack, so one
// that passes the checks here cannot run out of memory on the console.
#include "src/export/gba.h"

#include <string.h>

#include "runtime/play/play.h"
#include "src/export/gba_header.h"
#include "src/pack/format/gba.h"
#include "src/pack/format/scenery.h"

enum {
    GBA_POINTER_SIZE = 4,
};

// Made by the build, from platform/gba.
extern const uint8_t gba_runtime_image[];
extern const size_t gba_runtime_image_size;

static size_t free_memory(const Pack *pack) {
    GbaInfo info;
    memcpy(&info, gba_runtime_image + GBA_INFO_AT, sizeof info);
    return gba_engine_memory(&info, pack);
}

static const char *shortage(const char *what, size_t needed, const char *resource, size_t available,
                            const char *advice, Arena *arena) {
    return arena_format(arena,
                        "the game does not fit the GBA: %s needs %zu bytes of %s and there are "
                        "%zu, so it is %zu over; %s",
                        what, needed, resource, available, needed - available, advice);
}

static const char *memory_misfit(const Game *game, const Pack *pack, Arena *arena) {
    uint32_t too_large = 0;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        too_large += engine_memory_needed(pack, i, GBA_POINTER_SIZE) > free_memory(pack);
    }
    if (too_large == 0) {
        return NULL;
    }
    const uint32_t largest = engine_largest_level(pack, GBA_POINTER_SIZE);
    const size_t most = engine_memory_needed(pack, largest, GBA_POINTER_SIZE);
    const Level *level = &game->levels[largest];
    const char *what = arena_format(arena, "level %u (line %u, %ux%u cells)", largest + 1,
                                    level->line, level->width, level->height);
    const char *others = too_large > 1 ? arena_format(arena, " and %u more", too_large - 1) : "";
    const char *advice = arena_format(
        arena, "make it%s smaller, or have fewer rules, or fewer objects that move or change",
        others);
    return shortage(what, most, "memory", free_memory(pack), advice, arena);
}

static const char *what_to_cut(const Game *game, const Pack *pack, Arena *arena) {
    const size_t effects = pack->audio ? pack_audio(pack)->effect_bytes : 0;
    size_t music = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0; pack->audio && i < game->song_count; i++) {
        music += pack_song(pack, i)->bytes;
        largest = pack_song(pack, i)->bytes > pack_song(pack, largest)->bytes ? i : largest;
    }
    if (music + effects < pack->size / 2) {
        return "cut levels or rules";
    }
    if (effects > music) {
        return arena_format(arena, "effects take %zu bytes, at %d a second: shorten or drop some",
                            effects, PACK_SAMPLE_RATE);
    }
    return arena_format(arena,
                        "music takes %zu bytes, at %d a second for a module or a WAV file: shorten "
                        "or drop some, such as %s (line %u, %u bytes)",
                        music, PACK_SAMPLE_RATE, game->songs[largest].file.path,
                        game->songs[largest].mention.place.line, pack_song(pack, largest)->bytes);
}

// Characters and layers need no check, as the compiler keeps them within the GBA's means.
static const char *scenery_misfit(const Pack *pack, uint32_t level, Arena *arena) {
    const PackScenery *scenery = pack_scenery(pack, level);
    if (!scenery) {
        return NULL;
    }
    const char *what = arena_format(arena, "the map of level %u", level + 1);
    const PackSceneryAnimation *animations = pack_at(pack, scenery->animations.at);
    size_t bytes = 0;
    for (uint32_t i = 0; i < scenery->animations.count; i++) {
        bytes += animations[i].character_count * pack_character_bytes(scenery);
    }
    if (bytes > GBA_SCENERY_ANIMATED_BYTES) {
        return shortage(what, bytes, "animated characters", GBA_SCENERY_ANIMATED_BYTES,
                        "animate fewer tiles, or put fewer other tiles over and under them", arena);
    }
    if (scenery->animations.count > GBA_SCENERY_ANIMATIONS) {
        return arena_format(arena,
                            "the game does not fit the GBA: %s has %u animations and there is time "
                            "for %u; animate fewer tiles, or give more of them the same timing",
                            what, scenery->animations.count, GBA_SCENERY_ANIMATIONS);
    }
    return NULL;
}

const char *gba_misfit(const Game *game, const Pack *pack, Arena *arena) {
    size_t rom_size = gba_runtime_image_size + pack->size;
    if (rom_size > GBA_ROM_LIMIT) {
        return shortage("it", rom_size, "ROM", GBA_ROM_LIMIT, what_to_cut(game, pack, arena),
                        arena);
    }
    const char *memory = memory_misfit(game, pack, arena);
    if (memory) {
        return memory;
    }
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const char *scenery = scenery_misfit(pack, level, arena);
        if (scenery) {
            return scenery;
        }
    }
    size_t save_size = play_storage_needed(pack);
    if (save_size > GBA_SRAM_SIZE) {
        return shortage("saving a checkpoint", save_size, "SRAM", GBA_SRAM_SIZE,
                        "make the largest level smaller, have fewer objects that rules change, "
                        "or do without `checkpoint`",
                        arena);
    }
    return NULL;
}

void gba_write_rom(const Game *game, const Pack *pack, Buffer *rom) {
    buffer_append(rom, gba_runtime_image, gba_runtime_image_size, 1);
    buffer_append(rom, pack, pack->size, PACK_ALIGNMENT);
    gba_header_write(rom->bytes, game->prelude.title, pack->game_id);
}
