#include "src/export/rom.h"

#include <string.h>

#include "format/audio.h"
#include "format/scenery.h"
#include "runtime/play/play.h"

enum {
    TITLE_LENGTH = 12,
    GAME_CODE_LENGTH = 4,
    MAKER_LENGTH = 2,
};

// ---- Whether a game fits ----

static const char *describe_shortage(const ExportJob *job, const ConsoleLimits *limits,
                                     const char *what, size_t needed, MemoryLimit limit,
                                     const char *advice) {
    return arena_format(job->warnings.arena,
                        "the game does not fit the %s: %s needs %zu bytes of %s and there are "
                        "%zu, so it is %zu over; %s",
                        limits->console, what, needed, limit.name, limit.size, needed - limit.size,
                        advice);
}

static const char *describe_level(const Level *level, uint32_t number, Arena *arena) {
    if (!level->world) {
        return arena_format(arena, "level %u (line %u, %ux%u cells)", number, level->line,
                            level->width, level->height);
    }
    const TiledWorld *tiled_world = level->world->tiled_world;
    const Map *largest = tiled_world->maps.items[0].map;
    for (uint32_t i = 1; i < tiled_world->maps.count; i++) {
        const Map *map = tiled_world->maps.items[i].map;
        largest = map->width * map->height > largest->width * largest->height ? map : largest;
    }
    return arena_format(arena, "the world '%s' (whose largest map is '%s', of %ux%u cells)",
                        tiled_world->file->path, largest->place.file->path, largest->width,
                        largest->height);
}

static const char *memory_error(const ExportJob *job, const ConsoleLimits *limits) {
    const Pack *pack = job->pack;
    Arena *arena = job->warnings.arena;
    const MemoryLimit memory = {"memory", limits->engine_memory};
    uint32_t too_large = 0;
    uint32_t largest = 0;
    size_t needed = 0;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        const size_t size = game_console_memory_needed(pack, i);
        too_large += size > memory.size;
        largest = size > needed ? i : largest;
        needed = size > needed ? size : needed;
    }
    if (too_large == 0) {
        return NULL;
    }
    const char *what = describe_level(&job->game->levels[largest], largest + 1, arena);
    const char *others = too_large > 1 ? arena_format(arena, " and %u more", too_large - 1) : "";
    const char *advice = arena_format(
        arena, "make it%s smaller, or have fewer rules, or fewer objects that move or change",
        others);
    return describe_shortage(job, limits, what, needed, memory, advice);
}

static const char *advise_what_to_cut(const Game *game, const Pack *pack, Arena *arena) {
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
                        game->songs[largest].location.place.line, pack_song(pack, largest)->bytes);
}

// Characters and layers need no check, because the compiler keeps them within the GBA's limits.
static const char *scenery_error(const ExportJob *job, const ConsoleLimits *limits,
                                 uint32_t level) {
    const PackScenery *scenery = pack_scenery(job->pack, level);
    if (!scenery) {
        return NULL;
    }
    const char *what = arena_format(job->warnings.arena, "the map of level %u",
                                    pack_level(job->pack, level)->number + 1);
    const PackSceneryAnimation *animations = pack_at(job->pack, scenery->animations.at);
    size_t bytes = 0;
    for (uint32_t i = 0; i < scenery->animations.count; i++) {
        bytes += animations[i].character_count * pack_character_bytes(scenery);
    }
    if (bytes > limits->animated_bytes) {
        return describe_shortage(
            job, limits, what, bytes, (MemoryLimit){"animated characters", limits->animated_bytes},
            "animate fewer tiles, or put fewer other tiles over and under them");
    }
    if (scenery->animations.count > limits->animations) {
        return arena_format(job->warnings.arena,
                            "the game does not fit the %s: %s has %u animations and there is time "
                            "for %u; animate fewer tiles, or give more of them the same timing",
                            limits->console, what, scenery->animations.count, limits->animations);
    }
    return NULL;
}

static const char *fit_error(const ExportJob *job, const ConsoleLimits *limits) {
    const Pack *pack = job->pack;
    if (limits->program_needed > limits->program.size) {
        return describe_shortage(job, limits, "it", limits->program_needed, limits->program,
                                 advise_what_to_cut(job->game, pack, job->warnings.arena));
    }
    const char *error = memory_error(job, limits);
    for (uint32_t level = 0; !error && level < pack->board_count; level++) {
        error = scenery_error(job, limits, level);
    }
    const size_t save_size = play_storage_needed(pack);
    if (!error && save_size > limits->saves.size && pack->flags & PACK_HAS_WORLDS) {
        return describe_shortage(
            job, limits, "saving all that rules can change", save_size, limits->saves,
            "have fewer maps, or fewer objects that rules move or remove, or no rule that makes "
            "objects without using others up; or split the world in two");
    }
    if (!error && save_size > limits->saves.size) {
        return describe_shortage(
            job, limits, "saving a checkpoint", save_size, limits->saves,
            "make the largest level smaller, have fewer objects that rules change, "
            "or do without `checkpoint`");
    }
    return error;
}

bool rom_check_fit(ExportJob *job, const ConsoleLimits *limits) {
    job->fit_error = fit_error(job, limits);
    return !job->fit_error;
}

void rom_finish(ExportJob *job, Buffer rom) {
    export_add_file(job, NULL, rom);
    for (uint32_t i = 0; i < job->game->song_count; i++) {
        const PackSong *song = pack_song(job->pack, i);
        const uint32_t seconds = (song->length + PACK_SAMPLE_RATE / 2) / PACK_SAMPLE_RATE;
        buffer_print(&job->summary, "music %s (%u:%02u) takes %u bytes of the ROM's %zu\n",
                     job->game->songs[i].file.path, seconds / 60, seconds % 60, song->bytes,
                     rom.size);
    }
}

// ---- The cartridge header ----

// The console compares these bytes with its own copy, and locks up if they differ.
const uint8_t ROM_LOGO[ROM_LOGO_SIZE] = {
    0x24, 0xFF, 0xAE, 0x51, 0x69, 0x9A, 0xA2, 0x21, 0x3D, 0x84, 0x82, 0x0A, 0x84, 0xE4, 0x09, 0xAD,
    0x11, 0x24, 0x8B, 0x98, 0xC0, 0x81, 0x7F, 0x21, 0xA3, 0x52, 0xBE, 0x19, 0x93, 0x09, 0xCE, 0x20,
    0x10, 0x46, 0x4A, 0x4A, 0xF8, 0x27, 0x31, 0xEC, 0x58, 0xC7, 0xE8, 0x33, 0x82, 0xE3, 0xCE, 0xBF,
    0x85, 0xF4, 0xDF, 0x94, 0xCE, 0x4B, 0x09, 0xC1, 0x94, 0x56, 0x8A, 0xC0, 0x13, 0x72, 0xA7, 0xFC,
    0x9F, 0x84, 0x4D, 0x73, 0xA3, 0xCA, 0x9A, 0x61, 0x58, 0x97, 0xA3, 0x27, 0xFC, 0x03, 0x98, 0x76,
    0x23, 0x1D, 0xC7, 0x61, 0x03, 0x04, 0xAE, 0x56, 0xBF, 0x38, 0x84, 0x00, 0x40, 0xA7, 0x0E, 0xFD,
    0xFF, 0x52, 0xFE, 0x03, 0x6F, 0x95, 0x30, 0xF1, 0x97, 0xFB, 0xC0, 0x85, 0x60, 0xD6, 0x80, 0x25,
    0xA9, 0x63, 0xBE, 0x03, 0x01, 0x4E, 0x38, 0xE2, 0xF9, 0xA2, 0x34, 0xFF, 0xBB, 0x3E, 0x03, 0x44,
    0x78, 0x00, 0x90, 0xCB, 0x88, 0x11, 0x3A, 0x94, 0x65, 0xC0, 0x7C, 0x63, 0x87, 0xF0, 0x3C, 0xAF,
    0xD6, 0x25, 0xE4, 0x8B, 0x38, 0x0A, 0xAC, 0x72, 0x21, 0xD4, 0xF8, 0x07,
};

// The field holds upper-case ASCII, so other characters are left out.
static void write_title(uint8_t *field, const char *title) {
    uint32_t length = 0;
    for (; *title && length < TITLE_LENGTH; title++) {
        uint8_t c = (uint8_t)*title;
        if (c >= 'a' && c <= 'z') {
            field[length++] = (uint8_t)(c - 'a' + 'A');
        } else if (c <= 'Z' && (c > ' ' || (c == ' ' && length > 0))) {
            field[length++] = c;
        }
    }
    if (length == 0) {
        memcpy(field, "TESELA", sizeof "TESELA");
    }
}

// Emulators and flash carts choose a save type by the code of a game that they know. Those codes
// start with a letter, so this one starts with a digit. The GBA's exporter puts its own digit
// there.
static void write_game_code(uint8_t *field, uint32_t game_id) {
    field[0] = '5';
    for (uint32_t i = 1; i < GAME_CODE_LENGTH; i++, game_id /= 26) {
        field[i] = (uint8_t)('A' + game_id % 26);
    }
}

void rom_header_write_names(uint8_t *fields, const char *title, uint32_t game_id) {
    write_title(fields, title);
    write_game_code(fields + TITLE_LENGTH, game_id);
    memset(fields + TITLE_LENGTH + GAME_CODE_LENGTH, '0', MAKER_LENGTH);
}
