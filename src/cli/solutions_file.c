#include "src/cli/solutions_file.h"

#include <errno.h>
#include <string.h>

#include "src/cli/output.h"
#include "src/cli/print_diagnostics.h"
#include "src/lang/compile.h"

static const char *path_beside(const char *game, Arena *arena) {
    const char *slash = strrchr(game, '/');
    const char *dot = strrchr(slash ? slash : game, '.');
    return arena_format(arena, "%.*s.solutions", (int)(dot ? (size_t)(dot - game) : strlen(game)),
                        game);
}

Status solutions_file_read(SolutionsFile *file, const Options *options, Arena *arena) {
    *file = (SolutionsFile){.path = path_beside(options->game, arena)};
    size_t size = 0;
    const char *text = read_source(file->path, arena, &size);
    if (!text || size > MAX_SOURCE_BYTES) {
        return !text && errno == ENOENT ? STATUS_DONE
                                        : fail(STATUS_FAULT, "cannot read '%s': %s", file->path,
                                               strerror(text ? EFBIG : errno));
    }
    Diagnostics diagnostics = {.arena = arena};
    file->exists = true;
    file->lines = solutions_parse(text, size, &diagnostics);
    print_diagnostics(file->path, &diagnostics);
    return diagnostics.error_count ? STATUS_FAULT : STATUS_DONE;
}

Status solutions_file_write(const SolutionsFile *file, const Options *options, const Disk *disk) {
    Buffer text = {0};
    solutions_print(&file->lines, &text);
    const Status status =
        output_write(&(Options){.game = options->game, .output = file->path}, disk, &text);
    buffer_free(&text);
    return status;
}
