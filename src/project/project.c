#include "src/project/project.h"

#include "runtime/base/integers.h"

enum {
    // This is enough to undo millions of moves. Only the part that is used takes up memory.
    HISTORY_BYTES = 64 << 20,
};

void project_init(Project *project) {
    *project = (Project){.diagnostics.arena = &project->arena};
}

// A map has no title screen to show, so it starts in its level.
static const Game *compile_game(const ProjectInput *input, PackOptions *options,
                                Diagnostics *diagnostics) {
    const Codecs *codecs = input->codecs;
    if (codecs->is_map && codecs->is_map(input)) {
        options->start_level = 1;
        return codecs->compile_map(input, diagnostics);
    }
    const Readers readers =
        codecs->readers ? codecs->readers(&input->files, diagnostics) : (Readers){0};
    return lang_compile_with_readers(input->text, input->size, input->files, readers, diagnostics);
}

bool project_compile(Project *project, PackOptions options) {
    const ProjectInput *input = &project->input;
    const Game *game = compile_game(input, &options, &project->diagnostics);
    if (!game) {
        return false;
    }
    options.start_level = min_u32(options.start_level, game->level_count);
    options.files = &input->files;
    options.decoders = input->codecs->clips;
    options.png = input->codecs->png;
    options.overflow_picture = &project->overflow_picture;
    if (!pack_write(game, options, &project->diagnostics, &project->pack_bytes)) {
        return false;
    }
    project->game = game;
    project->pack = buffer_at(&project->pack_bytes, 0);
    return true;
}

ExportJob project_export(Project *project, const Target *target) {
    ExportJob job = {project->game, project->pack, project->input.codecs->deflate,
                     .warnings.arena = &project->arena};
    target->write(&job);
    return job;
}

void project_close(Project *project) {
    buffer_free(&project->pack_bytes);
    arena_free(&project->arena);
}

EngineMemory project_engine_memory(Project *project, uint32_t level) {
    const size_t size = game_memory_needed(project->pack, level) + HISTORY_BYTES;
    return (EngineMemory){.large = arena_alloc(&project->arena, size), .large_size = size};
}

const File *read_map_file(const Files *files, const char *path, Diagnostics *diagnostics) {
    const File read = files->read(files->context, path_file_name(path), NULL);
    const File *file = arena_copy(diagnostics->arena, &read, sizeof read);
    if (file->problem) {
        diagnostics_in_file(diagnostics, SEVERITY_ERROR, (FilePlace){file, WHOLE_FILE},
                            arena_format(diagnostics->arena, "cannot read it: %s", file->problem),
                            file->fix);
    }
    return file->problem ? NULL : file;
}
