// The whole build, from a game's files to the files for any target. Every front end calls this:
//
//     project_init(&project);
//     project.input = (ProjectInput){...};
//     if (project_compile(&project, options)) {               // source -> Game -> Pack
//         ExportJob job = project_export(&project, target);   // Pack -> files
//         ...
//         export_free(&job);
//     }
//     project_close(&project);
//
// It opens no file and prints nothing. Files come in through a callback, and bytes and diagnostics
// go out as values. Whatever needs a library other than libc comes from the caller, as Codecs.
#pragma once

#include "runtime/game/game.h"
#include "src/lang/compile.h"
#include "src/pack/write.h"
#include "src/project/targets.h"

typedef struct ProjectInput ProjectInput;

// A caller whose Files refuse every file may leave all but `deflate` null.
typedef struct {
    // Whether the input is a Tiled map or world, and the game in which a default hero walks about
    // it.
    bool (*is_map)(const ProjectInput *input);
    const Game *(*compile_map)(const ProjectInput *input, Diagnostics *diagnostics);
    Readers (*readers)(const Files *files, Diagnostics *diagnostics);
    const ClipDecoders *clips;
    ImageDecoder *png;
    PackDeflater *deflate; // for web pages
} Codecs;

// Every codec. It is in the library `project_native`.
extern const Codecs NATIVE_CODECS;

struct ProjectInput {
    const char *path; // of the game's own file, whose ending helps to tell its kind
    const char *text; // that file's bytes, followed by a zero
    size_t size;
    Files files; // for the files that it names
    const Codecs *codecs;
    const Target *target; // may be null
};

typedef struct {
    Arena arena;
    Diagnostics diagnostics;
    ProjectInput input;
    const Game *game; // this and `pack` are null if there are errors
    const Pack *pack;
    Buffer pack_bytes;
    // If a map has too many characters, this is its picture with the rarest marked. Otherwise zero.
    Image overflow_picture;
    double compile_seconds; // for a front end with a clock to fill in
} Project;

// The project must not be moved afterwards, and must be closed.
void project_init(Project *project);
// Compiles the project's `input`, and returns false if there are errors. It fills in the files and
// decoders of `options` itself. A start level past the last one means the last.
bool project_compile(Project *project, PackOptions options);
// For a compiled project and a target that is available. Check the result's `fit_error`.
ExportJob project_export(Project *project, const Target *target);
void project_close(Project *project);

// Enough memory to play that level on this computer. It lasts until the project is closed.
EngineMemory project_engine_memory(Project *project, uint32_t level);

// Reads the map at `path` through files that are relative to its folder. Returns null after
// reporting an error.
const File *read_map_file(const Files *files, const char *path, Diagnostics *diagnostics);
