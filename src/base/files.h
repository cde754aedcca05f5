// The files that go into a build, and those that come out. The compiler never opens a file itself:
// it reads through a callback, so its caller decides where files come from.
#pragma once

#include <string.h>

#include "src/base/buffer.h"

// A file that was asked for. Its strings and bytes last as long as the compilation's result.
typedef struct {
    const char *path;     // relative to the game's folder, with '/'; the same however it was named
    const uint8_t *bytes; // followed by a zero
    size_t size;
    const char *problem; // why it was not read, such as "there is no such file"; or null
    const char *fix;     // advice on the problem, or null
} File;

typedef struct {
    // `name` is as the author wrote it, and relative to the file `named_in`: null for the game.
    File (*read)(void *context, const char *name, const File *named_in);
    void *context;
    // Returns the names in a file's folder, sorted and followed by a null. It may itself be null.
    const char *const *(*list)(void *context, const File *beside);
} Files;

// Returns the part of a path that follows its last '/'.
static inline const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static inline File fail_to_read(void *problem, const char *name, const File *named_in) {
    (void)named_in;
    return (File){.path = name, .problem = problem};
}

// For a caller that has no files: every file that is asked for has this problem.
static inline Files files_always_failing(const char *problem) {
    return (Files){fail_to_read, (void *)problem, NULL};
}

typedef struct {
    const char *path;
    Buffer contents;
} OutputFile;
