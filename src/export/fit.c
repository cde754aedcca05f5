#include "src/export/fit.h"

#include "format/scenery.h"
#include "runtime/play/play.h"

typedef struct {
    const Means *means;
    const Game *game;
    const Pack *pack;
    Arena *arena;
} Fitting;

static const char *shortage(const Fitting *fitting, const char *what, size_t needed, Store store,
                            const char *advice) {
    return arena_format(fitting->arena,
                        "the game does not fit the %s: %s needs %zu bytes of %s and there are "
                        "%zu, so it is %zu over; %s",
                        fitting->means->console, what, needed, store.name, store.size,
                        needed - store.size, advice);
}

static const char *describe_level(const Level *level, uint32_t number, Arena *arena) {
    if (!level->world) {
        return arena_format(arena, "level %u (line %u, %ux%u cells)", number, level->line,
                            level->width, level->height);
    }
    const Region *region = level->world->region;
    const Map *largest = region->maps.items[0].map;
    for (uint32_t i = 1; i < region->maps.count; i++) {
        const Map *map = region->maps.items[i].map;
        largest = map->width * map->height > largest->width * largest->height ? map : largest;
    }
    return arena_format(arena, "the world '%s' (whose largest map is '%s', of %ux%u cells)",
                        region->file->path, largest->place.file->path, largest->width,
                        largest->height);
}

static const char *memory_misfit(const Fitting *fitting) {
    const Pack *pack = fitting->pack;
    Arena *arena = fitting->arena;
    const Store memory = {"memory", fitting->means->engine_memory};
    uint32_t too_large = 0;
    uint32_t largest = 0;
    size_t most = 0;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        const size_t needed = game_console_memory_needed(pack, i);
        too_large += needed > memory.size;
        largest = needed > most ? i : largest;
        most = needed > most ? needed : most;
    }
    if (too_large == 0) {
        return NULL;
    }
    const char *what = describe_level(&fitting->game->levels[largest], largest + 1, arena);
    const char *others = too_large > 1 ? arena_format(arena, " and %u more", too_large - 1) : "";
    const char *advice = arena_format(
        arena, "make it%s smaller, or have fewer rules, or fewer objects that move or change",
        others);
    return shortage(fitting, what, most, memory, advice);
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
static const char *scenery_misfit(const Fitting *fitting, uint32_t level) {
    const Means *means = fitting->means;
    const PackScenery *scenery = pack_scenery(fitting->pack, level);
    if (!scenery) {
        return NULL;
    }
    const char *what = arena_format(fitting->arena, "the map of level %u",
                                    pack_level(fitting->pack, level)->number + 1);
    const PackSceneryAnimation *animations = pack_at(fitting->pack, scenery->animations.at);
    size_t bytes = 0;
    for (uint32_t i = 0; i < scenery->animations.count; i++) {
        bytes += animations[i].character_count * pack_character_bytes(scenery);
    }
    if (bytes > means->animated_bytes) {
        return shortage(fitting, what, bytes, (Store){"animated characters", means->animated_bytes},
                        "animate fewer tiles, or put fewer other tiles over and under them");
    }
    if (scenery->animations.count > means->animations) {
        return arena_format(fitting->arena,
                            "the game does not fit the %s: %s has %u animations and there is time "
                            "for %u; animate fewer tiles, or give more of them the same timing",
                            means->console, what, scenery->animations.count, means->animations);
    }
    return NULL;
}

const char *fit_misfit(const Means *means, const Game *game, const Pack *pack, Arena *arena) {
    const Fitting fitting = {means, game, pack, arena};
    if (means->program_needed > means->program.size) {
        return shortage(&fitting, "it", means->program_needed, means->program,
                        what_to_cut(game, pack, arena));
    }
    const char *misfit = memory_misfit(&fitting);
    for (uint32_t level = 0; !misfit && level < pack->board_count; level++) {
        misfit = scenery_misfit(&fitting, level);
    }
    const size_t save_size = play_storage_needed(pack);
    if (!misfit && save_size > means->saves.size) {
        return shortage(&fitting, "saving a checkpoint", save_size, means->saves,
                        "make the largest level smaller, have fewer objects that rules change, "
                        "or do without `checkpoint`");
    }
    return misfit;
}
