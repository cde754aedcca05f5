// Collects diagnostics. The readers of maps and other files keep only byte offsets, so their lines
// and columns are counted here, when there is something to report.
#include <string.h>

#include "src/text/diagnostic.h"
#include "src/text/text.h"

enum {
    MAX_BYTES_AFTER_PLACE = 400, // more than is ever printed
};

void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic) {
    LIST_PUSH(diagnostics->arena, &diagnostics->list, diagnostic);
    diagnostics->error_count += diagnostic.severity == SEVERITY_ERROR;
}

void diagnostics_warn(Diagnostics *diagnostics, const char *message) {
    diagnostics_add(diagnostics, (Diagnostic){.severity = SEVERITY_WARNING, .message = message});
}

void diagnostics_error(Diagnostics *diagnostics, const char *message) {
    diagnostics_add(diagnostics, (Diagnostic){.severity = SEVERITY_ERROR, .message = message});
}

void diagnostics_at(Diagnostics *diagnostics, Severity severity, SourcePlace location,
                    const char *message) {
    diagnostics_add(diagnostics, (Diagnostic){severity, location.place, message,
                                              location.source_line, NULL, NULL});
}

// Line 0 wraps round, so that diagnostics about the whole file come last.
static uint64_t sort_key(const Diagnostic *diagnostic) {
    return (uint64_t)(diagnostic->place.line - 1) << 32 | diagnostic->place.column;
}

void diagnostics_sort(Diagnostics *diagnostics) {
    Diagnostic *list = diagnostics->list.items;
    for (uint32_t i = 1; i < diagnostics->list.count; i++) {
        const Diagnostic moved = list[i];
        uint32_t to = i;
        for (; to > 0 && sort_key(&list[to - 1]) > sort_key(&moved); to--) {
            list[to] = list[to - 1];
        }
        list[to] = moved;
    }
}

static void locate_in_file(Arena *arena, FilePlace place, Diagnostic *diagnostic) {
    const char *text = (const char *)place.file->bytes;
    const char *at = text + (place.offset < place.file->size ? place.offset : place.file->size);
    const char *start = text;
    uint32_t line = 1;
    for (const char *end; (end = memchr(start, '\n', (size_t)(at - start))); start = end + 1) {
        line++;
    }
    const size_t rest = strcspn(at, "\r\n");
    const size_t before = (size_t)(at - start);
    diagnostic->place = (Place){line, 1 + count_characters(start, before), 1};
    diagnostic->source_line = arena_string(
        arena, start, before + (rest < MAX_BYTES_AFTER_PLACE ? rest : MAX_BYTES_AFTER_PLACE));
}

// Names from a file may be in any encoding, and a diagnostic is always UTF-8.
static const char *as_valid_utf8(Arena *arena, const char *message) {
    const size_t size = strlen(message);
    char *text = arena_string(arena, message, size);
    for (const char *bad; (bad = find_bad_byte(text, size));) {
        text[bad - text] = '?';
    }
    return text;
}

void diagnostics_in_file(Diagnostics *diagnostics, Severity severity, FilePlace place,
                         const char *message, const char *fix) {
    diagnostics_at(diagnostics, severity, (SourcePlace){0},
                   as_valid_utf8(diagnostics->arena, message));
    Diagnostic *added = &diagnostics->list.items[diagnostics->list.count - 1];
    added->file = place.file->path;
    added->fix = fix ? as_valid_utf8(diagnostics->arena, fix) : NULL;
    if (place.offset != WHOLE_FILE) {
        locate_in_file(diagnostics->arena, place, added);
    }
}
