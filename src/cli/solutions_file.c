#include "src/cli/solutions_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "src/cli/output.h"
#include "src/cli/print_diagnostics.h"
#include "src/lang/compile.h"
#include "src/solver/merge.h"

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

static Status write_file(const SolutionsFile *file) {
    Buffer text = {0};
    solutions_print(&file->lines, &text);
    const int error = replace_file(file->path, &text, true);
    buffer_free(&text);
    return error ? fail(STATUS_FAULT, "cannot write '%s': %s", file->path, strerror(error))
                 : STATUS_DONE;
}

Status solutions_file_update(const Solutions *found, const Options *options, Project *project) {
    // Solvers that run side by side take turns, by a lock on the game.
    const int game = open(options->game, O_RDONLY);
    flock(game, LOCK_EX);
    SolutionsFile file;
    Status status = solutions_file_read(&file, options, &project->arena);
    if (status == STATUS_DONE &&
        merge_solutions(&file.lines, found, project->pack, &project->arena)) {
        status = write_file(&file);
    }
    close(game);
    return status;
}
