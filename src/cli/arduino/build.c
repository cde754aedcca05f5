// `tesela build --target arduino`: the two fixed firmwares, and the game as the files of a card.
#include <stdio.h>

#include "format/arduino.h"
#include "format/arduino_card.h"
#include "src/cli/arduino/arduino.h"
#include "src/cli/output.h"
#include "src/cli/print_diagnostics.h"
#include "src/export/arduino/image.h"
#include "src/export/arduino/music/songs.h"
#include "src/export/arduino/omissions.h"
#include "src/export/arduino/world_file.h"
#include "src/export/runtimes.h"

static Status report(const Options *options, const Diagnostics *warnings, const char *misfit) {
    if (misfit) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, misfit);
    }
    print_diagnostics(options->game, warnings);
    return STATUS_DONE;
}

Status arduino_prepare(Project *project, const Options *options, Buffer *image) {
    if (options->art > 1) {
        return fail(STATUS_USAGE, "the Arduino shows only the first art mode");
    }
    Diagnostics warnings = {.arena = &project->arena};
    return report(options, &warnings,
                  arduino_write_image(project->game, project->pack, &warnings, image));
}

static Status fill_card(Project *project, const Options *options, const Buffer *image,
                        Buffer *world, Buffer *songs) {
    Diagnostics warnings = {.arena = &project->arena};
    arduino_warn_of_omissions(project->game, project->pack, &warnings);
    arduino_write_world_file(project->pack, image, &warnings, world);
    return report(options, &warnings,
                  arduino_songs_write(project->game, project->pack, &warnings, songs));
}

static Status write_folder(Project *project, const Options *options, Buffer world, Buffer songs) {
    if (!*options->output) {
        return fail(STATUS_USAGE, "the output folder has no name");
    }
    OutputFile files[] = {
        {"master.hex", {(uint8_t *)arduino_master_hex, arduino_master_hex_size, 0}},
        {"slave.hex", {(uint8_t *)arduino_slave_hex, arduino_slave_hex_size, 0}},
        {"sd/" CARD_WORLD_NAME, world},
        {"sd/" CARD_SONGS_NAME, songs},
    };
    const uint32_t count = sizeof files / sizeof *files;
    for (uint32_t i = 0; i < count; i++) {
        files[i].path = arena_format(&project->arena, "%s/%s", options->output, files[i].path);
    }
    return output_write_all(options, &project->disk, files, count,
                            (ReplaceOptions){.makes_folders = true});
}

Status arduino_build(Project *project, const Options *options) {
    Buffer image = {0};
    Buffer world = {0};
    Buffer songs = {0};
    Status status = arduino_prepare(project, options, &image);
    if (status == STATUS_DONE) {
        status = fill_card(project, options, &image, &world, &songs);
    }
    if (status == STATUS_DONE) {
        status = write_folder(project, options, world, songs);
    }
    if (status == STATUS_DONE) {
        printf("the world takes %zu bytes of the SRAM's %lu, and %zu on the card\n", image.size,
               ARDUINO_SRAM_BYTES, world.size);
    }
    buffer_free(&image);
    buffer_free(&world);
    buffer_free(&songs);
    return status;
}
