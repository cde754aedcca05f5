#include "src/cli/project.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "src/assets/image/png/decode.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/assets/tiled/world_file.h"
#include "src/assets/world/read.h"
#include "src/cli/map_files.h"
#include "src/cli/print_diagnostics.h"
#include "src/cli/targets.h"
#include "src/lang/compile.h"
#include "src/project/walk/walk.h"

enum {
    // Millions of moves. Only what is used of it takes memory.
    HISTORY_BYTES = 64 << 20,
};

double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// A pipe has no size, and gets all the room. Pages that it does not reach cost nothing.
const char *read_source(const char *path, Arena *arena, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    struct stat facts;
    const bool is_small = fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) &&
                          facts.st_size < MAX_SOURCE_BYTES;
    const size_t room = is_small ? (size_t)facts.st_size : MAX_SOURCE_BYTES + 1;
    char *source = arena_alloc(arena, room + 1); // it always ends in a zero
    *size = fread(source, 1, room, file);
    const int error = ferror(file) ? errno : 0;
    fclose(file);
    errno = error;
    return error ? NULL : source;
}

// A map has no title screen to show, so it starts in its level. For the Arduino it is a world.
static const Game *compile(Project *project, const char *path, const char *source, size_t size,
                           PackOptions *pack_options) {
    const Files *files = &project->disk.files;
    const Target *target = target_named(project->disk.options->target);
    if (tiled_recognises_world(path, source) ||
        (target && target->is_arduino && tiled_recognises(path, source))) {
        pack_options->start_level = 1;
        const File *file = read_file_at(&project->disk, path, &project->diagnostics);
        return file ? walk_compile_world(files, file, &project->diagnostics) : NULL;
    }
    if (!tiled_recognises(path, source)) {
        return lang_compile_with_readers(source, size, *files,
                                         (Readers){tiled_reader(files, &project->diagnostics),
                                                   image_from_png, region_reader(files)},
                                         &project->diagnostics);
    }
    pack_options->start_level = 1;
    const Map *map = read_map_at(&project->disk, path, EXTENT_TILES, &project->diagnostics);
    return map ? walk_compile(map, &project->diagnostics) : NULL;
}

Status project_open(Project *project, const Options *options, PackOptions pack_options) {
    *project = (Project){.diagnostics.arena = &project->arena};
    disk_start(&project->disk, &project->arena, options->game, options);
    pack_options.art_mode = options->art ? options->art - 1 : 0;
    pack_options.files = &project->disk.files;
    pack_options.decoders = &CLIP_DECODERS;
    pack_options.png = image_from_png;
    Image crowding = {0};
    pack_options.crowding = &crowding;
    size_t size = 0;
    const char *source = read_source(options->game, &project->arena, &size);
    if (!source) {
        diagnostics_refuse(&project->diagnostics,
                           arena_format(&project->arena, "cannot read it: %s", strerror(errno)));
    }
    const double began = cpu_seconds();
    const Game *game = source ? compile(project, options->game, source, size, &pack_options) : NULL;
    if (game && pack_write(game, pack_options, &project->diagnostics, &project->pack_bytes)) {
        project->game = game;
        project->pack = buffer_at(&project->pack_bytes, 0);
    }
    project->compile_seconds = cpu_seconds() - began;
    print_diagnostics(options->game, &project->diagnostics);
    if (!project->game) {
        return crowding.pixels ? save_crowding(options, &project->disk, &crowding) : STATUS_FAULT;
    }
    if (options->art > project->game->art.mode_count) {
        return fail(STATUS_USAGE, "there is no art mode %u: the game has %u", options->art,
                    project->game->art.mode_count);
    }
    if (options->level > project->game->level_count) {
        return fail(STATUS_USAGE, "there is no level %u: the game has %u", options->level,
                    project->game->level_count);
    }
    return STATUS_DONE;
}

Status project_choose_level(const Project *project, const Options *options, uint32_t *level) {
    *level = options->level ? options->level - 1 : 0;
    return project->game->level_count ? STATUS_DONE
                                      : fail(STATUS_FAULT, "the game has messages but no level");
}

EngineMemory project_engine_memory(Project *project, uint32_t level) {
    const size_t size = game_memory_needed(project->pack, level) + HISTORY_BYTES;
    return (EngineMemory){.large = arena_alloc(&project->arena, size), .large_size = size};
}

void project_close(Project *project) {
    buffer_free(&project->pack_bytes);
    arena_free(&project->arena);
}
