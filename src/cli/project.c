#include "src/cli/project.h"

#include <errno.h>
#include <string.h>

#include "src/cli/output.h"

// It reads one byte more than a source may have, so that the compiler can refuse a longer file.
static void read_and_compile(Project *project, const Options *options, PackOptions pack_options) {
    Disk *disk = ARENA_NEW(&project->arena, Disk, 1);
    disk_start(disk, &project->arena, options->game, &options->allowed_folders);
    project->input =
        (ProjectInput){.path = options->game,
                       .files = disk->files,
                       .codecs = &NATIVE_CODECS,
                       .target = options->target ? target_named(options->target) : NULL};
    project->input.text =
        os_read_file(&project->arena, options->game, MAX_SOURCE_BYTES + 1, &project->input.size);
    if (!project->input.text) {
        diagnostics_error(&project->diagnostics,
                          arena_format(&project->arena, "cannot read it: %s", strerror(errno)));
        return;
    }
    const double began = os_process_cpu_seconds();
    project_compile(project, pack_options);
    project->compile_seconds = os_process_cpu_seconds() - began;
}

Status project_open(Project *project, const Options *options, PackOptions pack_options) {
    project_init(project);
    pack_options.art_mode = options->art ? options->art - 1 : 0;
    read_and_compile(project, options, pack_options);
    print_diagnostics(options->game, &project->diagnostics);
    if (!project->game) {
        return project->overflow_picture.pixels
                   ? output_overflow_picture(options, project_disk(project),
                                             &project->overflow_picture)
                   : STATUS_FAULT;
    }
    if (options->art > project->game->art.mode_count) {
        return fail(STATUS_USAGE, "there is no art mode %u: the game has %u", options->art,
                    project->game->art.mode_count);
    }
    if (options->level > project->game->level_count) {
        return fail(STATUS_USAGE, "there is no level %u: the game has %u", options->level,
                    project->game->level_count);
    }
    const Target *target = project->input.target;
    if (options->art > 1 && target && target->second_art_mode_error) {
        return fail(STATUS_USAGE, "%s", target->second_art_mode_error);
    }
    return STATUS_DONE;
}

Status project_run_on_level(const Options *options, PackOptions pack_options, LevelAction *action) {
    Project project;
    Status status = project_open(&project, options, pack_options);
    if (status == STATUS_DONE) {
        status = project.game->level_count
                     ? action(&project, options, options->level ? options->level - 1 : 0)
                     : fail(STATUS_FAULT, "the game has messages but no level");
    }
    project_close(&project);
    return status;
}

const char *list_targets(const char *(*word_for)(const Target *target), Arena *arena) {
    const char *earlier = NULL;
    const char *last = NULL;
    for (const Target *target = TARGETS; target->name; target++) {
        if (word_for(target)) {
            earlier = earlier ? arena_format(arena, "%s, %s", earlier, last) : last;
            last = word_for(target);
        }
    }
    return earlier ? arena_format(arena, "%s or %s", earlier, last) : last;
}

static const char *name_if_offered(const Target *target) {
    return target->width ? target->name : NULL;
}

const Target *target_choose(const Options *options) {
    const Target *target = options->target ? target_named(options->target) : TARGETS;
    if (target && name_if_offered(target)) {
        return target;
    }
    Arena arena = {0};
    fail(STATUS_USAGE, "there is no target '%s': choose %s", options->target,
         list_targets(name_if_offered, &arena));
    arena_free(&arena);
    return NULL;
}
