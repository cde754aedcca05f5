// Looks inside sound files, without any library. Whatever lies past the end of a file reads as
// zero.
#pragma once

#include <string.h>

#include "src/base/arena.h"
#include "src/base/files.h"

// A little-endian number of up to 8 bytes.
static inline uint64_t file_number(const File *file, uint64_t at, uint32_t bytes) {
    uint64_t number = 0;
    for (uint32_t i = 0; i < bytes && at + i < file->size; i++) {
        number |= (uint64_t)file->bytes[at + i] << 8 * i;
    }
    return number;
}

static inline bool file_has_text(const File *file, uint64_t at, const char *text) {
    return at + strlen(text) <= file->size && memcmp(file->bytes + at, text, strlen(text)) == 0;
}

// Returns null for a complete MOD, XM, S3M or IT module, and otherwise what is wrong with it.
const char *module_layout_problem(const File *file, Arena *arena);
