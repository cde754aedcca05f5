// `tesela tiles`: Tiled maps in, C out. Nothing is written until every map has converted.
#include <stdio.h>
#include <string.h>

#include "src/assets/file_name.h"
#include "src/assets/tiled/read.h"
#include "src/cli/output.h"
#include "src/export/rooms.h"
#include "src/project/project.h"

typedef struct {
    const Options *options;
    Arena arena;
    Room *rooms;
    Disk *disks;   // one for each room
    Arena *arenas; // one for each room too, because the limit on memory is for one map
    uint32_t count;
} TilesJob;

enum {
    HEADER,
    SOURCE,
    PREVIEW,
    OUTPUT_COUNT,
};

// A programmer's own maps keep their tilesets wherever the project has them.
static const AllowedFolders ALL_FOLDERS = {{"/"}, 1};

static Status convert(TilesJob *job, uint32_t index) {
    const char *path = job->options->inputs[index];
    Room *room = &job->rooms[index];
    Disk *disk = &job->disks[index];
    Diagnostics diagnostics = {.arena = &job->arenas[index]};
    disk_start(disk, diagnostics.arena, path, &ALL_FOLDERS);
    const File *file = read_map_file(&disk->files, path, &diagnostics);
    const Map *map = file ? tiled_read(&disk->files, file, EXTENT_EXPORT, &diagnostics) : NULL;
    const bool is_converted = map && room_convert(map, room, &diagnostics);
    print_diagnostics(path, &diagnostics);
    if (room->result.overflow_picture.pixels) {
        return output_overflow_picture(job->options, disk, &room->result.overflow_picture);
    }
    return is_converted ? STATUS_DONE : STATUS_FAULT;
}

// The user did not choose the header's name, so a header that somebody wrote must not be replaced.
static bool is_handwritten(const char *path, Arena *arena) {
    const size_t banner_size = strlen(ROOMS_BANNER) - 1; // without the line's end
    size_t size = 0;
    const char *start = os_read_file(arena, path, banner_size, &size);
    return start && size && strncmp(start, ROOMS_BANNER, banner_size) != 0;
}

// The preview is the last, and has no path if it is not wanted.
static Status write_outputs(TilesJob *job, const OutputFile *outputs) {
    const uint32_t count = outputs[PREVIEW].path ? OUTPUT_COUNT : PREVIEW;
    for (uint32_t i = 0; i < count * job->count; i++) {
        const Status status =
            output_check(job->options, &job->disks[i / count], outputs[i % count].path);
        if (status != STATUS_DONE) {
            return status;
        }
    }
    if (is_handwritten(outputs[HEADER].path, &job->arena)) {
        return fail(STATUS_USAGE,
                    "the header would replace '%s', which 'tesela tiles' did not write; choose "
                    "another name for the output, or delete that file",
                    outputs[HEADER].path);
    }
    return output_report(os_replace_files(outputs, count, (ReplaceOptions){0}));
}

static Status make_outputs(TilesJob *job) {
    const char *output = job->options->output;
    const int length = (int)strlen(output) - (int)strlen(".c");
    const char *base = arena_format(&job->arena, "%.*s", length, output);
    OutputFile outputs[OUTPUT_COUNT] = {
        [HEADER].path = arena_format(&job->arena, "%s.h", base),
        [SOURCE].path = output,
        [PREVIEW].path = job->options->preview,
    };
    rooms_write_c(job->rooms, job->count, path_file_name(base), &outputs[HEADER].contents,
                  &outputs[SOURCE].contents);
    const bool has_preview =
        !outputs[PREVIEW].path ||
        rooms_write_preview(job->rooms, job->count, &outputs[PREVIEW].contents);
    const Status status =
        has_preview
            ? write_outputs(job, outputs)
            : fail(STATUS_FAULT, "the preview would pass the limit of %d pixels; leave it out",
                   MAX_PREVIEW_PIXELS);
    for (uint32_t i = 0; i < OUTPUT_COUNT; i++) {
        buffer_free(&outputs[i].contents);
    }
    return status;
}

static void print_summary(const char *path, const Room *room) {
    const PackScenery *scenery = room_scenery(room);
    printf("%s: %u layer%s of %ux%u, %u metatiles, %u characters of %u bits, %u palette entries\n",
           path, scenery->layers.count, scenery->layers.count == 1 ? "" : "s", scenery->columns,
           scenery->rows, scenery->metatiles.count, scenery->characters.count,
           scenery->bits_per_pixel, room->result.colour_count);
    const Map *map = room->tiles.map;
    if (map->origin_x || map->origin_y) {
        printf("%s: the room starts at Tiled's cell %d,%d\n", path, map->origin_x, map->origin_y);
    }
}

static Status check_names(const Options *options) {
    if (!has_extension(options->output, "c")) {
        return fail(STATUS_USAGE, "'%s' is not the name of a C file: it must end in .c",
                    options->output);
    }
    if (strpbrk(path_file_name(options->output), "\"\\?\r\n")) {
        return fail(STATUS_USAGE, "'%s' cannot be named in an #include; choose a plainer name",
                    options->output);
    }
    if (options->preview && !has_extension(options->preview, "png")) {
        return fail(STATUS_USAGE, "the preview's name, '%s', must end in .png", options->preview);
    }
    return STATUS_DONE;
}

static Status run(const Options *options) {
    TilesJob job = {.options = options, .count = options->input_count};
    job.rooms = ARENA_NEW(&job.arena, Room, job.count);
    job.disks = ARENA_NEW(&job.arena, Disk, job.count);
    job.arenas = ARENA_NEW(&job.arena, Arena, job.count);
    Status status = check_names(options);
    for (uint32_t i = 0; i < job.count && status == STATUS_DONE; i++) {
        status = convert(&job, i);
    }
    status = status == STATUS_DONE ? make_outputs(&job) : status;
    for (uint32_t i = 0; i < job.count; i++) {
        if (status == STATUS_DONE) {
            print_summary(options->inputs[i], &job.rooms[i]);
        }
        buffer_free(&job.rooms[i].bytes);
        arena_free(&job.arenas[i]);
    }
    arena_free(&job.arena);
    return status;
}

const Verb tiles_verb = {
    .name = "tiles",
    .summary = "Turn Tiled maps into C arrays for the GBA or DS",
    .help = "Usage: tesela tiles MAP... -o OUT.c [--preview OUT.png]\n"
            "\n"
            "Writes each map (.tmx or .tmj) as a room: palette, characters, metatiles and layers\n"
            "in the hardware's formats. OUT.h declares them. A map with too many characters is\n"
            "refused with status 3, and OUT.c.characters.png marks the ones to cut.\n"
            "\n"
            "  -o OUT.c            the file to write, with OUT.h beside it\n"
            "  --preview OUT.png   the rooms as drawn back from the arrays, one below another\n",
    .accepted = OPTION_OUTPUT | OPTION_PREVIEW | OPTION_SEVERAL_INPUTS,
    .run = run,
};
