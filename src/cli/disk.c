#include "src/cli/disk.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/cli/spelling.h"

static const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return arena_string(arena, path, slash ? (size_t)(slash + 1 - path) : 0);
}

static bool is_within(const char *real_path, const char *folder) {
    char real_folder[PATH_MAX];
    if (!realpath(*folder ? folder : ".", real_folder)) {
        return false;
    }
    const size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 &&
           (real_path[length] == '/' || !real_path[length]);
}

static bool is_allowed(const Disk *disk, const char *real_path) {
    bool allowed = is_within(real_path, disk->folder);
    for (uint32_t i = 0; i < disk->options->allowed_folder_count; i++) {
        allowed |= is_within(real_path, disk->options->allowed_folders[i]);
    }
    return allowed;
}

static const DiskFile *find_read(const Disk *disk, const struct stat *facts) {
    for (uint32_t i = 0; i < disk->read.count; i++) {
        const DiskFile *each = &disk->read.items[i];
        if (each->device == facts->st_dev && each->inode == facts->st_ino) {
            return each;
        }
    }
    return NULL;
}

static const char *check_limits(const Disk *disk, const struct stat *facts) {
    if (!S_ISREG(facts->st_mode)) {
        return S_ISDIR(facts->st_mode) ? "it is a folder" : "it is not an ordinary file";
    }
    if (facts->st_size > MAX_FILE_BYTES) {
        return arena_format(disk->arena, "it is larger than the limit of %d MB",
                            MAX_FILE_BYTES >> 20);
    }
    if (disk->read.count == MAX_FILES ||
        disk->total_bytes + (size_t)facts->st_size > MAX_TOTAL_FILE_BYTES) {
        return arena_format(disk->arena, "it passes the limit of %d files or %d MB in all",
                            MAX_FILES, MAX_TOTAL_FILE_BYTES >> 20);
    }
    return NULL;
}

// Returns the problem, if any.
static const char *load(Disk *disk, const char *real_path, size_t size, File *file) {
    FILE *stream = fopen(real_path, "rb");
    if (!stream) {
        return strerror(errno);
    }
    uint8_t *bytes = arena_alloc(disk->arena, size + 1);
    file->bytes = bytes;
    file->size = fread(bytes, 1, size, stream);
    const char *problem = ferror(stream) ? strerror(errno) : NULL;
    fclose(stream);
    disk->total_bytes += size;
    return problem;
}

static File read_located(Disk *disk, const char *path, const char *location) {
    File file = {.path = path};
    char real_path[PATH_MAX];
    struct stat facts;
    if (!realpath(location, real_path) || stat(real_path, &facts) != 0) {
        file.problem = strerror(errno);
        return file;
    }
    if (!is_allowed(disk, real_path)) {
        file.problem = "it is outside the game's folder";
        file.fix = arena_format(disk->arena, "copy it into the folder, or add --allow-folder '%s'",
                                folder_of(disk->arena, real_path));
        return file;
    }
    const DiskFile *earlier = find_read(disk, &facts);
    if (earlier) {
        return earlier->file;
    }
    file.problem = check_limits(disk, &facts);
    file.problem =
        file.problem ? file.problem : load(disk, real_path, (size_t)facts.st_size, &file);
    if (!file.problem) {
        LIST_PUSH(disk->arena, &disk->read, (DiskFile){file, location, facts.st_dev, facts.st_ino});
    }
    return file;
}

static File read_named(void *context, const char *name, const File *named_in) {
    Disk *disk = context;
    Arena *arena = disk->arena;
    if (strlen(name) >= PATH_MAX) {
        return (File){.path = arena_format(arena, "%.40s...", name),
                      .problem = "the name is too long"};
    }
    const bool is_absolute = name[0] == '/' || name[0] == '\\';
    const char *start = is_absolute ? "/" : named_in ? folder_of(arena, named_in->path) : "";
    const char *folder = *start == '/' ? "" : disk->folder;
    const Spelling found = spelling_find(arena, folder, start, name);
    if (found.problem) {
        const bool has_drive = name[0] && name[1] == ':';
        return (File){.path = name,
                      .problem = found.problem,
                      .fix = has_drive ? "copy it into the game's folder, and name it from there"
                                       : NULL};
    }
    return read_located(disk, found.path, arena_format(arena, "%s%s", folder, found.path));
}

void disk_start(Disk *disk, Arena *arena, const char *path, const Options *options) {
    *disk = (Disk){.files = {read_named, disk},
                   .arena = arena,
                   .options = options,
                   .folder = folder_of(arena, path)};
}

bool disk_has_read(const Disk *disk, const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && find_read(disk, &facts);
}
