// A source line is never echoed as it is: each character is first given a safe form and a width on
// screen, and then a window of the line around the fault is printed, with the caret under it.
#include "src/cli/print_diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "src/text/text.h"

enum {
    TAB_STOP = 4,
    WINDOW_CHARACTERS = 100,
    CHARACTERS_BEFORE_FAULT = 40,
};

typedef struct {
    const char *bold;
    const char *severities[2];
    const char *mark;
    const char *plain;
} Style;

static const Style COLOURED = {"\033[1m", {"\033[1;35m", "\033[1;31m"}, "\033[1;32m", "\033[0m"};
static const Style UNCOLOURED = {"", {"", ""}, "", ""};

// Prints one character, which stands at `column` of the screen, and returns its width there.
static uint32_t print_character(FILE *out, const char *text, uint32_t column) {
    const Character character = decode_character(text);
    const uint32_t code = character.code;
    if (!character.size) {
        return (uint32_t)fprintf(out, "<%02X>", (unsigned)(uint8_t)*text);
    }
    if (code == '\t') {
        return (uint32_t)fprintf(out, "%*s", (int)(TAB_STOP - column % TAB_STOP), "");
    }
    // Zero-width spaces and the marks that reorder text would mislead as much as control codes.
    const bool is_hidden = (code >= 0x200B && code <= 0x200F) ||
                           (code >= 0x202A && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069);
    const int width = is_hidden ? -1 : wcwidth((wchar_t)code);
    if (width < 0) {
        return (uint32_t)fprintf(out, "<U+%04X>", code);
    }
    fwrite(text, 1, character.size, out);
    return (uint32_t)width;
}

static const char *next_character(const char *text) {
    const uint32_t size = decode_character(text).size;
    return text + (size ? size : 1);
}

static void print_text(FILE *out, const char *text) {
    for (; *text; text = next_character(text)) {
        print_character(out, text, 0);
    }
}

static void print_source(FILE *out, const Diagnostic *diagnostic, const Style *style) {
    const Place place = diagnostic->place;
    const char *text = diagnostic->source_line;
    const bool starts_late = place.column + CHARACTERS_BEFORE_FAULT / 2 > WINDOW_CHARACTERS;
    const uint32_t first = starts_late ? place.column - CHARACTERS_BEFORE_FAULT : 1;
    for (uint32_t column = 1; column < first && *text; column++) {
        text = next_character(text);
    }
    const int margin = fprintf(out, "%5u", place.line);
    fputs(starts_late ? " | ..." : " | ", out);
    uint32_t width = starts_late ? 3 : 0;
    uint32_t mark_start = width;
    uint32_t mark_end = width;
    for (uint32_t column = first; *text && column < first + WINDOW_CHARACTERS; column++) {
        width += print_character(out, text, width);
        mark_start = column < place.column ? width : mark_start;
        mark_end = column < place.column + place.width ? width : mark_end;
        text = next_character(text);
    }
    fprintf(out, "%s\n%*s | %*s%s^", *text ? "..." : "", margin, "", (int)mark_start, "",
            style->mark);
    for (uint32_t i = mark_start + 1; i < mark_end; i++) {
        fputc('~', out);
    }
    fprintf(out, "%s\n", style->plain);
}

// `file` may be null. If not, it is printed in place of the last part of `path`.
static void print_path(FILE *out, const char *path, const char *file) {
    const char *slash = strrchr(path, '/');
    for (const char *at = path; file && file[0] != '/' && slash && at <= slash;
         at = next_character(at)) {
        print_character(out, at, 0);
    }
    print_text(out, file ? file : path);
}

static void print_diagnostic(FILE *out, const char *path, const Diagnostic *diagnostic,
                             const Style *style) {
    fputs(style->bold, out);
    print_path(out, path, diagnostic->file);
    if (diagnostic->place.line) {
        fprintf(out, ":%u:%u", diagnostic->place.line, diagnostic->place.column);
    }
    fprintf(out, ": %s%s:%s %s", style->severities[diagnostic->severity],
            diagnostic->severity == SEVERITY_ERROR ? "error" : "warning", style->plain,
            style->bold);
    print_text(out, diagnostic->message);
    fprintf(out, "%s\n", style->plain);
    if (diagnostic->source_line) {
        print_source(out, diagnostic, style);
    }
    if (diagnostic->fix) {
        fprintf(out, "      = %s", style->mark);
        print_text(out, diagnostic->fix);
        fprintf(out, "%s\n", style->plain);
    }
}

void print_diagnostics(const char *path, const Diagnostics *diagnostics) {
    if (!diagnostics->list.count) {
        return;
    }
    const Style *style = isatty(STDERR_FILENO) && !getenv("NO_COLOR") ? &COLOURED : &UNCOLOURED;
    Alphabet alphabet = {0};
    const locale_t previous = uselocale(unicode_locale(&alphabet));
    // Standard error is unbuffered, so the text is gathered and written at once.
    char *text = NULL;
    size_t size = 0;
    FILE *out = allocated(open_memstream(&text, &size));
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        print_diagnostic(out, path, &diagnostics->list.items[i], style);
    }
    fclose(out);
    fwrite(text, 1, size, stderr);
    free(text);
    uselocale(previous);
    alphabet_close(&alphabet);
}
