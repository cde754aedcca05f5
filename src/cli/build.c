// `tesela build`: a game in, a ROM, a web page or the Arduino's files out.
#include <stdio.h>
#include <string.h>

#include "format/audio.h"
#include "src/cli/arduino/arduino.h"
#include "src/cli/build_page.h"
#include "src/cli/output.h"
#include "src/cli/project.h"
#include "src/cli/targets.h"
#include "src/export/rom.h"
#include "src/export/runtimes.h"

static void report_music(const Project *project, size_t rom_size) {
    for (uint32_t i = 0; i < project->game->song_count; i++) {
        const PackSong *song = pack_song(project->pack, i);
        const uint32_t seconds = (song->length + PACK_SAMPLE_RATE / 2) / PACK_SAMPLE_RATE;
        printf("music %s (%u:%02u) takes %u bytes of the ROM's %zu\n",
               project->game->songs[i].file.path, seconds / 60, seconds % 60, song->bytes,
               rom_size);
    }
}

static Status write_rom(Project *project, const Options *options, const RomFormat *format) {
    const char *misfit = format->misfit(project->game, project->pack, &project->arena);
    if (misfit) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, misfit);
    }
    Buffer rom = {0};
    format->write(project->game, project->pack, &rom);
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

// Null if the output is no ROM.
static const RomFormat *rom_format_of(const Options *options) {
    for (uint32_t i = 0; i < ROM_FORMAT_COUNT; i++) {
        if (output_has_extension(options, rom_formats[i].extension)) {
            return &rom_formats[i];
        }
    }
    return NULL;
}

static Status run(const Options *options) {
    const Target *target = NULL;
    if (target_choose(options, &target) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    const RomFormat *format = rom_format_of(options);
    if (options->target && !target->is_arduino &&
        (!format || strcmp(format->extension + 1, target->name) != 0)) {
        return fail(STATUS_USAGE, "for that target, '%s' must end in .%s", options->output,
                    target->name);
    }
    if (!target->is_arduino && !format && !output_has_extension(options, ".html")) {
        return fail(
            STATUS_USAGE,
            "cannot tell what to build from '%s': the name must end in .gba, .nds or .html, "
            "or be a folder for --target arduino",
            options->output);
    }
    const char *absence = target->is_arduino ? arduino_absence()
                          : format           ? format->absence()
                                             : page_absence();
    if (absence) {
        return fail(STATUS_FAULT, "%s", absence);
    }
    Project project;
    Status status = project_open(&project, options, (PackOptions){.start_level = options->level});
    if (status == STATUS_DONE) {
        status = target->is_arduino ? arduino_build(&project, options)
                 : format           ? write_rom(&project, options, format)
                                    : write_page(&project, options);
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
            "the message says what to cut.\n"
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
