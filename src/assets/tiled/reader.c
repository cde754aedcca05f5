// Errors, files and attributes.
#include "src/assets/tiled/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/saved_text.h"
#include "src/text/text.h"

enum {
    MESSAGE_BYTES = 500,
};

static void refuse_at(Reader *reader, FilePlace place, const char *message, const char *fix) {
    if (!reader->failed) {
        diagnostics_in_file(reader->diagnostics, SEVERITY_ERROR, place, message, fix);
    }
    reader->failed = true;
}

void refuse(Reader *reader, const Node *node, const char *format, ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    refuse_at(reader, node->place, arena_format(reader->arena, "%s", message), NULL);
}

void refuse_unread(Reader *reader, const Node *node, const File *file, const char *kind) {
    refuse_at(
        reader, node->place,
        arena_format(reader->arena, "cannot read the %s '%s': %s", kind, file->path, file->problem),
        file->fix);
}

bool find_room(Reader *reader, const Node *node, uint64_t size) {
    if (!arena_has_room(reader->arena, size)) {
        refuse(reader, node, ARENA_IS_FULL);
    }
    return !reader->failed;
}

// XML may declare another encoding, and is then read all the same.
static void report_encoding(Reader *reader, const Document *document, const char *bad_byte) {
    const File *file = document->file;
    const FilePlace place = {file, (size_t)(bad_byte - (const char *)file->bytes)};
    const char *message = describe_bad_byte(reader->arena, bad_byte);
    if (document->problem) {
        refuse_at(reader, place, message, ENCODING_ADVICE);
    } else {
        diagnostics_in_file(reader->diagnostics, SEVERITY_WARNING, place, message, ENCODING_ADVICE);
    }
}

static const Node *parse(Reader *reader, const File *saved) {
    File *file = arena_copy(reader->arena, saved, sizeof *saved);
    const char *text = (const char *)saved->bytes;
    const char *bad_byte = find_bad_byte(text, saved->size);
    if (!bad_byte && arena_has_room(reader->arena, saved->size)) {
        text = plain_text(reader->arena, text, &file->size);
        file->bytes = (const uint8_t *)text;
    }
    Document document = {reader->arena, .file = file};
    if (*skip_margin(text) == '{') {
        json_parse(&document);
    } else if (memchr(text, '<', file->size < 100 ? file->size : 100) ||
               *skip_margin(text) == '<') {
        xml_parse(&document);
    } else {
        document.problem = "it is not one of Tiled's files, which are XML or JSON";
        document.problem_offset = WHOLE_FILE;
    }
    if (bad_byte) {
        report_encoding(reader, &document, bad_byte);
    }
    if (document.problem) {
        refuse_at(reader, (FilePlace){file, document.problem_offset}, document.problem, NULL);
    }
    return reader->failed ? NULL : document.root;
}

const Node *read_document(Reader *reader, const File *file, const char *kind) {
    const Interned known =
        table_intern(reader->arena, &reader->document_paths, file->path, strlen(file->path));
    if (known.is_new) {
        const Node *parsed = parse(reader, file);
        LIST_PUSH(reader->arena, &reader->documents, parsed);
    }
    const Node *root = reader->documents.items[known.number];
    reader->failed |= !root; // an earlier map has reported it
    // JSON that another program wrote may not say what it is.
    if (root && *root->name && !node_is(root, kind)) {
        refuse(reader, root, "this is a %.40s, where a %s is needed", root->name, kind);
    }
    return reader->failed ? NULL : root;
}

File read_named_file(const Reader *reader, const Node *node, const char *name) {
    return reader->files->read(reader->files->context, name, node->place.file);
}

const Node *read_named_document(Reader *reader, const Node *node, const char *key,
                                const char *kind) {
    const File file = read_named_file(reader, node, node_text(node, key));
    if (file.problem) {
        refuse_unread(reader, node, &file, kind);
        return NULL;
    }
    return read_document(reader, &file, kind);
}

static double read_number(Reader *reader, const Node *node, const char *key, double least,
                          double most) {
    const char *text = node_text(node, key);
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || isnan(number)) {
        refuse(reader, node, "'%s' is '%.40s', which is not a number", key, text);
    } else if (number < least || number > most) {
        refuse(reader, node, "'%s' is %.40s, and it must be from %.0f to %.0f", key, text, least,
               most);
    } else {
        return number;
    }
    return least;
}

int64_t read_integer(Reader *reader, const Node *node, const char *key, int64_t least,
                     int64_t most) {
    if (node_text(node, key)) {
        return (int64_t)read_number(reader, node, key, (double)least, (double)most);
    }
    if (least > 0) {
        refuse(reader, node, "this %s has no '%s'", *node->name ? node->name : "file", key);
        return least;
    }
    return 0;
}

double read_real(Reader *reader, const Node *node, const char *key, double otherwise) {
    return node_text(node, key) ? read_number(reader, node, key, -MAX_COORDINATE, MAX_COORDINATE)
                                : otherwise;
}

uint32_t read_colour(Reader *reader, const Node *node, const char *key, uint32_t otherwise) {
    const char *text = text_or_empty(node, key);
    const char *digits = text + (*text == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[count] && (count == 6 || count == 8)) {
        return (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xFF000000U : 0);
    }
    if (*text) {
        refuse(reader, node, "'%s' is '%.40s', which is not a colour such as #ff00ff", key, text);
    }
    return otherwise;
}

const char *text_or_empty(const Node *node, const char *key) {
    const char *text = node_text(node, key);
    return text ? text : "";
}

bool has_text(const Node *node, const char *key, const char *value) {
    return strcmp(text_or_empty(node, key), value) == 0;
}
