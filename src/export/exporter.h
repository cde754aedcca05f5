// What the exporters of all targets have in common. An exporter turns a compiled game into the
// files for one target. Each has a folder here, and a row in src/project/targets.c.
//
// Exporters use nothing but ISO C, because the ROM maker runs them as WebAssembly.
#pragma once

#include "format/pack.h"
#include "src/lang/game.h"
#include "src/text/diagnostic.h"

// Fills the empty buffer `out` with the pack, compressed in zlib's format.
typedef void PackDeflater(const Pack *pack, Buffer *out);

typedef struct {
    // The caller sets these, and the arena of `warnings`.
    const Game *game;
    const Pack *pack;
    PackDeflater *deflate;

    Diagnostics warnings;
    // If the target makes a folder, paths are relative to it. Otherwise the one path is null.
    LIST(OutputFile) files;
    // Set if the game saves to a file that must be there already, beside the one that is made. Its
    // path is the extension that its name has in place of that file's.
    OutputFile blank_save;
    Buffer summary; // lines that tell the author how much room was used
    // Null, or why the game does not fit the target: what, by how much, and what to cut.
    const char *fit_error;
} ExportJob;

typedef void Exporter(ExportJob *job);

// The job becomes the owner of `contents`.
static inline void export_add_file(ExportJob *job, const char *path, Buffer contents) {
    LIST_PUSH(job->warnings.arena, &job->files, (OutputFile){path, contents});
}

static inline void export_free(ExportJob *job) {
    for (uint32_t i = 0; i < job->files.count; i++) {
        buffer_free(&job->files.items[i].contents);
    }
    buffer_free(&job->blank_save.contents);
    buffer_free(&job->summary);
}
