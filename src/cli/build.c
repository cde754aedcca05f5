// `tesela build`: a game in, a ROM out.
#include "src/cli/output.h"
#include "src/cli/project.h"
#include "src/export/gba.h"

static Status write_rom(Project *project, const Options *options) {
    const char *misfit = gba_misfit(project->game, project->pack, &project->arena);
    if (misfit) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, misfit);
    }
    Buffer rom = {0};
    gba_write_rom(project->game, project->pack, &rom);
    Status status = output_write(options, &project->disk, &rom);
    buffer_free(&rom);
    return status;
}

static Status run(const Options *options) {
    if (!output_has_extension(options, ".gba")) {
        return fail(STATUS_USAGE, "cannot tell what to build from '%s': the name must end in .gba",
                    options->output);
    }
    Project project;
    Status status = project_open(&project, options, (PackOptions){.start_level = options->level});
    if (status == STATUS_DONE) {
        status = write_rom(&project, options);
    }
    project_close(&project);
    return status;
}

const Verb build_verb = {
    .name = "build",
    .summary = "Make a Game Boy Advance ROM",
    .help = "Usage: tesela build GAME -o OUT.gba [--start-level N]\n"
            "\n"
            "Makes a ROM for an emulator or a flash cart. A game that is too large for the\n"
            "console is refused with status 3, and the message says what to cut.\n"
            "\n"
            "  -o OUT.gba        the file to write\n"
            "  --start-level N   start in level N, counting from 1, with no title screen\n",
    .accepted = OPTION_OUTPUT | OPTION_START_LEVEL,
    .run = run,
};
