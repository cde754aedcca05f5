// `tesela build`: a game in, a ROM or a web page out.
#include <stdio.h>

#include "src/cli/build_page.h"
#include "src/cli/output.h"
#include "src/cli/project.h"
#include "src/export/gba.h"
#include "src/pack/format/audio.h"

static void report_music(const Project *project, size_t rom_size) {
    for (uint32_t i = 0; i < project->game->song_count; i++) {
        const PackSong *song = pack_song(project->pack, i);
        const uint32_t seconds = (song->length + PACK_SAMPLE_RATE / 2) / PACK_SAMPLE_RATE;
        printf("music %s (%u:%02u) takes %u bytes of the ROM's %zu\n",
               project->game->songs[i].file.path, seconds / 60, seconds % 60, song->bytes,
               rom_size);
    }
}

static Status write_rom(Project *project, const Options *options) {
    const char *misfit = gba_misfit(project->game, project->pack, &project->arena);
    if (misfit) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, misfit);
    }
    Buffer rom = {0};
    gba_write_rom(project->game, project->pack, &rom);
    Status status = output_write(options, &project->disk, &rom);
    if (status == STATUS_DONE) {
        report_music(project, rom.size);
    }
    buffer_free(&rom);
    return status;
}

static Status write_page(Project *project, const Options *options) {
    Buffer page = {0};
    build_page(project, &page);
    const Status status = output_write(options, &project->disk, &page);
    buffer_free(&page);
    return status;
}

static Status run(const Options *options) {
    const bool is_page = output_has_extension(options, ".html");
    if (!is_page && !output_has_extension(options, ".gba")) {
        return fail(STATUS_USAGE,
                    "cannot tell what to build from '%s': the name must end in .gba or .html",
                    options->output);
    }
    Project project;
    Status status = project_open(&project, options, (PackOptions){.start_level = options->level});
    if (status == STATUS_DONE) {
        status = is_page ? write_page(&project, options) : write_rom(&project, options);
    }
    project_close(&project);
    return status;
}

const Verb build_verb = {
    .name = "build",
    .summary = "Make a Game Boy Advance ROM or a web page",
    .help = "Usage: tesela build GAME -o OUT [--start-level N] [--art N]\n"
            "\n"
            "OUT.gba is a ROM for an emulator or a flash cart. A game that is too large for the\n"
            "console is refused with status 3, and the message says what to cut.\n"
            "\n"
            "OUT.html is a web page in one file, which works offline and on itch.io.\n"
            "\n"
            "  -o OUT            the file to write, ending in .gba or .html\n"
            "  --start-level N   start in level N, counting from 1, with no title screen\n"
            "  --art N           start in art mode N, 1 or 2, in a game that has two\n",
    .accepted = OPTION_OUTPUT | OPTION_START_LEVEL | OPTION_ART,
    .run = run,
};
