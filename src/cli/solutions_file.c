#include "src/cli/solutions_file.h"

#include <errno.h>
#include <string.h>

#include "src/cli/output.h"
#include "src/lang/compile.h"

// If the file exists, its name is given in the letter case that it has on the disk.
static const char *solutions_path(const char *game, Arena *arena) {
    const char *name = path_file_name(game);
    const char *dot = strrchr(name, '.');
    const char *folder = arena_string(arena, game, (size_t)(name - game));
    name = arena_format(arena, "%.*s.solutions", (int)(dot ? (size_t)(dot - name) : strlen(name)),
                        name);
    const FoundPath found = disk_find(&(FolderIndex){.arena = arena}, folder, "", name);
    return arena_format(arena, "%s%s", folder, found.problem ? name : found.path);
}

Status solutions_file_read(SolutionsFile *file, const Options *options, Arena *arena) {
    *file = (SolutionsFile){.path = solutions_path(options->game, arena)};
    size_t size = 0;
    const char *text = os_read_file(arena, file->path, MAX_SOURCE_BYTES + 1, &size);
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

Status solutions_file_update(const Solutions *found, const Options *options, Project *project) {
    // Several runs of `tesela solve` may save at once, so each locks the game's file meanwhile.
    const intptr_t lock = os_lock_file(options->game);
    SolutionsFile file;
    Status status = solutions_file_read(&file, options, &project->arena);
    if (status == STATUS_DONE &&
        solutions_merge(&file.lines, found, project->pack, &project->arena)) {
        OutputFile text = {.path = file.path};
        solutions_print(&file.lines, &text.contents);
        status = output_write_all(options, project_disk(project), &text, 1,
                                  (ReplaceOptions){.is_durable = true});
        buffer_free(&text.contents);
    }
    os_unlock_file(lock);
    return status;
}
