// What the compiler has to say about a source, as values.
#pragma once

#include <stdint.h>

#include "src/base/files.h"
#include "src/base/list.h"

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

// Lines and columns count from 1, columns in characters. Line 0 means the file as a whole.
typedef struct {
    uint32_t line;
    uint32_t column;
    uint32_t width;
} Place;

// Where the source speaks of something, kept for the steps that follow the language.
typedef struct {
    Place place;
    const char *source_line;
} Mention;

typedef struct {
    Severity severity;
    Place place;
    const char *message;
    const char *source_line; // null at line 0
    const char *fix;         // advice such as "did you mean 'crate'?", or null
    const char *file;        // from the game's folder; null for the game itself
} Diagnostic;

typedef struct {
    Arena *arena;
    LIST(Diagnostic) list;
    uint32_t error_count;
} Diagnostics;

void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic);
// Sorts by line and column. Diagnostics about the whole file come last.
void diagnostics_sort(Diagnostics *diagnostics);
// A warning about the game as a whole, for the steps that follow the language.
void diagnostics_warn(Diagnostics *diagnostics, const char *message);
// Likewise an error.
void diagnostics_refuse(Diagnostics *diagnostics, const char *message);
// Either, at a place in the source.
void diagnostics_at(Diagnostics *diagnostics, Severity severity, Mention mention,
                    const char *message);

// A byte of a text file other than the game's own.
typedef struct {
    const File *file;
    size_t offset; // or WHOLE_FILE
} FilePlace;

#define WHOLE_FILE SIZE_MAX

// A diagnostic there. `fix` may be null.
void diagnostics_in_file(Diagnostics *diagnostics, Severity severity, FilePlace place,
                         const char *message, const char *fix);
