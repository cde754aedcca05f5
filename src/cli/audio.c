// `tesela audio`: a song in, and what the consoles would play out.
#include <string.h>

#include "src/assets/file_name.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/cli/output.h"
#include "src/export/wav.h"
#include "src/pack/audio.h"

static bool compile(const Options *options, Disk *disk, Buffer *pack) {
    Diagnostics diagnostics = {.arena = disk->arena};
    const char *name = options->game + strlen(disk->folder);
    const File file = disk->files.read(disk->files.context, name, NULL);
    if (file.problem) {
        diagnostics_error(&diagnostics,
                          arena_format(disk->arena, "cannot read it: %s", file.problem));
        diagnostics.list.items[0].fix = file.fix;
    } else {
        const PackOptions pack_options = {.files = &disk->files, .decoders = &CLIP_DECODERS};
        pack_write_lone_song(file, pack_options, &diagnostics, pack);
    }
    print_diagnostics(options->game, &diagnostics);
    return diagnostics.error_count == 0;
}

static Status run(const Options *options) {
    if (!has_extension(options->output, "wav")) {
        return fail(STATUS_USAGE, "'%s' is to be a WAV file, so its name must end in .wav",
                    options->output);
    }
    Arena arena = {0};
    Disk disk;
    Buffer pack = {0};
    Buffer wav = {0};
    disk_start(&disk, &arena, options->game, &options->allowed_folders);
    Status status = STATUS_FAULT;
    if (compile(options, &disk, &pack)) {
        wav_write_song(buffer_at(&pack, 0), 0, &wav);
        status = output_write(options, &disk, &wav);
    }
    buffer_free(&wav);
    buffer_free(&pack);
    arena_free(&arena);
    return status;
}

const Verb audio_verb = {
    .name = "audio",
    .summary = "Write a song to a WAV file, as the consoles play it",
    .help = "Usage: tesela audio FILE -o OUT.wav\n"
            "\n"
            "Plays FILE once through with the consoles' own sequencer and mixer. It is a song in\n"
            "tracker notation, a MIDI file, or a MOD, XM, S3M or IT module.\n"
            "\n"
            "  -o OUT.wav   the file to write: mono, 16 bits, 32,768 Hz\n",
    .accepted = OPTION_OUTPUT,
    .run = run,
};
