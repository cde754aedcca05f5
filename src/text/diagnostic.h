// Errors and warnings as values, for a front end to print or show.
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

// A place in the game's source with the text of its line, so that a later step can report there.
typedef struct {
    Place place;
    const char *source_line;
} SourcePlace;

typedef struct {
    Severity severity;
    Place place;
    const char *message;
    const char *source_line; // null at line 0
    const char *fix;         // advice such as "did you mean 'crate'?", or null
    const char *file;        // a path from the game's folder, or null for the game itself
} Diagnostic;

typedef struct {
    Arena *arena;
    LIST(Diagnostic) list;
    uint32_t error_count;
} Diagnostics;

void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic);
// Sorts by line and column. Diagnostics about the whole file come last.
void diagnostics_sort(Diagnostics *diagnostics);
// Adds a warning about the game as a whole.
void diagnostics_warn(Diagnostics *diagnostics, const char *message);
// Adds an error about the game as a whole.
void diagnostics_error(Diagnostics *diagnostics, const char *message);
// Adds a diagnostic at a place in the game's source.
void diagnostics_at(Diagnostics *diagnostics, Severity severity, SourcePlace location,
                    const char *message);

// A position in a text file other than the game's own.
typedef struct {
    const File *file;
    size_t offset; // or WHOLE_FILE
} FilePlace;

#define WHOLE_FILE SIZE_MAX

// Adds a diagnostic at such a position. `fix` may be null.
void diagnostics_in_file(Diagnostics *diagnostics, Severity severity, FilePlace place,
                         const char *message, const char *fix);
