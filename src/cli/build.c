// `tesela build`: a game in, a ROM, a web page or the Arduino's files out.
#include <stdio.h>
#include <string.h>

#include "src/cli/output.h"
#include "src/cli/project.h"

static const char *extension_of(const Target *target) {
    return target->extension;
}

static const char *name_if_folder(const Target *target) {
    return target->extension ? NULL : target->name;
}

// The output's extension tells the target, unless --target names one that makes a folder.
static Status choose_output_target(const Options *options, const Target **target) {
    const Target *named = target_choose(options);
    if (!named) {
        return STATUS_USAGE;
    }
    *target = named->extension ? target_for_file(options->output) : named;
    if (options->target && *target != named) {
        return fail(STATUS_USAGE, "for that target, '%s' must end in %s", options->output,
                    named->extension);
    }
    if (!*target) {
        Arena arena = {0};
        fail(STATUS_USAGE,
             "cannot tell what to build from '%s': the name must end in %s, or be a folder for "
             "--target %s",
             options->output, list_targets(extension_of, &arena),
             list_targets(name_if_folder, &arena));
        arena_free(&arena);
        return STATUS_USAGE;
    }
    return target_is_available(*target) ? STATUS_DONE
                                        : fail(STATUS_FAULT, "%s", (*target)->unavailable_error);
}

// Whatever already has the save file's name is left alone, because it may hold a player's progress.
static void add_blank_save(ExportJob *job, const char *rom, Arena *arena) {
    const char *path =
        arena_format(arena, "%.*s%s", (int)(strrchr(rom, '.') - rom), rom, job->blank_save.path);
    const size_t size = job->blank_save.contents.size;
    if (os_link_info(path).error) {
        export_add_file(job, path, job->blank_save.contents);
        job->blank_save.contents = (Buffer){0};
        buffer_print(&job->summary,
                     "%s is a blank save file: on a flash cart, put it beside the ROM\n", path);
    } else if (os_file_info(path).size < size) {
        buffer_print(&job->summary,
                     "%s is kept, but is too small to be a save file: remove it and build again\n",
                     path);
    }
}

static Status write_files(Project *project, const Options *options, ExportJob *job,
                          bool is_folder) {
    print_diagnostics(options->game, &job->warnings);
    if (job->fit_error) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, job->fit_error);
    }
    if (!*options->output) {
        return fail(STATUS_USAGE, "the output folder has no name");
    }
    for (uint32_t i = 0; i < job->files.count; i++) {
        OutputFile *file = &job->files.items[i];
        file->path = is_folder ? arena_format(&project->arena, "%s/%s", options->output, file->path)
                               : options->output;
    }
    if (job->blank_save.path) {
        add_blank_save(job, options->output, &project->arena);
    }
    const Status status =
        output_write_all(options, project_disk(project), job->files.items, job->files.count,
                         (ReplaceOptions){.makes_folders = is_folder});
    if (status == STATUS_DONE && job->summary.size) {
        fwrite(job->summary.bytes, 1, job->summary.size, stdout);
    }
    return status;
}

static Status run(const Options *options) {
    const Target *target = NULL;
    Status status = choose_output_target(options, &target);
    if (status != STATUS_DONE) {
        return status;
    }
    Project project;
    status = project_open(&project, options, (PackOptions){.start_level = options->level});
    if (status == STATUS_DONE) {
        ExportJob job = project_export(&project, target);
        status = write_files(&project, options, &job, !target->extension);
        export_free(&job);
    }
    project_close(&project);
    return status;
}

const Verb build_verb = {
    .name = "build",
    .summary = "Make a GBA or DS ROM, a web page or Arduino firmware",
    .help = "Usage: tesela build GAME -o OUT [--target arduino] [--start-level N] [--art N]\n"
            "\n"
            "OUT.gba is a Game Boy Advance ROM, and OUT.nds a Nintendo DS ROM, for an emulator or\n"
            "a flash cart. A game that is too large for the console is refused with status 3, and\n"
            "the message says what to cut. A DS ROM comes with a blank save file, OUT.progress,\n"
            "which a flash cart needs beside it. One that is there already is kept.\n"
            "\n"
            "OUT.html is a web page in one file, which works offline and on itch.io.\n"
            "\n"
            "With --target arduino, OUT is a folder, for a game that is one world. It gets\n"
            "master.hex and slave.hex for the two chips, and sd/ for the card.\n"
            "\n"
            "  -o OUT            the file to write, ending in .gba, .nds or .html\n"
            "  --start-level N   start in level N, counting from 1, with no title screen\n"
            "  --art N           start in art mode N, 1 or 2, in a game that has two\n",
    .accepted = OPTION_OUTPUT | OPTION_TARGET | OPTION_START_LEVEL | OPTION_ART,
    .run = run,
};
