#include "src/cli/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/export/png.h"
#include "src/text/text.h"

// ---- Files ----

Status output_check(const Options *options, const Disk *disk, const char *path) {
    if (os_is_same_file(os_file_info(options->game), os_file_info(path))) {
        return fail(STATUS_USAGE, "'%s' is the game itself; choose another name for the output",
                    path);
    }
    if (disk_has_read(disk, path)) {
        return fail(STATUS_USAGE, "'%s' is one of the inputs; choose another name for the output",
                    path);
    }
    return STATUS_DONE;
}

Status output_report(ReplaceFailure failure) {
    return failure.cause ? fail(STATUS_FAULT, "cannot write '%s': %s", failure.path, failure.cause)
                         : STATUS_DONE;
}

Status output_write_all(const Options *options, const Disk *disk, const OutputFile *files,
                        uint32_t count, ReplaceOptions how) {
    Status status = STATUS_DONE;
    for (uint32_t i = 0; i < count && status == STATUS_DONE; i++) {
        status = output_check(options, disk, files[i].path);
    }
    return status == STATUS_DONE ? output_report(os_replace_files(files, count, how)) : status;
}

Status output_write(const Options *options, const Disk *disk, const Buffer *contents) {
    const OutputFile file = {options->output, *contents};
    return output_write_all(options, disk, &file, 1, (ReplaceOptions){0});
}

Status output_overflow_picture(const Options *options, const Disk *disk, const Image *picture) {
    if (!options->output) {
        fputs("`tesela build` saves a picture that marks the characters to cut.\n", stderr);
        return STATUS_DOES_NOT_FIT;
    }
    Options beside = *options;
    beside.output = arena_format(disk->arena, "%s.characters.png", options->output);
    Buffer png = {0};
    if (png_encode_image(picture, &png) && output_write(&beside, disk, &png) == STATUS_DONE) {
        fprintf(stderr, "The rarest characters are marked in red in %s\n", beside.output);
    }
    buffer_free(&png);
    return STATUS_DOES_NOT_FIT;
}

// ---- Diagnostics ----
// A source line is never echoed as it is. Each character is given a safe form and a width on
// screen, and the part of the line around the fault is printed, with the caret under it.

enum {
    TAB_STOP = 4,
    MAX_SHOWN_CHARACTERS = 100,
    CHARACTERS_BEFORE_CARET = 40,
};

typedef struct {
    const char *bold;
    const char *severities[2];
    const char *mark;
    const char *plain;
} TerminalStyle;

static const TerminalStyle COLOURED = {
    "\033[1m", {"\033[1;35m", "\033[1;31m"}, "\033[1;32m", "\033[0m"};
static const TerminalStyle UNCOLOURED = {"", {"", ""}, "", ""};

// Prints one character, which stands at `column` of the screen, and returns its width there.
static uint32_t print_character(Buffer *out, const char *text, uint32_t column) {
    const Character character = decode_character(text);
    const uint32_t code = character.code;
    // Zero-width spaces and the marks that reorder text would mislead as much as control codes.
    const bool is_hidden = (code >= 0x200B && code <= 0x200F) ||
                           (code >= 0x202A && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069);
    const int width = is_hidden || !character.size ? -1 : os_character_width(code);
    const size_t start = out->size;
    if (width >= 0) {
        buffer_append(out, text, character.size, 1);
        return (uint32_t)width;
    }
    if (!character.size) {
        buffer_print(out, "<%02X>", (unsigned)(uint8_t)*text);
    } else if (code == '\t') {
        buffer_print(out, "%*s", (int)(TAB_STOP - column % TAB_STOP), "");
    } else {
        buffer_print(out, "<U+%04X>", code);
    }
    return (uint32_t)(out->size - start);
}

static const char *next_character(const char *text) {
    const uint32_t size = decode_character(text).size;
    return text + (size ? size : 1);
}

static void print_text(Buffer *out, const char *text) {
    for (; *text; text = next_character(text)) {
        print_character(out, text, 0);
    }
}

static void print_source(Buffer *out, const Diagnostic *diagnostic, const TerminalStyle *style) {
    const Place place = diagnostic->place;
    const char *text = diagnostic->source_line;
    const bool is_start_cut = place.column + CHARACTERS_BEFORE_CARET / 2 > MAX_SHOWN_CHARACTERS;
    const uint32_t first = is_start_cut ? place.column - CHARACTERS_BEFORE_CARET : 1;
    for (uint32_t column = 1; column < first && *text; column++) {
        text = next_character(text);
    }
    const int margin = snprintf(NULL, 0, "%5u", place.line);
    buffer_print(out, "%5u | %s", place.line, is_start_cut ? "..." : "");
    uint32_t width = is_start_cut ? 3 : 0;
    uint32_t mark_start = width;
    uint32_t mark_end = width;
    for (uint32_t column = first; *text && column < first + MAX_SHOWN_CHARACTERS; column++) {
        width += print_character(out, text, width);
        mark_start = column < place.column ? width : mark_start;
        mark_end = column < place.column + place.width ? width : mark_end;
        text = next_character(text);
    }
    buffer_print(out, "%s\n%*s | %*s%s^", *text ? "..." : "", margin, "", (int)mark_start, "",
                 style->mark);
    for (uint32_t i = mark_start + 1; i < mark_end; i++) {
        buffer_print(out, "~");
    }
    buffer_print(out, "%s\n", style->plain);
}

// `file` may be null. If not, it is printed in place of the last part of `path`.
static void print_path(Buffer *out, const char *path, const char *file) {
    for (const char *next = path; file && file[0] != '/' && next < path_file_name(path);
         next = next_character(next)) {
        print_character(out, next, 0);
    }
    print_text(out, file ? file : path);
}

static void print_diagnostic(Buffer *out, const char *path, const Diagnostic *diagnostic,
                             const TerminalStyle *style) {
    buffer_print(out, "%s", style->bold);
    print_path(out, path, diagnostic->file);
    if (diagnostic->place.line) {
        buffer_print(out, ":%u:%u", diagnostic->place.line, diagnostic->place.column);
    }
    buffer_print(out, ": %s%s:%s %s", style->severities[diagnostic->severity],
                 diagnostic->severity == SEVERITY_ERROR ? "error" : "warning", style->plain,
                 style->bold);
    print_text(out, diagnostic->message);
    buffer_print(out, "%s\n", style->plain);
    if (diagnostic->source_line) {
        print_source(out, diagnostic, style);
    }
    if (diagnostic->fix) {
        buffer_print(out, "      = %s", style->mark);
        print_text(out, diagnostic->fix);
        buffer_print(out, "%s\n", style->plain);
    }
}

void print_diagnostics(const char *path, const Diagnostics *diagnostics) {
    if (!diagnostics->list.count) {
        return;
    }
    const TerminalStyle *style =
        os_stderr_is_terminal() && !getenv("NO_COLOR") ? &COLOURED : &UNCOLOURED;
    // Standard error is unbuffered, so the text is gathered and written at once.
    Buffer out = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        print_diagnostic(&out, path, &diagnostics->list.items[i], style);
    }
    fwrite(out.bytes, 1, out.size, stderr);
    buffer_free(&out);
}
