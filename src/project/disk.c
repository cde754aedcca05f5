#include "src/project/disk.h"

#include <errno.h>
#include <string.h>

#include "src/assets/file_name.h"

enum {
    MAX_NAME_BYTES = 4096,
};

// ---- Finding a file by name ----
// Windows separates folders with '\' and ignores letter case. macOS ignores case too, and may store
// an accent apart from its letter.

static const char SEPARATORS[] = "/\\";
static const char MISSING[] = "there is no such file";

static Interned find_entry(FolderIndex *index, const char *folder, const char *name) {
    Arena *arena = index->arena;
    const char *key = arena_format(arena, "%s/%s", folder, fold_file_name(arena, name));
    const Interned entry = table_intern(arena, &index->names, key, strlen(key));
    if (entry.is_new) {
        LIST_PUSH(arena, &index->entries, (FoundPath){.problem = MISSING});
    }
    return entry;
}

static void list_folder(FolderIndex *index, const char *folder) {
    for (const char *const *name = os_list_folder(index->arena, *folder ? folder : "."); *name;
         name++) {
        const uint32_t number = find_entry(index, folder, *name).number;
        FoundPath *found = &index->entries.items[number];
        found->problem =
            found->path ? arena_format(index->arena, "it could mean '%s' or '%s'; spell it exactly",
                                       found->path, *name)
                        : NULL;
        found->path = *name;
    }
}

// Finds the one entry of the folder that differs from `name` only in letter case, in how accents
// are stored, or in the kind of space.
static FoundPath find_equivalent(FolderIndex *index, const char *folder, const char *name) {
    if (table_intern(index->arena, &index->folders, folder, strlen(folder) + 1).is_new) {
        list_folder(index, folder);
    }
    const uint32_t number = find_entry(index, folder, name).number;
    return index->entries.items[number];
}

// Returns where the path's last folder starts, if ".." can simply remove it from the path. Returns
// null if there is none, or if it is a link or is itself "..".
static const char *removable_folder(Arena *arena, const char *folder, const char *path) {
    const char *end = strrchr(path, '/');
    const char *last = end;
    while (last && last > path && last[-1] != '/') {
        last--;
    }
    const bool is_plain =
        last != end && strcmp(last, "../") != 0 &&
        os_link_info(arena_format(arena, "%s%.*s", folder, (int)(end - path), path)).kind ==
            FILE_KIND_FOLDER;
    return is_plain ? last : NULL;
}

FoundPath disk_find(FolderIndex *index, const char *folder, const char *start, const char *name) {
    Arena *arena = index->arena;
    const char *path = start;
    for (name += strspn(name, SEPARATORS); *name; name += strspn(name, SEPARATORS)) {
        const size_t length = strcspn(name, SEPARATORS);
        FoundPath part = {.path = arena_string(arena, name, length)};
        name += length;
        if (strcmp(part.path, ".") == 0) {
            continue;
        }
        const char *last =
            strcmp(part.path, "..") == 0 ? removable_folder(arena, folder, path) : NULL;
        if (last) {
            path = arena_string(arena, path, (size_t)(last - path));
            continue;
        }
        const int error =
            os_link_info(arena_format(arena, "%s%s%s", folder, path, part.path)).error;
        if (error) {
            part =
                error == EACCES
                    ? (FoundPath){.problem = strerror(error)}
                    : find_equivalent(index, arena_format(arena, "%s%s", folder, path), part.path);
        }
        if (part.problem) {
            return part;
        }
        path = arena_format(arena, "%s%s%s", path, part.path, *name ? "/" : "");
    }
    return (FoundPath){.path = *path ? path : "."};
}

// ---- Reading ----

static const char *folder_of(Arena *arena, const char *path) {
    return arena_string(arena, path, (size_t)(path_file_name(path) - path));
}

static bool is_within(const char *real_path, const char *folder, Arena *arena) {
    const char *real_folder = os_real_path(arena, *folder ? folder : ".");
    if (!real_folder) {
        return false;
    }
    const size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 &&
           (real_path[length] == '/' || !real_path[length]);
}

static bool is_allowed(const Disk *disk, const char *real_path) {
    bool allowed = is_within(real_path, disk->folder, disk->arena);
    for (uint32_t i = 0; i < disk->allowed.count; i++) {
        allowed |= is_within(real_path, disk->allowed.paths[i], disk->arena);
    }
    return allowed;
}

static const DiskFile *find_read(const Disk *disk, FileInfo info) {
    for (uint32_t i = 0; i < disk->read.count; i++) {
        if (os_is_same_file(disk->read.items[i].info, info)) {
            return &disk->read.items[i];
        }
    }
    return NULL;
}

static const char *check_limits(const Disk *disk, FileInfo info) {
    if (info.kind != FILE_KIND_REGULAR) {
        return info.kind == FILE_KIND_FOLDER ? "it is a folder" : "it is not an ordinary file";
    }
    if (disk->read.count == MAX_FILES) {
        return arena_format(disk->arena, "it passes the limit of %d files", MAX_FILES);
    }
    return arena_has_room(disk->arena, info.size) ? NULL : ARENA_IS_FULL;
}

static File read_located(Disk *disk, const char *path, const char *location) {
    File file = {.path = path};
    const char *real_path = os_real_path(disk->arena, location);
    const FileInfo info = real_path ? os_file_info(real_path) : (FileInfo){.error = errno};
    if (!real_path || info.error) {
        file.problem = strerror(info.error);
        return file;
    }
    if (!is_allowed(disk, real_path)) {
        file.problem = "it is outside the game's folder";
        file.fix = arena_format(disk->arena, "copy it into the folder, or add --allow-folder '%s'",
                                folder_of(disk->arena, real_path));
        return file;
    }
    const DiskFile *earlier = find_read(disk, info);
    if (earlier) {
        return earlier->file;
    }
    file.problem = check_limits(disk, info);
    if (!file.problem) {
        file.bytes =
            (const uint8_t *)os_read_file(disk->arena, real_path, (size_t)info.size, &file.size);
        file.problem = file.bytes ? NULL : strerror(errno);
    }
    if (!file.problem) {
        LIST_PUSH(disk->arena, &disk->read, (DiskFile){file, info});
    }
    return file;
}

static uint64_t request_stamp(const DiskRequest *request) {
    if (request->location) {
        return os_file_info(request->location).stamp;
    }
    Arena arena = {0};
    const bool is_missing =
        disk_find(&(FolderIndex){.arena = &arena}, request->folder, request->start, request->name)
            .problem;
    arena_free(&arena);
    return !is_missing;
}

uint64_t disk_stamp(const Disk *disk) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < disk->requests.count; i++) {
        stamp += request_stamp(&disk->requests.items[i]);
    }
    return stamp;
}

// The stamp is taken first, so that a change during the reading is not missed.
static File read_requested(Disk *disk, const char *path, const char *location) {
    const uint64_t stamp = os_file_info(location).stamp;
    const uint32_t known = disk->read.count;
    const File file = read_located(disk, path, location);
    if (file.problem || disk->read.count > known) {
        LIST_PUSH(disk->arena, &disk->requests, (DiskRequest){.location = location});
        disk->stamp += stamp;
    }
    return file;
}

static File read_named(void *context, const char *name, const File *named_in) {
    Disk *disk = context;
    Arena *arena = disk->arena;
    if (strlen(name) >= MAX_NAME_BYTES) {
        return (File){.path = arena_format(arena, "%.40s...", name),
                      .problem = "the name is too long"};
    }
    const bool is_absolute = name[0] == '/' || name[0] == '\\';
    const char *start = is_absolute ? "/" : named_in ? folder_of(arena, named_in->path) : "";
    const char *folder = *start == '/' ? "" : disk->folder;
    const FoundPath found = disk_find(&disk->index, folder, start, name);
    if (found.problem) {
        LIST_PUSH(arena, &disk->requests,
                  (DiskRequest){NULL, folder, start, arena_string(arena, name, strlen(name))});
        const bool has_drive = name[0] && name[1] == ':';
        return (File){.path = name,
                      .problem = found.problem,
                      .fix = has_drive ? "copy it into the game's folder, and name it from there"
                                       : NULL};
    }
    return read_requested(disk, found.path, arena_format(arena, "%s%s", folder, found.path));
}

static const char *const *list_beside(void *context, const File *file) {
    const Disk *disk = context;
    const char *folder = arena_format(disk->arena, "%s%s.", *file->path == '/' ? "" : disk->folder,
                                      folder_of(disk->arena, file->path));
    return os_list_folder(disk->arena, folder);
}

void disk_start(Disk *disk, Arena *arena, const char *path, const AllowedFolders *allowed) {
    *disk = (Disk){.files = {read_named, disk, list_beside},
                   .path = path,
                   .folder = folder_of(arena, path),
                   .allowed = *allowed,
                   .arena = arena,
                   .index.arena = arena};
}

bool disk_has_read(const Disk *disk, const char *path) {
    return find_read(disk, os_file_info(path));
}
